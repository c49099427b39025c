import type { V1Container, V1Secret } from '@kubernetes/client-node';
import { kindOf, type Snapshot, type SpecObject } from '#domain';
import type { Contents, Watched } from '../cluster/namespace-cache.js';
import type { Workload } from '../kinds/index.js';
import { usersOf } from '../workload/config-users.js';
import { belaySecretOf, withCollapsedEnv } from '../workload/env-indirection.js';
import { imageOf, isBelaysSecret, MARKS } from '../workload/marks.js';
import { annotationsOf, named } from '../workload/metadata.js';
import { configReferences } from '../workload/references.js';
import { withTemplate } from '../workload/templates.js';
import { containerOf, referenceOf, referenceTo, templateOf } from '../workload/workload.js';
import { configMapObject, type Digest, secretObject } from './config-objects.js';
import { relatedObjects } from './related-objects.js';
import { RELATED, type RelatedKind } from './related.js';

export interface Sources {
  workload: Workload;
  /** The app's own container. */
  container: string;
  contents: Contents;
  /** By name, those that it refers to. One that does not exist is null, and one that may not be read is left out. */
  secrets: Map<string, V1Secret | null>;
  /** The resources that cannot be seen just now. */
  unseen: Watched[];
  previous?: Snapshot;
  good?: Snapshot;
  digest: Digest;
}

/** What cannot be seen stays as it was last seen, so that a missing right never reads as a deletion. */
export function snapshotOf(sources: Sources): Snapshot {
  const { workload, container, contents, unseen, previous, good } = sources;
  const kinds = Object.keys(RELATED) as RelatedKind[];
  const blind: string[] = kinds.filter((kind) => unseen.includes(RELATED[kind]));
  const earlier = [previous, good].filter((snapshot) => snapshot !== undefined);
  const objects = [
    [referenceOf(workload), workloadObject(sources)] as const,
    ...configObjects(sources),
    ...relatedObjects(
      kinds.filter((kind) => !blind.includes(kind)),
      workload,
      contents,
      earlier,
    ),
    ...Object.entries(previous?.objects ?? {}).filter(([object]) => blind.includes(kindOf(object))),
  ];
  return {
    objects: Object.fromEntries(objects),
    unread: blind.filter((kind) => previous?.unread.includes(kind) ?? true),
    artifact: imageOf(workload, containerOf(templateOf(workload), container)) || undefined,
  };
}

function workloadObject({ workload, secrets, digest }: Sources): SpecObject {
  const { selector: _selector, ...spec } = { selector: undefined, ...workload.spec };
  const template = templateOf(workload);
  // A restart through Belay leaves the spec what it was, and so as good as it was.
  const { [MARKS.restartedBy]: _job, ...annotations } = annotationsOf(template);
  const withDigests = (container: V1Container): object => ({
    ...container,
    env: withCollapsedEnv(container).env?.map((entry) => {
      const value = secrets.get(belaySecretOf(entry) ?? '')?.data?.[entry.name];
      return value === undefined ? entry : { ...entry, digest: digest(value) };
    }),
  });
  const metadata = { labels: template.metadata?.labels, annotations };
  const pod = { ...template.spec, containers: template.spec?.containers.map(withDigests) };
  return { value: { spec: withTemplate(spec, { metadata, spec: pod }) } };
}

function configObjects({
  workload,
  contents,
  secrets,
  unseen,
  previous,
  digest,
}: Sources): [string, SpecObject][] {
  const self = referenceOf(workload);
  const references = configReferences(templateOf(workload).spec).filter(
    ({ name }) => !isBelaysSecret(name),
  );

  return [...new Map(references.map((each) => [referenceTo(each), each]))].flatMap(
    ([object, { kind, name }]): [string, SpecObject][] => {
      const before = previous?.objects[object];
      if (kind === 'secret' ? !secrets.has(name) : unseen.includes('configmaps'))
        return before ? [[object, before]] : [];

      const uses = {
        own: references.filter((each) => referenceTo(each) === object),
        others: usersOf(object, contents).filter((user) => user.workload !== self),
      };
      const [secret, configMap] =
        kind === 'secret' ? [secrets.get(name)] : [undefined, named(contents('configmaps'), name)];
      if (secret) return [[object, secretObject(secret, uses, digest)]];
      if (configMap) return [[object, configMapObject(configMap, uses, digest)]];
      return [[object, { value: {}, ...before, implied: true, missing: true }]];
    },
  );
}
