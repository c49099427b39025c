import { type Action, type AppStatus, type Field, type JobKind, Refusal } from '#contracts';
import { type App, openJob } from '../../apps/app.js';
import { releaseOf } from '../../deploys/versions.js';
import { assign } from '../../specs/diff.js';
import { specOf } from '../../specs/spec.js';
import { withdrawal } from '../../specs/way-back.js';
import { notForProcesses, nothingToRollBackTo } from '../refusals.js';
import type { ActionRules, JobRules } from './rules.js';

export const JOB_KINDS: { [Kind in JobKind]: Kind extends Action ? ActionRules : JobRules } = {
  restart: {
    from: ['running'],
    leaves: 'running',
    writes: [],
    replacesPods: true,
    takesOver: false,
    onCancel: 'leave',
    changes: () => [],
  },
  stop: {
    from: ['running'],
    // A person may still put it on hold, or try again after a stop that failed.
    alsoForPeople: ({ state, held, job }, { hold }) =>
      state === 'stopped' && ((hold === true && !held) || job?.status === 'failed'),
    leaves: 'stopped',
    writes: ['state'],
    replacesPods: false,
    takesOver: true,
    onCancel: 'revert',
    changes: (app) => [
      ...assign(specOf(app), { state: stateAfterStop(app) }),
      // A deploy that a stop cuts short does not come back with the next start.
      ...(app.job?.from === 'not_deployed' ? [] : withdrawal(app)),
    ],
  },
  start: {
    from: ['stopped'],
    alsoForPeople: ({ state }) => state === 'expired',
    leaves: 'running',
    writes: ['state'],
    replacesPods: false,
    takesOver: false,
    onCancel: 'revert',
    changes: (app) => assign(specOf(app), { state: 'running' }),
  },
  deploy: {
    from: ['not_deployed', 'running', 'stopped'],
    leaves: 'running',
    writes: ['release', 'state'],
    replacesPods: true,
    takesOver: false,
    onCancel: 'revert',
    changes(app, { version }) {
      const release = releaseOf(app, version);
      if (release instanceof Refusal) return release;
      return assign(specOf(app), { release, state: 'running' });
    },
  },
  rollback: {
    from: ['running', 'stopped'],
    leaves: 'running',
    needs: {
      versions: () => nothingToRollBackTo('The app has no repository, so it has no versions.'),
    },
    writes: ['release', 'state'],
    replacesPods: true,
    takesOver: true,
    onCancel: 'revert',
    changes(app, { release, toJob }) {
      if (release) return assign(specOf(app), { release, state: 'running' });
      return nothingToRollBackTo(
        toJob === undefined
          ? 'No earlier version of the app has run successfully.'
          : "That is none of this app's successful jobs.",
      );
    },
  },
  restore: {
    // Somebody may have scaled it to zero.
    from: ['running', 'stopped'],
    leaves: 'running',
    needs: {
      workloads: () =>
        notForProcesses(
          'Only Belay changes it, so there is nothing to restore. A rollback returns to an earlier version.',
        ),
    },
    writes: ['state'],
    replacesPods: false,
    takesOver: false,
    onCancel: 'revert',
    changes: (app) => assign(specOf(app), { state: 'running' }),
  },
  scale: {
    from: ['running'],
    leaves: 'running',
    needs: { workloads: () => notForProcesses('It has one instance, and cannot be scaled.') },
    writes: [],
    replacesPods: false,
    takesOver: false,
    onCancel: 'revert',
    changes: () => [],
  },
  resize: {
    from: ['running'],
    leaves: 'running',
    needs: { workloads: () => notForProcesses('It has no CPU or memory to set.') },
    writes: [],
    replacesPods: true,
    takesOver: false,
    onCancel: 'revert',
    changes: () => [],
  },
  env: { writes: ['env'], replacesPods: true, onCancel: 'revert' },
  undo: { writes: ['env'], replacesPods: false, onCancel: 'revert' },
  delete: { writes: ['state'], replacesPods: false, onCancel: 'refuse' },
};

export const writes = ({ kind }: { kind: JobKind }, field: Field): boolean =>
  JOB_KINDS[kind].writes.includes(field);

/** It edits a workload, and not the record. */
export const isRepairKind = (kind: JobKind): boolean =>
  ['restore', 'scale', 'resize', 'undo'].includes(kind);

/** A stop that cuts the first build short leaves nothing that a start could run. */
function stateAfterStop(app: App): AppStatus {
  const open = openJob(app);
  return open?.unbuilt && open.from === 'not_deployed' ? 'not_deployed' : 'stopped';
}
