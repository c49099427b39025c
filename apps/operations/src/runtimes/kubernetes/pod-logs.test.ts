import type { LogRequest, NamespaceApi } from './cluster/namespace-api.js';
import { chooseLog, readLog } from './pod-logs.js';
import { ago, crashed, NOW, pod, tree, workload } from './testing/objects.js';

const choose = (...states: object[]) => {
  const pods = states.map((state, index) => pod(state, { name: `web-${index}` }));
  return chooseLog(tree(workload('Deployment'), pods), {}, 'app', { now: NOW, settleSeconds: 3 });
};

test.each([
  ['the newest pod', [{}, {}], { name: 'web-1', previous: false }],
  ['the failing pod', [crashed(3), {}], { name: 'web-0', previous: true }],
  [
    'the run that crashed, not the one that has just begun',
    [{ ...crashed(3), state: { running: { startedAt: ago(1) } } }],
    { previous: true },
  ],
  [
    'the sidecar, if that is what crashes',
    [{ ...crashed(3), name: 'proxy' }],
    { container: 'proxy' },
  ],
])('logs are those of %s', (_case, states, expected) => {
  expect(choose(...states)).toMatchObject(expected);
});

test('a log that is over the byte limit keeps its end', async () => {
  const lines = Array.from(
    { length: 2000 },
    (_, n) => `2026-01-01T12:00:00Z ${n} ${'x'.repeat(3000)}\n`,
  );
  const log = async ({ tailLines, limitBytes }: LogRequest) =>
    lines.slice(-tailLines).join('').slice(0, limitBytes);

  const read = await readLog({ log } as NamespaceApi, {
    name: 'web-0',
    container: 'app',
    previous: false,
  });
  expect(read.cutAtStart).toBe(true);
  expect(read.lines.at(-1)).toEqual({
    at: '2026-01-01T12:00:00Z',
    text: `1999 ${'x'.repeat(3000)}`,
  });
});
