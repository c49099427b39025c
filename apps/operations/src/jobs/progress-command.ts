import { Injectable } from '@nestjs/common';
import { type InputOf, Refusal, reportJobProgress } from '#contracts';
import { decideProgress } from '#domain';
import { JobLeases, Leftovers } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';
import { KeptLogs } from '../logs/kept-logs.js';

@Injectable()
export class ProgressCommand {
  constructor(
    private readonly leftovers: Leftovers,
    private readonly leases: JobLeases,
    private readonly keptLogs: KeptLogs,
  ) {}

  @Command(reportJobProgress)
  async report(
    input: InputOf<typeof reportJobProgress>,
    execution: Execution,
  ): Answer<typeof reportJobProgress> {
    const { revision: applyId, fence, progress, logs } = input;
    const locked = await execution.lockApp(input.app);
    if (locked instanceof Refusal) return locked;
    const { stream } = locked;
    if (!(await this.leases.isCurrent(stream.state.id, fence))) {
      return new Refusal('wrong-state', 'The lease has passed to another worker.');
    }

    const events = decideProgress(stream.state, applyId, progress);
    execution.append(stream, events);
    const { id, organizationId, job, deleted } = stream.state;
    if (logs !== undefined && job && events.length > 0) {
      execution.write(() => this.keptLogs.keep({ organizationId, appId: id, jobId: job.id }, logs));
    }
    if (deleted) execution.write(() => this.leftovers.remove(id));
    return {};
  }
}
