/** With no id, any row of the table may have changed. */
export type WakeupListener = (id?: string) => void;

export interface Wakeup {
  table: string;
  id?: string;
}

/** Carries wake-ups to and from the other processes on a database. */
export interface Relay {
  send(wakeup: Wakeup): void;
  /** `missed` is called whenever some may have been lost. */
  listen(heard: (wakeup: Wakeup) => void, missed: () => void): void;
}

/**
 * Tells background work that a table has changed, so that it need not keep asking. A wake-up is only
 * a hint, and is lost if its sender dies: the table is the truth, and every listener also resyncs.
 */
export class Wakeups {
  private readonly listeners = new Set<{ table: string; listener: WakeupListener }>();

  /** The embedded database has no other processes, and so needs no relay. */
  constructor(private readonly relay?: Relay) {}

  send(wakeup: Wakeup): void {
    this.deliver(wakeup);
    this.relay?.send(wakeup);
  }

  on(table: string, listener: WakeupListener): void {
    if (this.listeners.size === 0) {
      this.relay?.listen(
        (wakeup) => this.deliver(wakeup),
        () => this.listeners.forEach((each) => each.listener()),
      );
    }
    this.listeners.add({ table, listener });
  }

  private deliver({ table, id }: Wakeup): void {
    for (const each of this.listeners) if (each.table === table) each.listener(id);
  }
}
