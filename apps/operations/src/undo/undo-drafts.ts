import { Injectable } from '@nestjs/common';
import { Refusal } from '#contracts';
import {
  type App,
  type Job,
  type JobsSince,
  jobsUndo,
  repairStays,
  repairsToUndo,
  type RepairsUndo,
  type Scope,
} from '#domain';
import { type Preparation, Preparations } from '../repairs/preparations.js';
import { SealedEdits } from '../repairs/sealed-edits.js';

export type UndoDraft = RepairsUndo & Pick<Preparation, 'keep'>;

/** Works out the way back from an agent's repairs. Not for use in a transaction. */
@Injectable()
export class UndoDrafts {
  constructor(
    private readonly preparations: Preparations,
    private readonly edits: SealedEdits,
  ) {}

  /** A repair that cannot be taken back is left out, and holds up nothing else. */
  async of(app: App, since: JobsSince, scope: Scope): Promise<UndoDraft | undefined> {
    const { repairs, keepsRunning, release } = jobsUndo(app, since);
    if (repairs.length === 0) return undefined;
    const stay = (jobs: Job[], why: string): string[] => jobs.map((job) => repairStays(job, why));
    if (!keepsRunning)
      return { leftOut: stay(repairs, 'It can be undone only in an app that goes on running.') };

    const history = await this.preparations.history(app);
    const { undone, leftOut } = repairsToUndo(repairs, history);
    if (undone.length === 0) return { leftOut };
    const opened = await Promise.all(
      undone.map(async ({ repair }) => repair && this.edits.open(app, repair.id)),
    );
    if (!opened.every((edits) => edits !== undefined))
      return { leftOut: [...leftOut, ...stay(undone, 'An undo reaches back 30 days at most.')] };

    const image = release?.artifact ?? undefined;
    const wish = { action: 'undo', edits: opened.flat(), image } as const;
    const { repair, notice, warning, keep } = await this.preparations.ofWish(
      app,
      wish,
      scope,
      history,
    );
    return repair instanceof Refusal
      ? { leftOut: [...leftOut, ...stay(undone, repair.message)] }
      : { repair, notice, warning, keep, leftOut };
  }
}
