import { amountOf, type Move, type Release } from '#contracts';
import {
  differencesBetween,
  isWorkload,
  kindOf,
  objectsOf,
  type RawDifference,
  releaseOfImage,
  sameData,
  type Snapshot,
} from '#domain';
import type { Edit } from '../../repairer.js';
import type { Contents } from '../cluster/namespace-cache.js';
import type { Workload } from '../kinds/index.js';
import { settingsOf } from '../spec/settings.js';
import type { SecretContents } from '../workload/secrets.js';
import { findWorkload, replicasOf, templateOf } from '../workload/workload.js';
import type { Side } from './dangers/proposal.js';
import { changedValues, withEdits } from './edits.js';
import type { Situation, Solution } from './situation.js';

interface Reading {
  snapshot: Snapshot;
  secrets: SecretContents;
}

/** Reads the spec that a workload has, or would have, in a namespace with those contents. */
export type Reader = (
  workload: Workload,
  contents: Contents,
  previous?: Snapshot,
) => Promise<Reading>;

/** What would come of a solution. */
export interface Outcome {
  before: Side;
  after: Side;
  snapshot: Snapshot;
  values: RawDifference[];
  differences: RawDifference[];
  /** The replicas and the resources that it sets. */
  moves: Move[];
  release?: Release;
  variables?: string[];
  replacesTemplate: boolean;
  replacesPods: boolean;
  addsPods: boolean;
}

export async function outcomeOf(
  { reference, container, tree, contents, current }: Situation,
  { edits, restarts, evicts }: Solution,
  { present, read }: { present: Reading; read: Reader },
): Promise<Outcome> {
  const afterwards = withEdits(contents, edits);
  const wanted = findWorkload(afterwards, reference) ?? tree.workload;
  const { snapshot, secrets } = await read(wanted, afterwards, current);
  const values = changedValues(edits);
  const shown = differencesBetween(current, snapshot);
  const { artifact } = snapshot;
  const changesTemplate = !sameData(templateOf(tree.workload), templateOf(wanted));
  const ownEnv = `containers/${container}/env/`;
  const variables = values.flatMap(({ object, path }) =>
    object === reference && path.startsWith(ownEnv) ? path.slice(ownEnv.length) : [],
  );
  return {
    before: {
      workload: tree.workload,
      contents,
      settings: settingsOf(
        templateOf(tree.workload).spec,
        withDeletedConfigMaps(contents, current),
        present.secrets,
      ),
    },
    after: {
      workload: wanted,
      contents: afterwards,
      settings: settingsOf(templateOf(wanted).spec, afterwards, secrets),
    },
    snapshot,
    values,
    differences: [...shown, ...edits.flatMap((edit) => unshown(edit, shown, values))],
    moves: values.flatMap(moveOf),
    release:
      artifact === undefined || artifact === current.artifact
        ? undefined
        : releaseOfImage(artifact),
    variables: changesTemplate ? variables : undefined,
    replacesTemplate: Boolean(restarts) || changesTemplate,
    replacesPods: Boolean(restarts ?? evicts) || changesTemplate,
    addsPods: replicasOf(wanted) > replicasOf(tree.workload),
  };
}

const withDeletedConfigMaps = (contents: Contents, current: Snapshot): Contents =>
  withEdits(
    contents,
    objectsOf<object>(current, 'configmap')
      .filter(({ missing }) => missing)
      .map(({ name, value }) => ({
        object: `configmap/${name}`,
        to: { metadata: { name }, ...value },
      })),
  );

/** An edit to an object that is in only one of the two specs, such as a ConfigMap that the app is to use again. */
function unshown(
  { object, from, to }: Edit,
  shown: RawDifference[],
  values: RawDifference[],
): RawDifference[] {
  const isShown = shown.some(
    (each) => each.object === object && (from !== undefined || each.path === ''),
  );
  if (isShown || !values.some((each) => each.object === object)) return [];
  const leaf = (side?: object): RawDifference['to'] =>
    side && { segments: [], value: 'present', visibility: 'name' };
  return [{ object, path: '', from: leaf(from), to: leaf(to) }];
}

function moveOf({ object, path, to }: RawDifference): Move[] {
  const isCount = isWorkload(object)
    ? path === 'replicas'
    : kindOf(object) === 'horizontalpodautoscaler' && path.endsWith('Replicas');
  const unit = isCount ? 'replicas' : /\/resources\/\w+\/(cpu|memory)$/.exec(path)?.[1];
  return unit && to ? [{ path, unit: unit as Move['unit'], to: amountOf(String(to.value)) }] : [];
}
