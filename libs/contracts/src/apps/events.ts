import type { BillingEvent } from '../billing/events.js';
import type { DeployEvent } from '../deploys/events.js';
import type { PreviewEvent, PreviewOrigin } from '../previews/events.js';
import type { EnvEvent } from '../env/events.js';
import type { JobEvent } from '../jobs/events.js';
import type { WorkloadEvent } from '../kubernetes/events.js';
import type { RuntimeConfig } from './runtime.js';

export interface AppCreated {
  type: 'app.created';
  appId: string;
  organizationId: string;
  projectId: string;
  environmentId: string;
  name: string;
  runtime: RuntimeConfig;
  preview?: PreviewOrigin;
}

export interface AppUpdated {
  type: 'app.updated';
  name?: string;
  runtime?: RuntimeConfig;
  domains?: string[];
  /** The ids of the apps that a person says it needs. */
  dependsOn?: string[];
}

export interface AppDeleted {
  type: 'app.deleted';
}

/** An app's stream also holds its jobs and its env changes, so one lock settles all three. */
export type AppEvent =
  | AppCreated
  | AppUpdated
  | AppDeleted
  | JobEvent
  | EnvEvent
  | WorkloadEvent
  | DeployEvent
  | PreviewEvent
  | BillingEvent;
