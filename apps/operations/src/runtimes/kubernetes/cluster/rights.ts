import { kindOf } from '#domain';
import { hasStatus } from './errors.js';
import type { Plural } from './items.js';
import { ALSO_NEEDED, RESOURCES } from './resources.js';

export interface Right {
  verb: string;
  group: string;
  resource: string;
  subresource?: string;
}

export function rightsOn(plural: Plural, verbs: string[]): Right[] {
  const { group, resource = plural } = RESOURCES[plural];
  return verbs.map((verb) => ({ verb, group, resource }));
}

export const EVICTION: Right = {
  verb: 'create',
  group: '',
  resource: 'pods',
  subresource: 'eviction',
};

const PLURALS = Object.keys(RESOURCES) as Plural[];

export const describeRight = ({ verb, resource, subresource }: Right): string =>
  `${verb} ${resource}${subresource ? `/${subresource}` : ''}`;

export const WRITES = PLURALS.flatMap((plural) => rightsOn(plural, RESOURCES[plural].writes ?? []));

/** What Belay must have of each Role in k8s/. */
export const RIGHTS = {
  'managed-namespace': [
    ...PLURALS.flatMap((plural) => rightsOn(plural, RESOURCES[plural].verbs)),
    { verb: 'get', group: '', resource: 'pods', subresource: 'log' },
  ],
  'preview-namespace': (['deployments', 'services', 'ingresses'] as const).flatMap((plural) =>
    rightsOn(plural, ['create', 'delete']),
  ),
} satisfies Record<string, Right[]>;
export type Role = keyof typeof RIGHTS;

/** @param workload such as `deployment/web` */
export const rightsToAdopt = (workload: string): Right[] => [
  ...RIGHTS['managed-namespace'],
  ...(ALSO_NEEDED[kindOf(workload)] ?? []).flatMap((plural) =>
    rightsOn(plural, RESOURCES[plural].ability?.verbs ?? []),
  ),
];

/** Says what could not be looked at, and why. */
export function describeUnseen(plural: Plural, error: unknown): string {
  const { group, resource = plural, verbs, ability = { verbs, sees: plural } } = RESOURCES[plural];
  if (!hasStatus(error, 403)) return `${ability.sees}: the cluster does not serve them just now`;
  const name = group ? `${resource}.${group}` : resource;
  return `${ability.sees}: Belay lacks the right to ${new Intl.ListFormat('en-GB').format(ability.verbs)} ${name}`;
}
