import { Module } from '@nestjs/common';
import { endIncident, openHealthIncident } from '#contracts';
import { RESYNC_MS } from '#queue';
import { CheckRuns, DownApps, EndedIncidents } from '#store';
import { DiagnosisModule } from '../diagnosis/diagnosis.module.js';
import { EnvModule } from '../env/env.module.js';
import { ExecutionModule } from '../execution/execution.module.js';
import { sweeping } from '../execution/sweep.js';
import { LogsModule } from '../logs/logs.module.js';
import { TimelineModule } from '../timeline/timeline.module.js';
import { VaultModule } from '../vault.module.js';
import { ChangesQuery } from './changes-query.js';
import { CheckCommands } from './check-commands.js';
import { CheckWorker } from './check-worker.js';
import { EscalateCommand } from './escalate-command.js';
import { IncidentCommands } from './incident-commands.js';
import { ReadingCommand } from './reading-command.js';
import { SweepCommands } from './sweep-commands.js';

const PACE = { busyMs: 1000, idleMs: RESYNC_MS };

@Module({
  imports: [DiagnosisModule, EnvModule, ExecutionModule, LogsModule, TimelineModule, VaultModule],
  providers: [
    ChangesQuery,
    CheckCommands,
    CheckRuns,
    CheckWorker,
    EscalateCommand,
    IncidentCommands,
    ReadingCommand,
    SweepCommands,
    sweeping(DownApps, openHealthIncident, { ...PACE, wokenBy: ['observations'] }),
    sweeping(EndedIncidents, endIncident, { ...PACE, wokenBy: ['observations', 'alert_sources'] }),
  ],
})
export class IncidentsModule {}
