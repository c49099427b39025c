import { KubernetesRuntime, ProcessRuntime } from '#contracts';
import { matchingApps } from './matching.js';

const LONG = 'a-very-long-name-that-helm-has-made-from-a-release-x';

const app = (workload: string, namespace = 'shop') => {
  const name = workload.split('/')[1]!;
  const runtime = KubernetesRuntime.parse({ kind: 'kubernetes', namespace, workload });
  return { id: `app_${namespace}_${name}`, name, path: `${namespace}/live/${name}`, runtime };
};
const APPS = [
  app('deployment/web'),
  app('deployment/web-api'),
  app('deployment/web.v2'),
  app('statefulset/db'),
  app(`deployment/${LONG}`),
  app(`deployment/${LONG}-and-more`),
  app('deployment/web', 'blog'),
  {
    id: 'app_job',
    name: 'job',
    path: 'shop/live/job',
    runtime: ProcessRuntime.parse({ kind: 'process', command: ['x'] }),
  },
];
const SERVICES: Record<string, string[]> = { front: ['web'], both: ['web', 'web-api'] };

test.each([
  [{ belay_app: 'job' }, ['shop/live/job']],
  [{ belay_app: 'app_blog_web', namespace: 'shop', deployment: 'web' }, ['blog/live/web']],
  [{ belay_app: 'shop/live/web' }, ['shop/live/web']],
  [{ belay_app: 'web' }, ['shop/live/web', 'blog/live/web']],
  [{ belay_app: 'gone', namespace: 'shop', deployment: 'web' }, []],
  [{ deployment: 'web' }, []],
  [{ namespace: 'shop' }, []],
  [{ namespace: 'blog', deployment: 'web', pod: 'exporter-5d8f7c9b6d-x7k2p' }, ['blog/live/web']],
  [{ namespace: 'shop', statefulset: 'db' }, ['shop/live/db']],
  [{ namespace: 'shop', deployment: 'db' }, []],
  [{ namespace: 'shop', daemonset: 'agent', service: 'front' }, []],
  [{ namespace: 'shop', pod: 'web-5d8f7c9b6d-x7k2p', service: 'both' }, ['shop/live/web']],
  [{ namespace: 'shop', pod: 'web-api-5d8f7c9b6-x7k2p' }, ['shop/live/web-api']],
  [{ namespace: 'shop', pod: 'web-migrate-x7k2p' }, []],
  [{ namespace: 'shop', pod: 'web-29012345-x7k2p' }, []],
  [{ namespace: 'shop', pod: 'web-v2-5d8f7c9b6d-x7k2p' }, []],
  [{ namespace: 'shop', pod: 'db-12' }, ['shop/live/db']],
  [{ namespace: 'shop', pod: `${LONG}-5d8f7x7k2p` }, [`shop/live/${LONG}`]],
  [{ namespace: 'shop', pod: `${LONG}-and-mx7k2p` }, [`shop/live/${LONG}-and-more`]],
  [{ namespace: 'shop', pod: 'exporter-0', service: 'front' }, ['shop/live/web']],
  [{ namespace: 'shop', service: 'both' }, ['shop/live/web', 'shop/live/web-api']],
])('the labels %j name %j', (labels, paths) => {
  const found = matchingApps(
    labels,
    APPS,
    ({ name }, service) => SERVICES[service]?.includes(name) ?? false,
  );
  expect(found.map(({ path }) => path)).toEqual(paths);
});
