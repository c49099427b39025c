import { EventEmitter, once } from 'node:events';
import { ClusterError } from './errors.js';
import { WatchCache, type Source } from './watch-cache.js';

const item = (name: string, resourceVersion = '1') => ({ metadata: { name, resourceVersion } });
type Item = ReturnType<typeof item>;

let closing: AbortController;
beforeEach(() => void (closing = new AbortController()));
afterEach(() => closing.abort());

/** A server whose every request waits for the test to answer it. */
function cached({ optional = false } = {}) {
  const requests = new EventEmitter();
  const ask = <Answer>(verb: string, request = {}) =>
    new Promise<Answer>((answer, fail) => {
      setImmediate(() => requests.emit(verb, { ...request, answer, fail }));
    });
  const source: Source<Item> = {
    optional,
    list: () => ask('list'),
    watch: (query, send) => ask('watch', { query, send }),
  };
  const cache = new WatchCache(source, closing.signal, 1);
  const next = async (verb: 'list' | 'watch') => (await once(requests, verb))[0];
  const listed = async (items: Item[], resourceVersion: string) => {
    (await next('list')).answer({ items, metadata: { resourceVersion } });
    return next('watch');
  };
  return { cache, next, listed };
}

test('a watch that ends is resumed from its last event or bookmark', async () => {
  const { cache, next, listed } = cached();
  const watch = await listed([item('a'), item('b')], '5');
  watch.send('MODIFIED', item('a', '6'));
  watch.send('DELETED', item('b', '7'));
  watch.send('BOOKMARK', { metadata: { resourceVersion: '9' } });
  watch.answer();

  expect((await next('watch')).query.resourceVersion).toBe('9');
  expect(cache.items).toEqual([item('a', '6')]);
});

test('after 410 Gone it lists again, and drops what was deleted meanwhile', async () => {
  const { cache, listed } = cached();
  const watch = await listed([item('a')], '5');
  watch.send('ERROR', { kind: 'Status', code: 410, message: 'too old resource version' });
  watch.answer();

  expect((await listed([item('b')], '80')).query.resourceVersion).toBe('80');
  expect([cache.items, cache.fault]).toEqual([[item('b')], undefined]);
});

test('while the server is away it says so, and keeps trying', async () => {
  const { cache, next, listed } = cached();
  (await listed([item('a')], '5')).fail(new ClusterError('socket hang up'));
  const retry = await next('list');
  expect(cache.fault?.message).toBe('socket hang up');

  retry.fail(new ClusterError('ECONNREFUSED'));
  await listed([item('a')], '6');
  expect(cache.fault).toBeUndefined();
});

test("an add-on's resource is empty until the add-on is installed", async () => {
  const { cache, next, listed } = cached({ optional: true });
  (await next('list')).fail(new ClusterError('not found', 404));
  await cache.tried;
  expect([cache.items, cache.fault]).toEqual([[], undefined]);

  await listed([item('a')], '5');
  expect(cache.items).toEqual([item('a')]);
});

test('an object that was read ahead of the watch is held, and no earlier event takes it back', async () => {
  const { cache, listed } = cached();
  const watch = await listed([item('a', '3')], '5');
  cache.learn(item('a', '4'));
  expect(cache.items).toEqual([item('a', '3')]);

  cache.learn(item('a', '8'));
  watch.send('MODIFIED', item('a', '7'));
  expect(cache.items).toEqual([item('a', '8')]);
  watch.send('MODIFIED', item('a', '9'));
  expect(cache.items).toEqual([item('a', '9')]);
});
