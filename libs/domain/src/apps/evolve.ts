import type { AppCreated, AppEvent, AppUpdated, Recorded, RuntimeConfig } from '#contracts';
import { evolveBilling, trackBilling } from '../billing/evolve.js';
import { evolveDeploy } from '../deploys/evolve.js';
import { trackDrift } from '../kubernetes/drift.js';
import { evolvePreview } from '../previews/evolve.js';
import { evolveEnv } from '../env/evolve.js';
import { evolveJob } from '../jobs/evolve.js';
import { rememberCalls } from '../jobs/repeats.js';
import { evolveWorkload, trackUnsettled } from '../kubernetes/workload.js';
import type { App } from './app.js';
import { trackHold } from './hold.js';

const CHANGES: AppEvent['type'][] = [
  'app.updated',
  'build.configured',
  'env.changed',
  'env.marked',
  'job.accepted',
  'job.turned-back',
  'job.witnessed',
];

export function evolveApp(app: App | undefined, event: Recorded<AppEvent>): App {
  if (event.type === 'app.created') return created(event);
  if (!app) throw new Error(`${event.type} came before app.created`);
  const evolved = byFeature(app, event);
  return {
    ...evolved,
    ...trackHold(app, evolved, event),
    recentCalls: rememberCalls(app, event),
    billing: trackBilling(app, evolved, event.at),
    changeCount: app.changeCount + (CHANGES.includes(event.type) ? 1 : 0),
    drift: trackDrift(app, evolved, event),
  };
}

function byFeature(app: App, event: Recorded<Exclude<AppEvent, AppCreated>>): App {
  switch (event.type) {
    case 'app.updated':
      return updated(app, event);
    case 'app.deleted':
      return { ...app, deleted: true };
    case 'billing.configured':
    case 'billing.renewed':
    case 'billing.lapsed':
      return evolveBilling(app, event);
    case 'env.changed':
    case 'env.marked':
      return evolveEnv(app, event);
    case 'release.changed':
    case 'build.configured':
      return evolveDeploy(app, event);
    case 'previews.configured':
    case 'preview.created':
    case 'preview.extended':
      return evolvePreview(app, event);
    case 'workload.seen':
    case 'workload.lost':
      return evolveWorkload(app, event);
    default:
      return trackUnsettled(evolveJob(app, event), event);
  }
}

function created(event: Recorded<AppCreated>): App {
  const { appId: id, organizationId, projectId, environmentId, name, runtime } = event;
  return {
    id,
    organizationId,
    projectId,
    environmentId,
    name,
    runtime,
    domains: [],
    createdAt: event.at,
    deleted: false,
    state: 'not_deployed',
    held: false,
    release: null,
    build: { arguments: {} },
    env: { version: 0, variables: {}, plain: [], locked: [] },
    job: null,
    lastRan: { variables: {} },
    lastRanDown: false,
    recentCalls: [],
    changeCount: 0,
    unsettled: { variables: [], release: false },
    preview: event.preview,
  };
}

function updated(app: App, event: AppUpdated): App {
  const { name = app.name, runtime = app.runtime, domains = app.domains } = event;
  const { runtime: ran = app.runtime } = app.lastRan;
  const lastRan = { ...app.lastRan, runtime: runsAlike(ran, runtime) ? undefined : ran };
  return { ...app, name, runtime, domains, lastRan };
}

/** The safe switch's own settings change nothing about what runs, and a workload has only such. */
function runsAlike(one: RuntimeConfig, other: RuntimeConfig): boolean {
  if (one.kind === 'kubernetes') return true;
  const whatRuns = (config: RuntimeConfig): string =>
    JSON.stringify({ ...config, settleSeconds: 0, deadlineSeconds: 0 }, Object.keys(config).sort());
  return whatRuns(one) === whatRuns(other);
}
