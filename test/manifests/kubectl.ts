import type { Json } from '../support/json.js';
import { run } from './shell.js';

/** In Belay's namespace, unless the arguments name another. */
export const kubectl = (args: string[], input?: string) =>
  run(['kubectl', '--namespace=belay', ...args], input);

export const get = (...args: string[]): Json => JSON.parse(kubectl(['get', ...args, '-o=json']));

export const secret = (name: string): Record<string, string> =>
  Object.fromEntries(
    Object.entries<string>(get('secret', name).data).map(([key, value]) => [key, atob(value)]),
  );

export function createSecret(name: string, stringData: Record<string, string>) {
  const manifest = { apiVersion: 'v1', kind: 'Secret', metadata: { name }, stringData };
  kubectl(['create', '--filename=-'], JSON.stringify(manifest));
}

/** Such as `Deployment/belay-gateway`. */
export const namesOf = (objects: Json[]) =>
  objects.map(({ kind, metadata }) => `${kind}/${metadata.name}`).sort();
