import { Injectable } from '@nestjs/common';
import { type Cause, type LogsAnswer, MaskedText, Refusal } from '#contracts';
import type { App } from '#domain';
import { excerpt, excerptOfEnd, type LogQuery } from '#secrets';
import type { LogSource, RawCause } from '../runtimes/runtime.js';
import { Runtimes } from '../runtimes/runtimes.js';
import { Masks } from './masks.js';

const KEPT_LINES = 200;

/** Two such steps reach all that a runtime reads. */
const further = (lines: number): number => 8 * (lines + 200);

/** The one way by which a runtime's words leave it: through the mask. */
@Injectable()
export class Evidence {
  constructor(
    private readonly runtimes: Runtimes,
    private readonly masks: Masks,
  ) {}

  /** Reads the log's end, and further back only if that does not answer the query. */
  async logs(app: App, source: LogSource, query: LogQuery): Promise<LogsAnswer | Refusal> {
    const runtime = this.runtimes.of(app);
    for (let { lines } = query; ; lines = further(lines)) {
      const log = await runtime.logs(app, source, lines);
      if (log instanceof Refusal) return log;
      const withheld = await runtime.learnSecrets?.(app);
      if (withheld) return withheld;
      const select = log.partial ? excerptOfEnd : excerpt;
      const found = await select(log, await this.masks.of(app), query);
      if (found) return { ...found, instance: log.instance };
    }
  }

  async lastLines(app: App, source: LogSource, lines: number): Promise<MaskedText> {
    const answer = await this.logs(app, source, { lines });
    return answer instanceof Refusal ? MaskedText.parse('') : answer.logs;
  }

  async cause(app: App, cause: RawCause): Promise<Cause> {
    const withheld = await this.runtimes.of(app).learnSecrets?.(app);
    const mask = await this.masks.of(app);
    return { ...cause, detail: await mask.text(withheld?.message ?? cause.detail) };
  }

  async ofFailure(
    app: App,
    applyId: string,
    cause: RawCause,
  ): Promise<{ cause: Cause; logs: MaskedText }> {
    return {
      cause: await this.cause(app, cause),
      logs: await this.lastLines(app, { applyId }, KEPT_LINES),
    };
  }
}
