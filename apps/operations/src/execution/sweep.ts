import type { OnApplicationBootstrap, OnModuleDestroy, Provider, Type } from '@nestjs/common';
import type { z } from 'zod';
import type { Operation } from '#contracts';
import { Loop, type Pace } from '#queue';
import { Database, type Due, isDue } from '#store';
import { Log } from '#telemetry';
import { Executor } from './executor.js';

type ById = Operation<z.ZodType<{ id: string }, { id: string }>>;

interface Source {
  due(): Promise<Due[]>;
}

interface Timing extends Pace {
  /** A change to one of these tables may make something due. */
  wokenBy: string[];
}

class Sweep extends Loop implements OnApplicationBootstrap, OnModuleDestroy {
  onApplicationBootstrap(): void {
    this.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.stop();
  }
}

/**
 * Sends a command for each thing that is due, again and again. Every replica does, so the command
 * must check under its lock that the thing still is. What falls due while Belay is down is not lost.
 */
export const sweeping = (source: Type<Source>, command: ById, timing: Timing): Provider => ({
  provide: Symbol(command.name),
  inject: [source, Executor, Database, Log],
  useFactory(things: Source, executor: Executor, { wakeups }: Database, log: Log): Sweep {
    const failed = (error: unknown, id?: string): void =>
      log.error('A sweep failed', error, { operation: command.name, id });
    const pass = async (): Promise<number> => {
      const all = await things.due();
      const due = all.filter(isDue);
      for (const { id, organizationId } of due) {
        await executor
          .asSystem(organizationId, command, { id })
          .catch((error) => failed(error, id));
      }
      // There may be more than one pass takes, or a command may have failed.
      if (due.length > 0) return timing.busyMs;
      return Math.min(timing.idleMs, ...all.map(({ inMs = 0 }) => inMs));
    };
    const sweep = new Sweep(timing, pass, failed);
    for (const table of timing.wokenBy) wakeups.on(table, () => sweep.wake());
    return sweep;
  },
});
