import { Injectable } from '@nestjs/common';
import { type Cause, MaskedText, Refusal } from '#contracts';
import type { App, Scope } from '#domain';
import {
  excerpt,
  excerptOfEnd,
  hidingNames,
  type LogExcerpt,
  type LogQuery,
  type Masker,
} from '#secrets';
import { Dependencies } from '../dependencies/dependencies.js';
import type { InstanceLog, LogSource, RawCause } from '../runtimes/runtime.js';
import { Runtimes } from '../runtimes/runtimes.js';
import { Masks } from './masks.js';

const KEPT_LINES = 200;

/** Two such steps reach all that a runtime reads. */
const further = (lines: number): number => 8 * (lines + 200);

export type MaskOf = (app: App) => Promise<Masker | Refusal>;

export type InstanceExcerpt = LogExcerpt & { instance?: string };

/** The one way by which a runtime's words leave it: through the mask. A `scope` says who will read them. */
@Injectable()
export class Evidence {
  constructor(
    private readonly runtimes: Runtimes,
    private readonly masks: Masks,
    private readonly dependencies: Dependencies,
  ) {}

  /** For text that Belay has stored, whose secrets it learnt when it read that. */
  async storedMask(app: App, scope?: Scope): Promise<Masker> {
    return hidingNames(...(await Promise.all([this.masks.of(app), this.hiddenNames(app, scope)])));
  }

  /** Ask for it after reading the text. If it is refused, the text must be withheld. */
  async mask(app: App, scope?: Scope): Promise<Masker | Refusal> {
    const [refusal, names] = await Promise.all([
      this.runtimes.of(app).learnSecrets?.(app),
      this.hiddenNames(app, scope),
    ]);
    return refusal ?? hidingNames(await this.masks.of(app), names);
  }

  /** For all the texts of one answer, once they have been read. It asks the runtime once for each app. */
  masksFor(scope: Scope): MaskOf {
    const masks = new Map<string, Promise<Masker | Refusal>>();
    return (app) => {
      const mask = masks.get(app.id) ?? this.mask(app, scope);
      masks.set(app.id, mask);
      return mask;
    };
  }

  /** Reads the end of each log, and further back only where that does not answer the query. */
  async logs(
    app: App,
    sources: LogSource[],
    query: LogQuery,
    scope?: Scope,
  ): Promise<InstanceExcerpt[] | Refusal> {
    const runtime = this.runtimes.of(app);
    const found = new Map<LogSource, InstanceExcerpt>();
    for (let { lines } = query; found.size < sources.length; lines = further(lines)) {
      const open = sources.filter((source) => !found.has(source));
      const logs = await Promise.all(open.map((source) => runtime.logs(app, source, lines)));
      // One of several instances may have gone meanwhile, or be too old to have the container.
      const refusals = logs.filter((log) => log instanceof Refusal);
      const refusal = refusals.find(
        ({ reason }) => refusals.length === sources.length || reason !== 'invalid-arguments',
      );
      const mask = refusal ?? (await this.mask(app, scope));
      if (mask instanceof Refusal) return mask;

      for (const [index, source] of open.entries()) {
        const read = logs[index];
        const log: InstanceLog =
          !read || read instanceof Refusal ? { lines: [], cutAtStart: false } : read;
        const selected = await (log.partial ? excerptOfEnd : excerpt)(log, mask, query);
        if (selected) found.set(source, { ...selected, instance: log.instance });
      }
    }
    return sources.flatMap((source) => found.get(source) ?? []);
  }

  async lastLines(app: App, source: LogSource, lines: number, scope?: Scope): Promise<MaskedText> {
    const answer = await this.logs(app, [source], { lines }, scope);
    return (answer instanceof Refusal ? undefined : answer[0]?.logs) ?? MaskedText.parse('');
  }

  async ofFailure(
    app: App,
    applyId: string,
    cause: RawCause,
  ): Promise<{ cause: Cause; logs: MaskedText }> {
    return {
      cause: await maskedCause(cause, await this.mask(app)),
      logs: await this.lastLines(app, { applyId }, KEPT_LINES),
    };
  }

  private async hiddenNames(app: App, scope?: Scope): Promise<string[]> {
    return scope ? this.dependencies.hiddenNames(app, scope) : [];
  }
}

/** @param mask a refusal takes the place of the runtime's words */
export async function maskedCause(
  { statement, detail, ...cause }: RawCause,
  mask: Masker | Refusal,
): Promise<Cause> {
  const words = mask instanceof Refusal ? mask.message : await mask.text(detail);
  return { ...cause, detail: MaskedText.parse([statement, words].filter(Boolean).join(' ')) };
}
