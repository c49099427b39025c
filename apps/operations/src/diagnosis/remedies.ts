import { Injectable } from '@nestjs/common';
import { type Remedy, Refusal } from '#contracts';
import {
  type App,
  changesFrom,
  changeThatReplaced,
  type Explained,
  hasTrait,
  type History,
  lastGoodPoint,
  type RawDifference,
  type Relief,
  type Scope,
  type Suspect,
  topicOf,
} from '#domain';
import { Apps, Releases } from '#store';
import { type JudgedDraft, Repairs } from '../repairs/repairs.js';
import type { Wish } from '../runtimes/repairer.js';
import { Histories } from '../timeline/histories.js';
import type { Report } from './examiner.js';
import { wishFor, wishWithin } from './relief.js';

type Remedial = Exclude<Wish, { action: 'undo' }>;
type Shown = Partial<Pick<Report, 'specs' | 'cannotRestart' | 'instances'>>;

/** Which of Belay's actions would mend a finding, the best first. Whether the caller may take one is the gateway's to say. */
@Injectable()
export class Remedies {
  constructor(
    private readonly apps: Apps,
    private readonly releases: Releases,
    private readonly histories: Histories,
    private readonly repairs: Repairs,
  ) {}

  /** @param app the one that has the finding */
  async for(app: App, finding: Explained, scope: Scope, shown: Shown = {}): Promise<Remedy[]> {
    const { cause, suspect, exitCode, doubtful, relief } = finding;
    if (doubtful) return [];
    const hangs = cause === 'health-check' && !suspect && exitCode === undefined;
    if (cause === 'stale-config' || cause === 'odd-instance' || hangs)
      return this.restarts(app, finding, scope, shown);

    const start: Remedy[] =
      app.state === 'stopped' ? [{ appId: app.id, action: 'start', options: {} }] : [];
    const undoing = suspect ? await this.undoing(app, suspect, scope, shown) : [];
    // Nothing is offered as a way round a person's approval.
    if (undoing.some(needsApproval)) return undoing;
    if (undoing.length > 0 || !relief) return [...undoing, ...start];
    return this.relieving(app, relief, scope);
  }

  /** What is out of an agent's bounds needs a plan, so it is also offered what is just within them. */
  private async relieving(app: App, relief: Relief, scope: Scope): Promise<Remedy[]> {
    const wish = wishFor(relief);
    const draft = await this.repairs.draft(app, wish, { scope, isTroubled: true });
    if (draft instanceof Refusal) return [];
    const { bounds } = draft.objection?.details ?? {};
    const lesser = bounds && wishWithin(relief, bounds);
    return [remedyOf(app, wish, draft), ...(lesser ? await this.drafted(app, scope, lesser) : [])];
  }

  /** If several instances may have stale config, one is restarted first, in case the new config is the fault. */
  private async restarts(
    app: App,
    { cause, instances: failing = [] }: Explained,
    scope: Scope,
    { cannotRestart, instances = [] }: Shown,
  ): Promise<Remedy[]> {
    if (cannotRestart) return [];
    const running = instances.filter(({ ended }) => !ended);
    const isTrial = cause === 'stale-config' && failing.length === running.length;
    const [instance] = running.length > 1 && (isTrial || failing.length === 1) ? failing : [];
    const one =
      instance === undefined ? [] : await this.drafted(app, scope, { action: 'restart', instance });
    return [...one, { appId: app.id, action: 'restart', options: {} }];
  }

  /** @param near the change may be that of an app which this one calls */
  private async undoing(
    near: App,
    suspect: Suspect,
    scope: Scope,
    { specs }: Shown,
  ): Promise<Remedy[]> {
    const { change } = suspect;
    const found =
      change.appId === near.id ? { app: near } : await this.apps.find(scope, change.appId);
    if (found instanceof Refusal || change.restores) return [];
    const { app } = found;
    const history = await this.histories.of(app);
    const before = change.byJob ? undefined : lastGoodPoint(history, change.id)?.id;
    const restore =
      before === undefined
        ? []
        : await this.drafted(
            app,
            scope,
            { action: 'restore', since: changesFrom(history, before) },
            history,
          );
    if (app !== near) return restore;

    // The image before this one may have been just as bad.
    const lastGood =
      specs?.good?.artifact === specs?.current?.artifact ? undefined : specs?.good?.artifact;
    const image =
      suspect.differences.some(isOfImage) &&
      change.replacedArtifact &&
      (lastGood ?? change.replacedArtifact);
    if (!image) return restore;

    const since = changesFrom(history, changeThatReplaced(history, image)?.id ?? '');
    // A restore may need approval for what came before these changes, which a rollback leaves.
    const isImageAlone =
      since.length > 0 && since.every(({ differences }) => differences.every(isOfImage));
    if (restore.some(needsApproval) && !isImageAlone) return restore;

    const toJob = await this.releases.jobThatRan(app, image);
    if (toJob === undefined) return restore;
    const rollback = await this.drafted(app, scope, { action: 'rollback', since, image }, history);
    return [...restore, ...rollback.map((remedy) => ({ ...remedy, options: { toJob } }))];
  }

  /** Nothing, if the repair would be refused whoever asked. */
  private async drafted(
    app: App,
    scope: Scope,
    wish: Remedial,
    history?: History,
  ): Promise<Remedy[]> {
    if (!hasTrait(app, 'workloads')) return wish.action === 'rollback' ? [remedyOf(app, wish)] : [];
    const draft = await this.repairs.draft(app, wish, { scope, history, isTroubled: true });
    return draft instanceof Refusal ? [] : [remedyOf(app, wish, draft)];
  }
}

const remedyOf = ({ id }: App, wish: Remedial, draft?: JudgedDraft): Remedy => ({
  appId: id,
  action: wish.action,
  options: optionsOf(wish),
  objection: draft?.objection?.message,
});

const needsApproval = ({ objection }: Remedy): boolean => objection !== undefined;

const isOfImage = (difference: RawDifference): boolean => topicOf(difference) === 'image';

function optionsOf(wish: Remedial): Remedy['options'] {
  if ('since' in wish) return { before: wish.since[0]?.id };
  const { action: _action, ...options } = wish;
  return options;
}
