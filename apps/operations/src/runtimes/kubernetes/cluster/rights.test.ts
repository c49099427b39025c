import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import type { Plural } from './items.js';
import { RESOURCES } from './resources.js';
import { EVICTION, type Right, RIGHTS, rightsOn, WRITES } from './rights.js';

const ofAbilities = Object.entries(RESOURCES).flatMap(([plural, { ability, repairs = [] }]) =>
  rightsOn(plural as Plural, [...(ability?.verbs ?? []), ...repairs]),
);
const isOfNodes = ({ resource }: Right) => resource === 'nodes';
const USED = {
  ...RIGHTS,
  'managed-namespace': [
    ...RIGHTS['managed-namespace'],
    ...WRITES,
    EVICTION,
    ...ofAbilities.filter((each) => !isOfNodes(each)),
  ],
  'sync-pauser': Object.entries(RESOURCES).flatMap(([plural, { pausing = [] }]) =>
    rightsOn(plural as Plural, pausing),
  ),
  'node-reader': ofAbilities.filter(isOfNodes),
};

test.each(Object.entries<Right[]>(USED))(
  'the Role in k8s/%s grants what Belay uses, and nothing more',
  (folder, rights) => {
    const role: { rules: Record<'apiGroups' | 'resources' | 'verbs', string[]>[] } = parse(
      readFileSync(`k8s/${folder}/role.yaml`, 'utf8'),
    );
    const granted = role.rules.flatMap(({ apiGroups, resources, verbs }) =>
      resources.flatMap((resource) =>
        verbs.map((verb) => `${verb} ${apiGroups.join()}/${resource}`),
      ),
    );
    const needed = rights.map(
      ({ verb, group, resource, subresource }) =>
        `${verb} ${group}/${resource}${subresource ? `/${subresource}` : ''}`,
    );
    expect(granted.sort()).toEqual([...new Set(needed)].sort());
  },
);
