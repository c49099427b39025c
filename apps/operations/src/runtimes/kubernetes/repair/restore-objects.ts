import type { KubernetesObject, V1ConfigMap } from '@kubernetes/client-node';
import type { LeftOut } from '#contracts';
import {
  differencesBetween,
  isAttached,
  isWorkload,
  kindOf,
  sameData,
  SLACK_MS,
  type Snapshot,
  type SpecObject,
} from '#domain';
import type { Edit } from '../../repairer.js';
import { RESOURCES } from '../cluster/resources.js';
import type { RouteValue } from '../spec/related-objects.js';
import { createdAt } from '../workload/metadata.js';
import { liveObject, targetOf } from './edits.js';
import { ownPartOf } from './own-routes.js';
import type { Situation } from './situation.js';

type Manifest = KubernetesObject & Record<string, unknown> & { spec?: object };

const KINDS: Record<string, string> = {
  configmap: 'ConfigMap',
  service: 'Service',
  ingress: 'Ingress',
  httproute: 'HTTPRoute',
  networkpolicy: 'NetworkPolicy',
  horizontalpodautoscaler: 'HorizontalPodAutoscaler',
};

/** These kinds affect an app merely by existing, so a restore deletes a new one. */
const ACT_BY_EXISTING = ['networkpolicy', 'horizontalpodautoscaler'];

export const isRoute = (object: string): boolean =>
  ['ingress', 'httproute'].includes(kindOf(object));

/**
 * What it takes for all but the workload to be as in the old spec.
 *
 * @param since when the first change was made, in epoch milliseconds
 */
export function restoreObjects(
  situation: Situation,
  target: Snapshot,
  since: number,
): { edits: Edit[]; leftOut: LeftOut[] } {
  const { current, contents, unseen } = situation;
  const edits: Edit[] = [];
  const leftOut: LeftOut[] = differencesBetween(target, current)
    .filter(({ object }) => kindOf(object) === 'secret')
    .map(({ object, path }) => ({ object, path, why: 'A restore never touches a Secret.' }));

  for (const object of Object.keys({ ...target.objects, ...current.objects })) {
    if (isWorkload(object) || kindOf(object) === 'secret') continue;
    const [old, now] = [target.objects[object], current.objects[object]];
    const live = liveObject(object, contents) as Manifest | undefined;
    const leaveOut = (why: string): void => void leftOut.push({ object, path: '', why });

    if (unseen.includes(targetOf(object).plural)) leaveOut('Belay cannot see it just now.');
    else if (old && isAttached(old)) {
      const edit = live ? putBack(object, old, now, live) : makeAgain(object, old);
      if (!sameData(edit.from, edit.to)) edits.push(edit);
    } else if (
      live &&
      now &&
      isAttached(now) &&
      !now.implied &&
      !target.unread.includes(kindOf(object))
    ) {
      // Kubernetes rounds the time down to the second, and Belay sees it a moment later.
      const isNew = +createdAt(live) >= since - 2 * SLACK_MS;
      if (isNew && ACT_BY_EXISTING.includes(kindOf(object)))
        edits.push({ object, from: manifestOf(object, now) });
      else leaveOut('It was no part of the old spec, and is not deleted.');
    }
  }
  return { edits, leftOut };
}

function putBack(
  object: string,
  old: SpecObject,
  now: SpecObject | undefined,
  live: Manifest,
): Edit {
  if (kindOf(object) === 'configmap') {
    const foreign = [...(old.foreign ?? []), ...(now?.foreign ?? [])];
    return { object, from: ownData(live, foreign), to: ownData(manifestOf(object, old), foreign) };
  }
  if (!now || !isRoute(object) || sameData(old.value, now.value))
    return { object, from: now?.value ?? old.value, to: old.value };

  const places = [old, now].flatMap(placesOf);
  const part = ({ value, rest }: SpecObject): object => ({
    metadata: value.metadata,
    spec: ownPartOf(kindOf(object), (rest as Manifest | undefined)?.spec ?? {}, places, live.spec),
  });
  return { object, from: part(now), to: part(old) };
}

/** Of a route that others used too, only this app's rules come back. */
function makeAgain(object: string, old: SpecObject): Edit {
  const manifest = manifestOf(object, old);
  const spec = isRoute(object)
    ? ownPartOf(kindOf(object), manifest.spec ?? {}, placesOf(old))
    : manifest.spec;
  return { object, to: { ...manifest, spec } };
}

function manifestOf(object: string, { value, rest }: SpecObject): Manifest {
  const { plural, name } = targetOf(object);
  const { group, version } = RESOURCES[plural];
  const [apiVersion, kind] = [group ? `${group}/${version}` : version, KINDS[kindOf(object)]];
  const { spec, ...others } = { metadata: { name }, ...rest } as Manifest;
  if (kind === 'ConfigMap') return { apiVersion, kind, ...others, data: value.data };
  // Only the value has an autoscaler's bounds as Belay has set them since.
  return {
    apiVersion,
    kind,
    ...others,
    spec: isRoute(object) ? spec : { ...spec, ...(value.spec as object) },
  };
}

const placesOf = ({ value }: SpecObject): string[] =>
  Object.keys((value as Partial<RouteValue>).routes ?? {});

function ownData(configMap: V1ConfigMap, foreign: string[]): object {
  const own = (field: 'data' | 'binaryData'): object =>
    Object.fromEntries(
      Object.entries(configMap[field] ?? {}).filter(
        ([key]) => !foreign.includes(`${field}/${key}`),
      ),
    );
  return { data: own('data'), binaryData: own('binaryData') };
}
