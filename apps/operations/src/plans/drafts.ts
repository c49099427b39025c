import { Injectable } from '@nestjs/common';
import { MAX_STEPS, type OutputOf, type ProposedStep, Refusal, type requestPlan } from '#contracts';
import {
  actionToUndo,
  type App,
  countRefusal,
  type FullStep,
  inStep,
  openJob,
  type Scope,
  undoableDrift,
} from '#domain';
import { Apps, type FoundApp, type FoundEnvironment, Releases } from '#store';
import { prepareValues } from '../env/assignments.js';

/** Steps that the rules have yet to try, without their notes, and the apps that they are about. */
export interface Draft {
  apps: App[];
  steps: FullStep[];
  leftOut: OutputOf<typeof requestPlan>['leftOut'];
}

const DRIFTED_APPS = 200;

@Injectable()
export class Drafts {
  constructor(
    private readonly apps: Apps,
    private readonly releases: Releases,
  ) {}

  async ofSteps(
    scope: Scope,
    environment: FoundEnvironment,
    proposed: ProposedStep[],
  ): Promise<Draft | Refusal> {
    const apps = new Map<string, App>();
    const steps: FullStep[] = [];
    for (const [index, { app: ref, set, note: _unmasked, ...step }] of proposed.entries()) {
      const found = await this.findIn(scope, environment, ref);
      if (found instanceof Refusal) return inStep(index, found);
      const tooMany = countRefusal(set);
      if (tooMany) return inStep(index, tooMany);
      const { app, path } = found;
      if (!apps.has(app.id)) apps.set(app.id, app);
      steps.push({
        ...step,
        app: { id: app.id, path },
        set: prepareValues(set).set,
        release: await this.releases.wantedBy(app, step),
        parent: await this.apps.parentOf(app),
        undoesDrift: false,
      });
    }
    return { apps: [...apps.values()], steps, leftOut: [] };
  }

  /** One step for each granted app that somebody has changed outside Belay. */
  async ofDrift(scope: Scope, { id: environmentId }: FoundEnvironment): Promise<Draft> {
    const query = { environmentId, drifted: true, limit: DRIFTED_APPS };
    const draft: Draft = { apps: [], steps: [], leftOut: [] };
    for (const { app, path } of (await this.apps.list(scope, query)).items) {
      const { changes, obstacle } = undoableDrift(app);
      const leaveOut = (why: string): number => draft.leftOut.push({ app: path, why });
      if (obstacle) leaveOut(obstacle.message);
      if (changes.length === 0) continue;
      if (openJob(app)) leaveOut('A job is under way: ask again when it has ended.');
      else if (draft.steps.length === MAX_STEPS) leaveOut(`A plan has ${MAX_STEPS} steps at most.`);
      else {
        draft.apps.push(app);
        const action = actionToUndo(changes);
        draft.steps.push({ app: { id: app.id, path }, action, set: [], undoesDrift: true });
      }
    }
    return draft;
  }

  /** A bare name means the app in the plan's environment, though others may have one of that name. */
  private async findIn(
    scope: Scope,
    environment: FoundEnvironment,
    ref: string,
  ): Promise<FoundApp | Refusal> {
    const byName = await this.apps.find(scope, `${environment.path}/${ref}`);
    const found = byName instanceof Refusal ? await this.apps.find(scope, ref) : byName;
    if (found instanceof Refusal || found.app.environmentId === environment.id) return found;
    return new Refusal('invalid-arguments', "The app is not in the plan's environment.", {
      advice: 'Ask for one plan for each environment.',
    });
  }
}
