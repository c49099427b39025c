import type { Json } from '../support/json.js';
import { Secrets } from './secrets.js';

/** One request of an agent's, and what came back. Times are those of `performance.now()`. */
export interface Told {
  connectionId: string;
  tool: string;
  /** A change's number, which is the same in each retry, and goes to Belay as its note. */
  intent?: number;
  sentAt: number;
  /** Absent if no reply came. */
  status?: number;
  /** The tool's answer, be it a result or a refusal. */
  answer?: Json;
}

/** What the clients know. */
export class Journal {
  readonly told: Told[] = [];
  readonly secrets = new Secrets();
  /** Replies that held a planted secret. */
  readonly leaks: string[] = [];
  readonly limits = new Map<string, number>();
  /** When the owner was told that each connection is revoked. */
  readonly revokedAt = new Map<string, number>();
  /** The changes that clients know to have been accepted. */
  readonly accepted = new Set<number>();
  /** The plans that a person was told are being applied. */
  readonly approved = new Set<string>();
  private intents = 0;

  nextIntent() {
    return ++this.intents;
  }

  add(told: Told) {
    this.told.push(told);
    const { intent, answer } = told;
    if (intent && answer && !answer.code && !answer.repeat) this.accepted.add(intent);
  }
}
