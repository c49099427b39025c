import type { Belay } from '../support/belay.js';
import type { Child } from '../support/child.js';
import type { Replica } from '../support/shapes.js';
import { eventually } from '../support/wait.js';
import { PATIENCE_SECONDS } from './stage.js';

/** Ends and starts the services' processes, as their supervisor would. */
export class Replicas {
  private readonly ended = new Set<Child>();

  constructor(private readonly belay: Belay) {}

  /** The last words of those that have ended unasked. */
  get crashes() {
    return this.belay.processes
      .filter(({ child }) => !child.running && !this.ended.has(child))
      .map(
        ({ service, child }) =>
          `${service}, by ${child.process.signalCode ?? `exit code ${child.process.exitCode}`}: ${child.output.slice(-1000)}`,
      );
  }

  of(service: Replica['service']) {
    return this.belay.shape.replicas.filter((each) => each.service === service);
  }

  nameOf({ service, port }: Replica) {
    return `${service}:${port}`;
  }

  childOf({ port }: Replica) {
    return this.belay.processes.findLast((each) => each.port === port)!.child;
  }

  async replace(replica: Replica, signal: NodeJS.Signals) {
    const child = this.childOf(replica);
    if (child.running) this.ended.add(child);
    await child.end(signal);
    // A service does not start while PostgreSQL is away.
    const start = () =>
      this.belay.startReplica(replica).catch((error: unknown) => {
        this.ended.add(this.childOf(replica));
        throw error;
      });
    await eventually(start, PATIENCE_SECONDS);
  }
}
