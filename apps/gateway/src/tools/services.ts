import { Injectable } from '@nestjs/common';
import { Settings } from '#settings';
import { Apps, Checks, Incidents, Jobs, Organizations, Plans, Projects } from '#store';
import { Diagnoses } from '../diagnosis/diagnoses.js';
import { Budgets } from '../guard/budgets.js';

/** What tools read. They are plain declarations, so this is handed to them. */
@Injectable()
export class ToolServices {
  constructor(
    readonly apps: Apps,
    readonly jobs: Jobs,
    readonly plans: Plans,
    readonly projects: Projects,
    readonly organizations: Organizations,
    readonly checks: Checks,
    readonly incidents: Incidents,
    readonly budgets: Budgets,
    readonly diagnoses: Diagnoses,
    readonly settings: Settings,
  ) {}
}
