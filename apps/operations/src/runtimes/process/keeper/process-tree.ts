import { type Identity, type LiveProcess, liveProcesses, signal } from './identity.js';
import { hasMark } from './mark.js';

/** A process and all that it has started, also what has left its process group. */
export class ProcessTree {
  /** Remembered, because nothing leads to an unmarked process once its parent has ended. */
  private known: Identity[];

  constructor(
    root: Identity | undefined,
    private readonly mark?: number,
  ) {
    this.known = root ? [root] : [];
  }

  /** Whether a daemon is found too, which has no parent in the tree any more. */
  get isComplete(): boolean {
    return this.isMarked(process.pid);
  }

  members(): LiveProcess[] {
    const all = liveProcesses().filter(({ pid }) => pid !== process.pid);
    const isKnown = ({ pid, born }: Identity): boolean =>
      this.known.some((each) => each.pid === pid && each.born === born);
    const members = new Set(all.filter((each) => isKnown(each) || this.isMarked(each.pid)));
    // The loop also visits what it adds.
    for (const { pid } of members) {
      for (const each of all) if (each.parent === pid || each.group === pid) members.add(each);
    }
    this.known = [...members];
    return [...members];
  }

  /** @returns whether any was left that could be reached */
  signal(name: NodeJS.Signals | 0): boolean {
    // By group, which also reaches a child that is born this very moment. The root began a
    // session of its own, so no group of the tree holds a stranger.
    const groups = new Set(this.members().map(({ group }) => group));
    return [...groups].filter((group) => group > 1 && signal(-group, name)).length > 0;
  }

  private isMarked(pid: number): boolean {
    return this.mark !== undefined && hasMark(pid, this.mark);
  }
}
