import { Injectable } from '@nestjs/common';
import { type AppEvent, type InputOf, Refusal, observeWorkload } from '#contracts';
import {
  type App,
  decideCatchUp,
  decideObservation,
  decideRepaired,
  type ObservedWorkload,
  placementOf,
  type Scope,
} from '#domain';
import { Apps, newId } from '#store';
import { type Prepared, PreparedCommand } from '../../../execution/handlers.js';
import { Clusters } from '../cluster/clusters.js';
import { treeIn } from '../workload/tree.js';
import { containerOf, readWorkload, templateOf } from '../workload/workload.js';
import { Recorder } from './recorder.js';
import { type WorkloadReading, WorkloadReader } from './workload-reader.js';

@Injectable()
export class ObserveCommand {
  constructor(
    private readonly apps: Apps,
    private readonly clusters: Clusters,
    private readonly reader: WorkloadReader,
    private readonly recorder: Recorder,
  ) {}

  @PreparedCommand(observeWorkload)
  async observe(
    input: InputOf<typeof observeWorkload>,
    scope: Scope,
  ): Prepared<typeof observeWorkload> {
    const found = await this.apps.find(scope, input.app);
    if (found instanceof Refusal) return found;
    const reading = await this.read(found.app);

    return async (execution) => {
      const locked = await execution.lockApp(input.app);
      if (locked instanceof Refusal) return locked;
      const { stream } = locked;
      const app = stream.state;
      // Or Belay's own change would be taken for somebody else's going back on it.
      if (app.job?.id !== found.app.job?.id || app.job?.status !== found.app.job?.status) {
        return new Refusal('busy', 'A job has run since the workload was read.');
      }

      const { byJob } = input;
      if (byJob !== undefined) {
        const decide = (seen: ObservedWorkload): AppEvent[] => decideRepaired(app, seen, byJob);
        if (reading) await this.recorder.record(execution, stream, reading, decide, app.job?.actor);
        return {};
      }

      const jobId = newId('job');
      if (reading) {
        await this.recorder.record(execution, stream, reading, (seen) =>
          decideObservation(app, seen, jobId),
        );
      } else {
        execution.append(stream, decideObservation(app, undefined, jobId), { type: 'external' });
      }
      execution.append(stream, decideCatchUp(app, stream.state, newId('job')));
      return {};
    };
  }

  /** The workload is read after the app, and not from a watch, which may be behind the last job. */
  private async read(app: App): Promise<WorkloadReading | undefined> {
    const place = placementOf(app);
    const contents = await this.clusters.cache(place).current(place.workload);
    const workload = await readWorkload(this.clusters.api(place), place.workload);
    const container = workload && containerOf(templateOf(workload), place.container);
    if (!container) return undefined;
    const pods = treeIn(contents, place.workload)?.pods ?? [];
    return this.reader.read(app, {
      workload,
      container,
      pods,
      contents,
    });
  }
}
