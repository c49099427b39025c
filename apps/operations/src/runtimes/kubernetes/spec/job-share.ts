import type { KubernetesObject } from '@kubernetes/client-node';
import { amountOf } from '#contracts';
import {
  type App,
  changesToApply,
  isAt,
  type Job,
  namesIn,
  openJob,
  placementOf,
  type RawDifference,
  sameData,
  writes,
} from '#domain';
import type { Edit } from '../../repairer.js';
import { FIELD_MANAGER } from '../cluster/resources.js';
import type { Workload } from '../kinds/index.js';
import { changedValues } from '../repair/edits.js';
import { timeOf } from '../sources/field-sets.js';
import { belaySecretOf, collapsed } from '../workload/env-indirection.js';
import { writtenImageOf } from '../workload/marks.js';
import { containerOf, isStopped, templateOf } from '../workload/workload.js';
import { fieldManagersOf, mayBeBelays, writersOf } from './origins.js';

/** The server dates a write to the second. */
const ROUNDING_MS = 1000;

/** What a job has to do with a difference: it writes that value, may write another at that path, or writes nothing there. */
type Share = 'value' | 'path' | 'none';

/**
 * Whether a difference that is first seen together with a job's patch is somebody else's. The managed fields alone cannot
 * tell, since what Belay hands back bears the name of the workload's source.
 *
 * @param readAt when the workload was last known to be as it was before
 */
export function isOthers(
  difference: RawDifference,
  workload: Workload,
  app: App,
  readAt: number,
): boolean {
  const { job } = app;
  if (!job) return true;
  const share = shareOf(difference, workload, app, job);
  const owners = fieldManagersOf(workload, [difference]);
  if (share === 'value' || owners.some(({ manager }) => manager === FIELD_MANAGER)) return false;

  const since = Math.min(Date.parse(job.createdAt), share === 'none' ? readAt : Infinity);
  return (owners.length > 0 ? owners : writersOf(workload)).some(
    (entry) => entry.manager !== FIELD_MANAGER && (timeOf(entry) ?? 0) > since - ROUNDING_MS,
  );
}

/**
 * Whether all that differs in another object than the workload may be the work of a repair, on its way in or back.
 * A write from the second in which the job began has no date to tell it by, so there the values decide.
 *
 * @param edits those of the repairs that the job writes or takes back
 */
export function mayBeRepairs(
  object: KubernetesObject,
  differences: RawDifference[],
  job: Pick<Job, 'createdAt' | 'repair'>,
  edits: Edit[],
): boolean {
  const changed = changedValues(edits);
  const isIntended = (difference: RawDifference): boolean => {
    const sides = changed.filter(isAt(difference)).flatMap(({ from, to }) => [from, to]);
    // A spec has some paths of its own, such as those of a route.
    return sides.length > 0
      ? sides.some((side) => sameData(side?.value, difference.to?.value))
      : Boolean(job.repair?.differences.some(isAt(difference)));
  };
  const doubtMs = differences.every(isIntended) ? 0 : ROUNDING_MS;
  return mayBeBelays(object, differences, Date.parse(job.createdAt) - doubtMs);
}

function shareOf(difference: RawDifference, workload: Workload, app: App, job: Job): Share {
  const { path, from, to } = difference;
  const repaired = job.repair?.differences.find(isAt(difference));
  if (repaired) {
    const values = [repaired.to, ...(job.endsAs ? [repaired.from] : [])];
    const isHidden = to?.visibility === 'hidden';
    return isHidden || values.some((value) => isShownAs(to?.value, value)) ? 'value' : 'path';
  }

  const { container } = placementOf(app);
  if (path === `containers/${container}/image` && to?.value === writtenImageOf(workload))
    return 'value';
  const isSwitch =
    path === 'suspend' || (path === 'replicas' && [from?.value, to?.value].includes(0));
  const isWanted = isStopped(workload) === (app.state !== 'running') || job.endsAs !== undefined;
  if (isSwitch && isWanted && writes(job, 'state')) return 'value';

  const [, name] = path.split(`containers/${container}/env/`);
  if (name !== undefined) {
    const entries = collapsed(containerOf(templateOf(workload), container)?.env);
    const entry = entries.findLast((each) => each.name === name);
    if (entry && belaySecretOf(entry)) return 'value';
    if (!openJob(app)) return 'path';
    const variable = app.env.variables[name];
    if (namesIn(changesToApply(app)).includes(name))
      return (entry ? variable?.inline : !variable) ? 'value' : 'path';
  }
  // It takes an earlier repair back, or has more differences than it lists.
  return app.unsettledRepairs ? 'path' : 'none';
}

/** Null stands for no value. The server stores `0.5` as `500m`. */
const isShownAs = (value: unknown, shown: unknown): boolean =>
  (value ?? null) === shown ||
  (typeof value === 'string' && typeof shown === 'string' && amountOf(value) === amountOf(shown));
