import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { loadClusters } from './kubeconfig.js';

const folder = mkdtempSync(join(tmpdir(), 'belay-kubeconfig-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, text: string) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const kubeconfig = (host: string, contexts: string[]) =>
  file(
    host,
    JSON.stringify({
      'current-context': contexts.at(-1),
      clusters: [{ name: 'main', cluster: { server: `https://${host}` } }],
      contexts: contexts.map((name) => ({ name, context: { cluster: 'main', user: 'belay' } })),
    }),
  );

test('with no kubeconfig, and outside a cluster, there is none', () => {
  expect(loadClusters(undefined, false).size).toBe(0);
});

test('each context is a cluster, the current one first, and the first of a name wins', () => {
  const paths = [
    kubeconfig('one.test', ['staging', 'live']),
    kubeconfig('two.test', ['live', 'edge']),
  ];
  const clusters = [...loadClusters(paths.join(delimiter), false)];
  expect(clusters.map(([name, config]) => [name, config.getCurrentCluster()?.server])).toEqual([
    ['live', 'https://one.test'],
    ['staging', 'https://one.test'],
    ['edge', 'https://two.test'],
  ]);
});

test('a file that cannot be read stops the start, and is not quoted', () => {
  const path = file('broken', 'token: [hunter2-hunter2');
  expect(() => loadClusters(path, false)).toThrow(
    /^KUBECONFIG: \S+ cannot be read as a kubeconfig$/,
  );
});
