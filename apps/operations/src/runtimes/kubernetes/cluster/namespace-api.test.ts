import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { listen } from '../../../../../../test/support/listen.js';
import { kubeconfigOf, useFolder } from '../testing/kubeconfigs.js';
import { loadClusters } from './kubeconfig.js';
import { NamespaceApi } from './namespace-api.js';

const { file } = useFolder();

type End = (stopping: AbortController, response: ServerResponse) => void;

test.each<[string, number, End]>([
  ['Belay has ended', 403, (stopping) => stopping.abort()],
  ['has broken off', 503, (_stopping, response) => response.destroy()],
])('after a watch that %s, a denial is a %d', async (_case, status, end) => {
  let watched!: ServerResponse;
  const server = createServer(({ url }, response) => {
    if (!url?.includes('watch=true')) return void response.writeHead(403).end();
    watched = response;
    response.write('{"type":"BOOKMARK"}\n');
  });
  const path = file('config', kubeconfigOf({ server: `http://${await listen(server)}` }, {}));
  const api = new NamespaceApi(loadClusters(path, false).get('test')!, 'shop');

  const stopping = new AbortController();
  await api.watch('pods', {}, () => end(stopping, watched), stopping.signal).catch(() => undefined);
  if (!watched.closed) await once(watched, 'close');
  const denial = await api.list('jobs').catch((error: unknown) => error);
  server.close();
  expect(denial).toMatchObject({ status });
});
