import { setImmediate } from 'node:timers/promises';
import { MaskedText } from '#contracts';
import { toBytes } from './bytes.js';
import { claim } from './claims.js';
import { clean } from './clean.js';
import { credentialsIn } from './connection-strings.js';
import { cookiesIn } from './cookies.js';
import { Cover } from './cover.js';
import { Finder, type Sighting } from './finder.js';
import { labelFor, Labels } from './labels.js';
import { namedSecretsIn, type Naming } from './named-secrets.js';
import { needlesOf } from './needles.js';
import { type Reading, readingsOf } from './readings.js';
import { ownTokensIn, tokensIn } from './tokens.js';
import type { Span } from './view.js';

export interface Secret {
  value: string;
  /** That of the variable, or the key, whose value it is. */
  name?: string;
  /** Set by an agent, so possibly a guess at another secret. */
  byAgent: boolean;
  /** Hidden only where all of it stands, so that no guess at a part of it can be confirmed. */
  wholeOnly?: boolean;
}

/** How a text was taken from a longer one. */
export interface Edges {
  /** The first line may open with the rest of any token, and is hidden unread. */
  cutAtStart?: boolean;
  /** Text before it that may open inside a secret. It is hidden whole, so no guess matches there. */
  lead?: string;
  /** The same, for text after it. */
  trail?: string;
  /** The line breaks that only part the frames of one line, counted from 0 and from the lead on. */
  redraws?: number[];
}

export interface TextOptions extends Edges, Naming {
  /** A caller wrote it, so it may hold guesses. What is hidden in it gets no label. */
  isNote?: boolean;
}

/** A mask, on this thread or on another. */
export interface Masker {
  /** One match covers at most this many characters, white space aside. A private key may be longer. */
  readonly reach: number;
  text(text: string, options?: TextOptions): Promise<MaskedText>;
}

/** People's secrets and well-known tokens share it. Each value of an agent then has its own. */
const FIRST_TURN = 0;
/** More than a token that is known only by its first characters can take up. */
const UNREADABLE_AFTER_CUT = 16 * 1024;
const WORTH_A_PAUSE = 16 * 1024;
/** Hex with colons is the longest form of a byte that can be wrapped over lines. */
const CHARACTERS_PER_BYTE = 3;
/** Covers a well-known token whose name is on the line before it. */
const LEAST_REACH = 256;

/** Hides an app's secrets in what its runtime says. */
export class Mask implements Masker {
  // True private fields, so that logging a Mask cannot print the secrets.
  readonly #own = new Finder();
  #finders = [this.#own];
  readonly #byAgents = new Set<string>();
  /** A right guess would get the label of the secret that it matches, and a wrong one would not. */
  #holdsGuesses = false;

  /** @param secrets oldest first */
  constructor(secrets: readonly Secret[] = []) {
    for (const secret of secrets) this.add(secret);
  }

  /** From now on it also hides what these hide. That takes no building. */
  include(masks: readonly Mask[]): this {
    this.#finders = [...this.#finders, ...masks.flatMap((mask) => mask.#finders)];
    this.#holdsGuesses ||= masks.some((mask) => mask.#holdsGuesses);
    return this;
  }

  get reach(): number {
    const longest = Math.max(0, ...this.#finders.map(({ longestNeedle }) => longestNeedle));
    return LEAST_REACH + CHARACTERS_PER_BYTE * longest;
  }

  /** Agents' values must come oldest first. */
  add({ value, name, byAgent, wholeOnly }: Secret): void {
    if (byAgent && this.#byAgents.has(value)) return;
    const turn = byAgent ? FIRST_TURN + this.#byAgents.add(value).size : FIRST_TURN;
    const needles = needlesOf(value, wholeOnly);
    this.#holdsGuesses ||= byAgent && needles.length > 0;
    const label = labelFor(name, value);
    for (const needle of needles) this.#own.add(needle, turn, label);
  }

  /** Cleans the text, then masks it. The result has as many lines as the text with its edges. */
  async text(text: string, options: TextOptions = {}): Promise<MaskedText> {
    const [lead = '', body = '', trail = ''] = [options.lead, text, options.trail].map(
      (part = '') => toBytes(clean(part)),
    );
    const cover = new Cover(lead + body + trail);
    cover.claim(FIRST_TURN, { start: 0, end: lead.length });
    cover.claim(FIRST_TURN, { start: lead.length + body.length, end: cover.bytes.length });
    const sightings: Sighting[] = [];
    const labels = new Labels();

    for (const reading of readingsOf(cover.bytes, options.redraws)) {
      for (const finder of this.#finders) {
        for (const sighting of finder.find(reading)) sightings.push(sighting);
      }
      for (const found of await knownByFormat(reading, options)) {
        const span = reading.source(found);
        cover.claim(FIRST_TURN, span);
        labels.withhold(span);
      }
      if (reading.bytes.length > WORTH_A_PAUSE) await setImmediate();
    }

    for (const sighting of sightings.sort((a, b) => a.turn - b.turn))
      claim(cover, labels, sighting);
    if (options.cutAtStart) {
      const [opening = ''] = cover.bytes.slice(0, UNREADABLE_AFTER_CUT).split('\n', 1);
      cover.hide({ start: 0, end: opening.length });
      labels.withhold({ start: 0, end: opening.length });
    }
    return MaskedText.parse(
      cover.render(this.#holdsGuesses || options.isNote ? undefined : labels),
    );
  }
}

async function knownByFormat({ kind, bytes }: Reading, naming: Naming): Promise<Span[]> {
  if (kind !== 'text') return kind === 'binary' ? ownTokensIn(bytes) : [];
  return [
    ...(await tokensIn(bytes)),
    ...credentialsIn(bytes),
    ...cookiesIn(bytes),
    ...namedSecretsIn(bytes, naming),
  ];
}
