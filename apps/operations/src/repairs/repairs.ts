import { Injectable } from '@nestjs/common';
import { Refusal } from '#contracts';
import {
  type App,
  boundsRefusal,
  contestedRefusal,
  type History,
  isAt,
  lockedNames,
  type Scope,
  sentences,
  statedBoundsRefusal,
} from '#domain';
import { HIDDEN } from '#secrets';
import { Apps, Timelines } from '#store';
import { OwnFindings } from '../diagnosis/own-findings.js';
import { Masks } from '../logs/masks.js';
import type { RepairDraft, Wish } from '../runtimes/repairer.js';
import { Runtimes } from '../runtimes/runtimes.js';
import { Histories } from '../timeline/histories.js';
import { SealedSpecs } from '../timeline/sealed-specs.js';

export interface JudgedDraft extends RepairDraft {
  /** Why an agent may not do it without a person's approval. */
  objection?: Refusal;
}

interface Known {
  scope: Scope;
  history?: History;
  isTroubled?: true;
}

/** Has a runtime work a repair out, and judges it by the rules for agents. Not for use in a transaction. */
@Injectable()
export class Repairs {
  constructor(
    private readonly apps: Apps,
    private readonly timelines: Timelines,
    private readonly specs: SealedSpecs,
    private readonly histories: Histories,
    private readonly findings: OwnFindings,
    private readonly masks: Masks,
    private readonly runtimes: Runtimes,
  ) {}

  async draft(app: App, wish: Wish, known: Known): Promise<JudgedDraft | Refusal> {
    const { repairer } = this.runtimes.of(app);
    if (!repairer) throw new Error(`${app.id} is no workload`);
    const { scope, history = await this.histories.of(app) } = known;
    const draft = await repairer.draft(app, wish, {
      scope,
      history,
      specs: await this.specs.at(app, (await this.timelines.find(app))?.head),
      lockedNames: lockedNames(app, await this.apps.parentOf(app)),
      isTroubled: async () => known.isTroubled ?? this.isTroubled(app),
      holdsToken: (text) => this.holdsToken(text),
    });
    if (draft instanceof Refusal) return draft;

    const { differences, moves, dangers } = draft;
    const objection =
      contestedRefusal(history, (each) => differences.some(isAt(each))) ??
      ('since' in wish ? statedBoundsRefusal : boundsRefusal)(app, moves) ??
      (dangers.length > 0
        ? new Refusal('approval-required', sentences("This needs a person's approval.", ...dangers))
        : undefined);
    return { ...draft, objection };
  }

  /** Trouble that a job has caused does not count, or an agent could make some to get past the rule. */
  private async isTroubled(app: App): Promise<boolean> {
    return (await this.findings.of(app)).some(({ suspect }) => !suspect?.change.byJob);
  }

  /** Without an app, the mask hides only what it recognises by its format. */
  private async holdsToken(text: string): Promise<boolean> {
    const [masked = ''] = await this.masks.notes([], [text], []);
    return masked.includes(HIDDEN);
  }
}
