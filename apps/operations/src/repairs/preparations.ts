import { Injectable } from '@nestjs/common';
import {
  type Action,
  Refusal,
  type Release,
  type Repair,
  type RepairNotice,
  type StepOptions,
} from '#contracts';
import {
  actionContested,
  type App,
  type ChangeRequest,
  changesFrom,
  failedArtifacts,
  hasTrait,
  type History,
  isRepairKind,
  mayBeContested,
  restorePointRefusal,
  rollbackWarning,
  type Scope,
} from '#domain';
import { newId, Releases } from '#store';
import type { Wish } from '../runtimes/repairer.js';
import { Runtimes } from '../runtimes/runtimes.js';
import { ChangeViews } from '../timeline/change-views.js';
import { Histories } from '../timeline/histories.js';
import { TimelineRecorder } from '../timeline/timeline-recorder.js';
import { Repairs } from './repairs.js';
import { SealedEdits } from './sealed-edits.js';

const SHOWING = { most: 30 };

/** What the rules need to know of an action, beyond the app's record. */
export interface Preparation {
  release?: Release;
  repair?: Repair | Refusal;
  objection?: Refusal;
  pause?: ChangeRequest['pause'];
  /** `notice` and `warning` go into the caller's answer. */
  notice?: RepairNotice;
  warning?: string;
  /** Stores what its job will need. For the transaction that accepts the job, or the plan. */
  keep?: () => Promise<void>;
}

export const isRepair = (action: Action, { instance }: StepOptions): boolean =>
  isRepairKind(action) || instance !== undefined;

/** Not for use in a transaction. */
@Injectable()
export class Preparations {
  constructor(
    private readonly repairs: Repairs,
    private readonly edits: SealedEdits,
    private readonly releases: Releases,
    private readonly recorder: TimelineRecorder,
    private readonly histories: Histories,
    private readonly views: ChangeViews,
    private readonly runtimes: Runtimes,
  ) {}

  async of(app: App, action: Action, options: StepOptions, scope: Scope): Promise<Preparation> {
    if (isRepair(action, options)) {
      if (!hasTrait(app, 'workloads')) return { repair: await this.instanceRefusal(app, options) };
      const history = await this.history(app);
      const wish = wishOf(app, action, options, history);
      return wish instanceof Refusal ? { repair: wish } : this.ofWish(app, wish, scope, history);
    }
    const pause = await this.pause(app);
    if (action !== 'rollback' && !mayBeContested(app, Date.now())) return { pause };

    const history = await this.history(app);
    const objection = actionContested(history, app, action);
    if (action !== 'rollback') return { objection, pause };
    const { toJob } = options;
    const skipped = toJob === undefined ? failedArtifacts(history) : [];
    const { release } = (await this.releases.toReturnTo(app, toJob, skipped)) ?? {};
    return {
      objection,
      pause,
      release,
      warning: release && rollbackWarning(history, release.artifact),
    };
  }

  async pause(app: App): Promise<Preparation['pause']> {
    return this.runtimes.of(app).describePause?.(app);
  }

  async ofWish(app: App, wish: Wish, scope: Scope, history: History): Promise<Preparation> {
    const draft = await this.repairs.draft(app, wish, { scope, history });
    if (draft instanceof Refusal) return { repair: draft };
    const {
      edits,
      restarts,
      evicts,
      release,
      variables,
      leftOut,
      replacesPods,
      dangers,
      objection,
      warning,
    } = draft;
    const shownTo = (reader: Scope): ReturnType<ChangeViews['ofPlanned']> =>
      this.views.ofPlanned(app, draft.differences, reader, SHOWING);

    const id = newId('rep');
    const objects = edits.map(({ object }) => object);
    const moves = wish.action === 'restore' ? [] : draft.moves;
    const toPeople = await shownTo({ organizationId: app.organizationId });
    const { differences } = toPeople;
    return {
      repair: { id, objects, restarts, evicts, release, variables, moves, differences },
      objection,
      warning,
      notice: {
        ...(scope.grant ? await shownTo(scope) : toPeople),
        leftOut: leftOut.length > 0 ? leftOut.slice(0, SHOWING.most) : undefined,
        replacesPods,
        dangers: dangers.length > 0 ? dangers : undefined,
      },
      keep: () => this.edits.keep(app, id, edits),
    };
  }

  async history(app: App): Promise<History> {
    await this.recorder.catchUp(app);
    return this.histories.of(app);
  }

  /** A process has one instance, so to restart that is to restart the app. */
  private async instanceRefusal(app: App, { instance }: StepOptions): Promise<Refusal | undefined> {
    if (instance === undefined) return undefined;
    const instances = await this.runtimes.of(app).inspector.instances(app);
    if (instances instanceof Refusal) return instances;
    const running = instances.find(({ ended }) => !ended)?.name;
    return running === instance
      ? undefined
      : new Refusal(
          'invalid-arguments',
          `instance: Not one of the app's, which has ${running ?? 'none'}.`,
        );
  }
}

function wishOf(app: App, action: Action, options: StepOptions, history: History): Wish | Refusal {
  const {
    before,
    replicas,
    instance,
    container,
    cpuRequest,
    cpuLimit,
    memoryRequest,
    memoryLimit,
  } = options;
  if (action === 'restore' && before !== undefined) {
    return (
      restorePointRefusal(history, app.id, before) ?? {
        action,
        since: changesFrom(history, before),
      }
    );
  }
  if (action === 'scale' && replicas !== undefined) return { action, replicas };
  if (action === 'restart' && instance !== undefined) return { action, instance };
  if (action === 'resize')
    return { action, container, cpuRequest, cpuLimit, memoryRequest, memoryLimit };
  throw new Error(`A ${action} lacks an option that its schema requires`);
}
