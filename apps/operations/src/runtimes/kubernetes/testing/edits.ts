import type { Json } from '../../../../../../test/support/json.js';
import { type Namespace, workloadNamed } from './namespace.js';
import { ago, pod } from './objects.js';

/** What a test does to a namespace, before a change or as the change. */
export type Edit = (namespace: Namespace) => unknown;

export const nothing: Edit = () => undefined;
export const newImage: Edit = ({ container }) => (container.image = 'shop:2');
export const setEnv =
  (name: string, value: string): Edit =>
  ({ container }) =>
    (container.env = [{ name, value }]);
export const setKey =
  (key: string, value: string): Edit =>
  ({ objects }) =>
    (objects['configmap/web'].data[key] = value);
export const fromSecret =
  (name: string, key = 'url'): Edit =>
  ({ container }) =>
    (container.env = [{ name: 'DB', valueFrom: { secretKeyRef: { name, key } } }]);
export const all =
  (...edits: Edit[]): Edit =>
  (namespace) =>
    edits.forEach((edit) => edit(namespace));
export const locking =
  (name: string): Edit =>
  (namespace) =>
    namespace.lockedNames.push(name);
export const withPods =
  (...pods: Namespace['pods']): Edit =>
  (namespace) =>
    (namespace.pods = pods);
export const hookRan =
  (secondsAgo: number): Edit =>
  (namespace) =>
    (namespace.hookRuns = [+ago(secondsAgo)]);
export const pastMigrations: Edit = (namespace) =>
  (namespace.runtime = { allowPastMigrations: true });

export const withClaim: Edit = ({ pod: spec, container }) => {
  spec.volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }];
  container.volumeMounts = [{ name: 'data', mountPath: '/data' }];
};
export const migration =
  (image: string): Edit =>
  ({ pod: spec }) =>
    (spec.initContainers = [{ name: 'migrate', image }]);
export const migrating = (state: object) =>
  withPods({
    status: { initContainerStatuses: pod({ name: 'migrate', ...state }).status!.containerStatuses },
  });
export const neighbour: Edit = ({ objects }) => {
  objects['deployment/api'] = workloadNamed('api', {
    envFrom: [{ configMapRef: { name: 'web' } }],
  });
  objects['service/api'] = { spec: { selector: { app: 'api' } } };
};
export const backend = ({ objects }: Namespace): Json =>
  objects['ingress/web'].spec.rules[0].http.paths[0].backend.service;
