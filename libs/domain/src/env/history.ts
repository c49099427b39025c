import type { Actor, EnvChanged, EnvChangeStatus, VariableChanges } from '#contracts';

/** One of an app's env changes, as much of it as says what still holds. */
export interface PastEnvChange extends Pick<
  EnvChanged,
  'envVersion' | 'kind' | 'before' | 'undoesByName'
> {
  undoes?: number | null;
  /** For an undo or a reversal: what it has put back. */
  restored?: VariableChanges;
  actor: Actor;
}

/**
 * What has become of one name in one change. A value that is `replaced` comes back if the later change is undone.
 * An undo or a reversal is `spent` when the change that it went back to has been taken back as well.
 */
export type Fate = Exclude<EnvChangeStatus, 'partly-current'> | 'spent';

const goesBack = ({ kind }: PastEnvChange): boolean => kind === 'undo' || kind === 'reversal';

/**
 * What still holds of an app's env changes. An undo or a reversal takes back the changes before it, unless it is
 * itself taken back, so each name's changes are read from the newest to the oldest.
 */
export class EnvHistory {
  /** By name, and then from the newest change to the oldest. */
  private readonly fates = new Map<string, Map<PastEnvChange, Fate>>();

  /** @param changes all from some version on, oldest first */
  constructor(private readonly changes: PastEnvChange[]) {
    const byName = new Map<string, PastEnvChange[]>();
    for (const change of changes) {
      for (const name of Object.keys(change.before)) {
        const touches = byName.get(name) ?? [];
        touches.push(change);
        byName.set(name, touches);
      }
    }
    for (const [name, touches] of byName) this.fates.set(name, fatesOf(name, touches));
  }

  get names(): string[] {
    return [...this.fates.keys()].sort();
  }

  find(envVersion: number): PastEnvChange | undefined {
    return this.changes.find((change) => change.envVersion === envVersion);
  }

  fateOf(change: PastEnvChange, name: string): Fate | undefined {
    return this.fates.get(name)?.get(change);
  }

  statusOf(change: PastEnvChange): EnvChangeStatus {
    const fates = Object.keys(change.before).map((name) => this.fateOf(change, name));
    if (fates.every((fate) => fate === 'current')) return 'current';
    if (fates.includes('current')) return 'partly-current';
    return fates.find((fate) => fate === 'undone' || fate === 'reverted') ?? 'replaced';
  }

  /** The changes that gave the name a value of their own and are not taken back, newest first. */
  standing(name: string): PastEnvChange[] {
    return [...(this.fates.get(name) ?? [])]
      .filter(([change, fate]) => !goesBack(change) && ['current', 'replaced'].includes(fate))
      .map(([change]) => change);
  }
}

/** A run of changes, from this version on, that a later one has taken back. */
interface TakenBack {
  from: number;
  fate: Fate;
}

function fatesOf(name: string, touches: PastEnvChange[]): Map<PastEnvChange, Fate> {
  const fates = new Map<PastEnvChange, Fate>();
  // The runs that the change in hand lies within, the innermost last.
  let runs: TakenBack[] = [];
  let standing: Fate = 'current';
  for (const change of touches.toReversed()) {
    runs = runs.filter(({ from }) => from <= change.envVersion);
    const run = runs.at(-1);
    const from = goesBack(change) ? firstTakenBack(name, change, touches) : undefined;
    if (from !== undefined && from >= (run?.from ?? 0)) {
      fates.set(change, run ? 'spent' : standing);
      runs.push({ from, fate: change.kind === 'undo' ? 'undone' : 'reverted' });
    } else {
      fates.set(change, run?.fate ?? standing);
      if (!run) standing = 'replaced';
    }
  }
  return fates;
}

/** A reversal and an undo of drift name no version: they go back to where the name last had that value. */
function firstTakenBack(name: string, back: PastEnvChange, touches: PastEnvChange[]): number {
  const named = back.undoesByName?.[name]?.[0] ?? back.undoes;
  if (named) return named;
  const valueId = back.restored?.[name]?.valueId;
  const first = touches.findLast(
    ({ envVersion, before }) => envVersion < back.envVersion && before[name]?.valueId === valueId,
  );
  // Or else it is older than any of these.
  return first?.envVersion ?? 0;
}

/** The versions that an undo of all that an agent did takes back. */
export const versionsIn = (undoesByName: Record<string, number[]>): number[] =>
  [...new Set(Object.values(undoesByName).flat())].sort((one, other) => one - other);
