import { delimiter, join } from 'node:path';
import { stringify } from 'yaml';
import { useFolder } from '../testing/kubeconfigs.js';
import { loadClusters } from './kubeconfig.js';

const { folder, file } = useFolder();

const load = (...paths: string[]) => loadClusters(paths.join(delimiter), false);
const serversIn = (...paths: string[]) =>
  [...load(...paths)].map(([name, config]) => [name, config.getCurrentCluster()?.server]);

const kubeconfig = (host: string, contexts: string[], cluster = host) => ({
  'current-context': contexts.at(-1),
  clusters: [{ name: cluster, cluster: { server: `https://${host}` } }],
  contexts: contexts.map((name) => ({ name, context: { cluster } })),
});

test('with no kubeconfig, and outside a cluster, there is none', () => {
  expect(loadClusters(undefined, false).size).toBe(0);
});

test('each context is a cluster, the current one first, and the first of a name wins', () => {
  const one = file('one', kubeconfig('one.test', ['staging', 'live']));
  const two = file('two', kubeconfig('two.test', ['live', 'edge']));
  expect(serversIn(one, two)).toEqual([
    ['live', 'https://one.test'],
    ['staging', 'https://one.test'],
    ['edge', 'https://two.test'],
  ]);
});

test('the current context is that of the first file to name one, wherever it is defined', () => {
  const one = file('one', { ...kubeconfig('one.test', ['live']), 'current-context': '' });
  const chooser = file('chooser', { 'current-context': 'edge' });
  const two = file('two', kubeconfig('two.test', ['edge', 'other']));
  expect([...load(one, chooser, two).keys()]).toEqual(['edge', 'live', 'other']);
});

test('of two clusters with one name, each context has that of its own file', () => {
  const one = file('one', kubeconfig('one.test', ['live'], 'default'));
  const two = file('two', kubeconfig('two.test', ['edge'], 'default'));
  expect(serversIn(one, two)).toEqual([
    ['live', 'https://one.test'],
    ['edge', 'https://two.test'],
  ]);
});

test("a context's cluster and user may be in other files, with paths from their own folders", async () => {
  file('clusters/ca.crt', 'the CA');
  file('users/token', 'the-token\n');
  const cluster = { server: 'https://one.test/', 'certificate-authority': 'ca.crt' };
  const config = load(
    file('contexts', {
      contexts: [{ name: 'live', context: { cluster: 'one', user: 'me', namespace: 'shop' } }],
    }),
    file('clusters/config', { clusters: [{ name: 'one', cluster }] }),
    file('users/config', { users: [{ name: 'me', user: { tokenFile: 'token' } }] }),
    file('later', { users: [{ name: 'me', user: { token: 'hidden' } }] }),
  ).get('live')!;

  expect(config.getContextObject('live')?.namespace).toBe('shop');
  expect(config.getCurrentCluster()).toMatchObject({
    server: 'https://one.test',
    caFile: join(folder, 'clusters/ca.crt'),
  });
  const { headers } = await config.applyToFetchOptions({});
  expect([...(headers as Iterable<string[]>)]).toEqual([['authorization', 'Bearer the-token']]);
});

test('files that are missing or empty, and entries that lead nowhere, are skipped', () => {
  const leftovers = file('leftovers', {
    clusters: [{ name: 'unfinished', cluster: {} }],
    users: null,
    contexts: [
      { name: 'old', context: { cluster: 'deleted' } },
      { name: 'new', context: { cluster: '', user: '' } },
    ],
  });
  const one = file('one', kubeconfig('one.test', ['live']));
  expect(serversIn(join(folder, 'missing'), file('empty', ''), leftovers, one)).toEqual([
    ['live', 'https://one.test'],
  ]);
});

const windowsText = `\ufeff${stringify(kubeconfig('one.test', ['live'])).replaceAll('\n', '\r\n')}`;
test.each(['utf8', 'utf16le'] as const)(
  '%s with a byte-order mark and CRLF is read',
  (encoding) => {
    const path = file('windows', Buffer.from(windowsText, encoding));
    expect(serversIn(path)).toEqual([['live', 'https://one.test']]);
  },
);

test('a current context that is gone stays the default, and says why it cannot be used', async () => {
  const path = file('one', { ...kubeconfig('one.test', ['live']), 'current-context': 'deleted' });
  const clusters = load(path);
  expect([...clusters.keys()]).toEqual(['deleted', 'live']);
  await expect(clusters.get('deleted')!.applyToFetchOptions({})).rejects.toThrow('no server');
});

test.each([
  ['token: [hunter2-hunter2', ''],
  ['hunter2', ''],
  [
    'users: [{name: me, user: {as-groups: hunter2}}]',
    ': users[0].user["as-groups"] is missing or has the wrong type',
  ],
])('the file `%s` stops the start, and is not quoted', (text, why) => {
  const path = file('broken', text);
  expect(() => load(path)).toThrow(
    new Error(`KUBECONFIG: ${path} cannot be read as a kubeconfig${why}`),
  );
});

test('so does a folder, or a list of which no file exists', () => {
  expect(() => load(folder)).toThrow('cannot be read as a kubeconfig (EISDIR)');
  expect(() => load(join(folder, 'mistyped'))).toThrow(/there is no file at \S+mistyped$/);
});
