import { Action, type Health, type JobKind, Refusal } from '#contracts';
import type { App } from '../apps/app.js';
import { changeAt } from '../specs/diff.js';
import { kindOf } from '../timeline/snapshot.js';

type Use = Action | 'previews' | 'billing';

const ON_EVERY_NODE = 'A DaemonSet runs one pod on each node that fits it';

/** By kind of workload, what makes no sense for it, and why. */
const UNFIT: Record<string, Partial<Record<Use, string>> | undefined> = {
  daemonset: {
    stop: `${ON_EVERY_NODE}, and cannot be stopped.`,
    scale: `${ON_EVERY_NODE}, and cannot be scaled.`,
    previews: `${ON_EVERY_NODE}, and can have no previews.`,
    billing: `${ON_EVERY_NODE}, and cannot be stopped when a bill is unpaid.`,
  },
  cronjob: {
    restart: 'A CronJob starts new pods for each run, so there is nothing to restart.',
    scale: 'A CronJob has no replicas, and cannot be scaled.',
    previews: 'A CronJob can have no previews: one would run its work again and again.',
  },
};

/** Such as `cronjob`. Empty for a process. */
const workloadKindOf = ({ runtime }: Pick<App, 'runtime'>): string =>
  runtime.kind === 'kubernetes' ? kindOf(runtime.workload) : '';

export const isCronJob = (app: Pick<App, 'runtime'>): boolean => workloadKindOf(app) === 'cronjob';

export function unfitRefusal(app: Pick<App, 'runtime'>, use: Use): Refusal | undefined {
  const why = UNFIT[workloadKindOf(app)]?.[use];
  return why
    ? new Refusal('wrong-state', why, { advice: 'diagnose_app says what else may help.' })
    : undefined;
}

export function unfitActions(app: App): Action[] | undefined {
  const unfit = UNFIT[workloadKindOf(app)];
  return unfit && Action.options.filter((action) => action in unfit);
}

/**
 * A change to a CronJob shows its effect only at the next run, when its job is long over. So Belay cannot
 * promise to revert it, and an agent may make it alone only where there is nothing left to break.
 */
export function untriedObjection(
  { app, health }: { app: App; health: Health },
  kind: JobKind,
): Refusal | undefined {
  if (!isCronJob(app) || kind === 'stop') return undefined;
  if (kind === 'start') {
    return wasSeenToStop(app)
      ? undefined
      : needsApproval(
          'The CronJob may be meant to run only by hand, and a start can begin a run at once.',
        );
  }
  return app.state === 'running' && health === 'down'
    ? undefined
    : needsApproval(
        'The CronJob is not failing, and Belay could not revert a change that breaks its next run.',
      );
}

const wasSeenToStop = ({ job, externalChanges }: App): boolean =>
  job?.kind === 'stop' || changeAt(externalChanges, 'state') !== undefined;

const needsApproval = (why: string): Refusal =>
  new Refusal('approval-required', `This needs a person's approval. ${why}`, {
    advice: 'Propose it with request_plan, which a person can then apply.',
  });
