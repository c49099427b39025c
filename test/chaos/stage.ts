import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Mutex } from 'async-mutex';
import type { JobKind } from '#contracts';
import type { Belay } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { eventually } from '../support/wait.js';
import type { Dice } from './dice.js';
import { Journal } from './journal.js';

/** Longer than any run of faults keeps Belay from answering. */
export const PATIENCE_SECONDS = 180;

/** A change, as a plan's step has it. */
export type Step = { action: Exclude<JobKind, 'delete' | 'undo'> } & Record<string, unknown>;

/** What an agent has in hand when it chooses a change. */
export interface Choosing {
  dice: Dice;
  intent: number;
  isStopped: boolean;
  /** Calls a tool about the app. */
  read: (tool: string) => Promise<Json>;
}

/** An app that agents work on. */
export interface Target {
  id: string;
  /** The protected environment that it is in, if any. */
  protectedIn?: string;
  /** Agents cancel some of its jobs. */
  cancels?: boolean;
  /** Its app is deleted now and then, and made anew under another id. */
  isPassing?: boolean;
  /** Agents leave it alone for now. */
  isResting?: boolean;
  choose(choosing: Choosing): Step | Promise<Step>;
}

/** What all who take part in a run share. */
export class Stage {
  readonly journal = new Journal();
  readonly processApps: Target[] = [];
  readonly workloads: Target[] = [];
  /** Since when this version runs, and all is set up that the last release lacks. Epoch milliseconds. */
  currentSince = Infinity;
  /** What sets that up. */
  readonly afterUpgrade: (() => Promise<unknown>)[] = [];
  private readonly ending = new AbortController();
  private readonly victims = new Map<string, Mutex>();

  constructor(readonly belay: Belay) {}

  /** Clients are to finish what they are doing. */
  get isOver() {
    return this.ending.signal.aborted;
  }

  get isCurrent() {
    return this.currentSince < Infinity;
  }

  end() {
    this.ending.abort();
  }

  async becomeCurrent() {
    for (const setUp of this.afterUpgrade) await setUp();
    this.currentSince = Date.now();
  }

  /** Does this until the run is over, with a pause before each time. */
  async repeat(pauseMs: () => number, act: () => Promise<unknown>) {
    const { signal } = this.ending;
    while (await sleep(pauseMs(), true, { signal }).catch(() => false)) await act();
  }

  /** While no fault strikes that victim. */
  alone<Result>(victim: string, work: () => Promise<Result>) {
    if (!this.victims.has(victim)) this.victims.set(victim, new Mutex());
    return this.victims.get(victim)!.runExclusive(work);
  }

  /** The owner's request, sent until Belay has accepted or refused it. */
  ask(method: string, path: string, body?: unknown) {
    const key = method === 'GET' ? undefined : { 'idempotency-key': randomUUID() };
    return eventually(async () => {
      const reply = await this.belay.owner.with({ ...key }).request(method, path, body);
      // An upgrade ends every session, and the owner signs in again when it is done.
      if (reply.status >= 500 || reply.status === 401)
        throw new Error(`${method} ${path}: ${reply.status} ${reply.text}`);
      return reply;
    }, PATIENCE_SECONDS);
  }

  /** The same, for what must not be refused. */
  async demand(method: string, path: string, body?: unknown): Promise<Json> {
    const reply = await this.ask(method, path, body);
    if (reply.status >= 300) throw new Error(`${method} ${path}: ${reply.status} ${reply.text}`);
    return reply.body;
  }

  /** Every page of a list. */
  async list(path: string) {
    const items: Json[] = [];
    for (let cursor = ''; ;) {
      const page = await this.demand('GET', `${path}?limit=50${cursor}`);
      items.push(...page.items);
      if (!page.next) return items;
      cursor = `&cursor=${page.next}`;
    }
  }

  /** Waits for the job in an answer to end. */
  async ended({ job }: Json): Promise<Json> {
    const latest = await this.demand('GET', `/deployments/${job.id}?waitSeconds=5`);
    return latest.endedAt ? latest : this.ended({ job });
  }

  /** Asks the database itself, and waits out its faults. */
  sql(text: string, values?: unknown[]) {
    return eventually(() => this.belay.shape.sql(text, values), PATIENCE_SECONDS);
  }

  /** `belay admin`, which is cut off from nothing. */
  admin(...args: string[]) {
    return this.belay.cli(['admin', ...args], this.belay.shape.env);
  }
}
