import type { AppCreated, AppEvent, AppUpdated, Recorded } from '#contracts';
import { evolveBilling, trackBilling } from '../billing/evolve.js';
import { trackPaid } from '../billing/paid.js';
import { evolveDeploy } from '../deploys/evolve.js';
import { evolvePreview } from '../previews/evolve.js';
import { evolveEnv } from '../env/evolve.js';
import { evolveJob } from '../jobs/evolve.js';
import { rememberCalls } from '../jobs/repeats.js';
import { evolveWorkload } from '../kubernetes/workload.js';
import { trackRepairs } from '../repairs/evolve.js';
import { diff } from '../specs/diff.js';
import { trackExternalChanges } from '../specs/external-changes.js';
import { trackPending } from '../specs/pending.js';
import { specOf } from '../specs/spec.js';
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

/** What a job reads back from its workload was counted with that job. */
const isChange = (event: AppEvent): boolean =>
  CHANGES.includes(event.type) &&
  !(event.type === 'env.changed' && event.kind === 'import' && event.jobId);

export function evolveApp(app: App | undefined, event: Recorded<AppEvent>): App {
  if (event.type === 'app.created') return created(event);
  if (!app) throw new Error(`${event.type} came before app.created`);
  const evolved = byFeature(app, event);
  const changes = diff(specOf(app), specOf(evolved));
  const billing = trackBilling(app, evolved, event.at);
  return {
    ...evolved,
    ...trackHold(app, evolved, event),
    ...trackRepairs(evolved, event),
    recentCalls: rememberCalls(app, event),
    billing,
    paid: trackPaid(app, billing, event),
    changeCount: app.changeCount + (isChange(event) ? 1 : 0),
    pending: trackPending(evolved, event, changes),
    externalChanges: trackExternalChanges(app, event, changes),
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
    case 'job.accepted':
    case 'job.built':
    case 'job.began':
    case 'job.stepped':
    case 'job.turned-back':
    case 'job.ended':
    case 'job.witnessed':
      return evolveJob(app, event);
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
    dependsOn: [],
    createdAt: event.at,
    deleted: false,
    state: 'not_deployed',
    held: false,
    release: null,
    build: { arguments: {} },
    env: { version: 0, variables: {}, plain: [], locked: [] },
    job: null,
    pending: [],
    lastRanDown: false,
    recentCalls: [],
    changeCount: 0,
    externalChanges: [],
    preview: event.preview,
  };
}

function updated(app: App, event: AppUpdated): App {
  const {
    name = app.name,
    runtime = app.runtime,
    domains = app.domains,
    dependsOn = app.dependsOn,
  } = event;
  return { ...app, name, runtime, domains, dependsOn };
}
