import type { V1Container } from '@kubernetes/client-node';
import { sameData } from '#domain';
import { rulesOf, type Workload } from '../kinds/index.js';
import { sourceOf } from '../sources/source.js';
import { belaySecretOf, collapsed, expanded } from '../workload/env-indirection.js';
import { isPatchedFor, MARKS, writtenImageOf } from '../workload/marks.js';
import { annotate, annotationsOf } from '../workload/metadata.js';
import { containerOf, isStopped, templateOf } from '../workload/workload.js';
import { type WantedEnv, withEnv } from './env-entries.js';
import { type RepairStep, stepped } from './repair-steps.js';

/** What a job wants of a workload. All of it derives from the job, and none from the clock. */
export interface Intent {
  jobId: string;
  applyId: string;
  fence: number;
  container: string;
  scale?: 'up' | 'down';
  /** `undo-restart` takes this job's `replace` back. */
  pods?: 'replace' | 'undo-restart';
  image?: string;
  /** What the server makes of `image`, as when a webhook adds the digest. */
  storedImage?: string;
  env?: WantedEnv;
  /** Which of those two only undo a write of Belay's. A value that somebody else has set since then stands. */
  takesBack?: { image: boolean; env: boolean };
  /** An earlier job was cut short, and may have written. */
  followsCut?: boolean;
  /** Those that are about the workload. */
  steps?: RepairStep[];
  /** The objects that it deletes, and that their source would make again. */
  deletes?: string[];
  /** The job is an agent's, so a hold that has come since it was accepted stops it. */
  heedsHold?: boolean;
  /** There is nothing to write unless the job's first patch was made. It may have been refused, and so would this one be. */
  onlyIfPatched?: boolean;
}

/** The workload as the job wants it. */
export function patched(live: Workload, intent: Intent): Workload {
  const { steps = [] } = intent;
  const workload = structuredClone(steps.reduce((each, step) => stepped(each, step) ?? each, live));
  const container = containerOf(templateOf(workload), intent.container);
  if (!container) throw new Error(`There is no container ${intent.container}`);
  const own = { ...intent, image: isOthersImage(live, intent) ? undefined : intent.image };
  annotate(workload, { [MARKS.revision]: intent.applyId, [MARKS.fence]: String(intent.fence) });
  for (const part of [scaling, restarting, image, env]) part(workload, own, container);
  mendEnv(live, workload, intent, container);
  return workload;
}

function scaling(workload: Workload, { scale }: Intent): void {
  if (isSwitchedBy(scale, workload)) rulesOf(workload).setStopped(workload, scale === 'down');
}

/** Whether the workload is not yet running, or stopped, as the job wants it. */
export const isSwitchedBy = (scale: Intent['scale'], workload: Workload): boolean =>
  scale === (isStopped(workload) ? 'up' : 'down');

function restarting(workload: Workload, { pods, jobId }: Intent): void {
  const template = templateOf(workload);
  const restartedBy = annotationsOf(template)[MARKS.restartedBy];
  if (pods === 'replace' && restartedBy !== jobId) {
    annotate(template, { [MARKS.restartedBy]: jobId });
    annotate(workload, { [MARKS.restartedBefore]: restartedBy });
  }
  if (pods === 'undo-restart' && restartedBy === jobId) {
    annotate(template, { [MARKS.restartedBy]: annotationsOf(workload)[MARKS.restartedBefore] });
  }
}

function image(workload: Workload, intent: Intent, container: V1Container): void {
  const { image: wanted, storedImage = wanted } = intent;
  if (wanted === undefined) return;
  container.image = wanted;
  annotate(workload, { [MARKS.image]: `${wanted} ${storedImage}` });
}

/** Version 0.1.0 left no mark of the image that it wrote. */
function isOthersImage(live: Workload, intent: Intent): boolean {
  if (!intent.takesBack?.image) return false;
  const written = writtenImageOf(live);
  return written === undefined
    ? !intent.followsCut && !isPatchedFor(live, intent.jobId)
    : written !== containerOf(templateOf(live), intent.container)?.image;
}

function env(workload: Workload, { env: wanted, takesBack }: Intent, container: V1Container): void {
  if (!wanted) return;
  const listed = (mark: string): string[] => annotationsOf(workload)[mark]?.split(',') ?? [];
  const before = collapsed(container.env);
  const isOthers = (name: string): boolean =>
    !listed(MARKS.literals).includes(name) &&
    before.some((entry) => entry.name === name && !belaySecretOf(entry));
  const names = wanted.names.filter((name) => !(takesBack?.env && isOthers(name)));
  const after = withEnv(before, { ...wanted, names }, listed(MARKS.envOrder));
  const literals = takesBack?.env ? [] : names.filter((name) => wanted.literals.has(name));
  annotate(workload, { [MARKS.literals]: literals.join() || undefined });
  if (sameData(before, after)) return;
  container.env = after.length > 0 ? expanded(after, container.env, wanted.supplied) : undefined;

  const order = before.map(({ name }) => name);
  const removes = order.some((name) => !after.some((entry) => entry.name === name));
  if (removes) annotate(workload, { [MARKS.envOrder]: order.join() });
}

/**
 * Version 0.1.0 put `valueFrom` in place of a chart's `value`, which a client-side apply cannot take back.
 * That is mended by the first patch that costs no pod which would otherwise have stayed.
 */
function mendEnv(live: Workload, workload: Workload, intent: Intent, container: V1Container): void {
  const keepsPods =
    [live, workload].every((each) => !isStopped(each)) &&
    sameData(templateOf(live), templateOf(workload));
  if (keepsPods || !container.env?.some(belaySecretOf) || !sourceOf(live)) return;
  container.env = expanded(collapsed(container.env), container.env, intent.env?.supplied);
}
