import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { type Right, RIGHTS } from './resources.js';

test.each(Object.entries<Right[]>(RIGHTS))(
  'the Role in k8s/%s grants what Belay checks for, and nothing more',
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
    expect(granted.sort()).toEqual(needed.sort());
  },
);
