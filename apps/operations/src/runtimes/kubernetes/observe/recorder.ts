import { Injectable } from '@nestjs/common';
import type { Actor, AppEvent, VariableChanges } from '#contracts';
import type { App, ObservedWorkload } from '#domain';
import { newId } from '#store';
import { EnvValues } from '../../../env/env-values.js';
import type { AppStream, Execution } from '../../../execution/execution.js';
import type { WorkloadReading } from './workload-reader.js';

/** Puts a reading into an app's stream: references in the events, and the values sealed beside them. */
@Injectable()
export class Recorder {
  constructor(private readonly values: EnvValues) {}

  async record(
    execution: Execution,
    stream: AppStream,
    reading: WorkloadReading,
    decide: (observed: ObservedWorkload) => AppEvent[],
    actor: Actor = { type: 'external' },
  ): Promise<void> {
    const { facts, state } = reading;
    const events = decide({ facts, state, variables: await this.changesIn(stream.state, reading) });
    execution.append(stream, events, actor);

    const imported = events
      .flatMap((event) => (event.type === 'env.changed' ? Object.entries(event.after) : []))
      .flatMap(([name, variable]) => {
        const value = reading.variables.get(name)?.value;
        return variable && value !== undefined ? [{ ...variable, name, value }] : [];
      });
    const app = stream.state;
    execution.write(async () => {
      // What comes back from one of Belay's own Secrets may have been an agent's guess.
      await this.values.store(
        app,
        imported.filter(({ inline }) => inline),
        false,
      );
      await this.values.store(
        app,
        imported.filter(({ inline }) => !inline),
        true,
      );
    });
  }

  private async changesIn(app: App, { variables }: WorkloadReading): Promise<VariableChanges> {
    const recorded = new Map(Object.entries(await this.values.open(app, app.env.variables)));
    const removed = [...recorded.keys()].filter((name) => !variables.has(name));
    const set = [...variables].flatMap(([name, { value, inline }]) => {
      const same = recorded.get(name) === value && app.env.variables[name]?.inline === inline;
      if (value === undefined || same) return [];
      return [[name, { valueId: newId('val'), bytes: Buffer.byteLength(value), inline }] as const];
    });
    return {
      ...Object.fromEntries(removed.map((name) => [name, null])),
      ...Object.fromEntries(set),
    };
  }
}
