import assert from 'node:assert/strict';
import sql from 'sql-template-tag';
import {
  type DomainEvent,
  KubernetesRuntime,
  type WorkloadFacts,
  WorkloadSettings,
} from '#contracts';
import {
  AdoptionRules,
  APPS,
  type Database,
  EventStore,
  newId,
  OrganizationRow,
  Outbox,
  type Owned,
  PLANS,
  Stream,
  type StreamKind,
} from '#store';
import { addAlertSource, resolved } from '../support/alerts.js';
import { type Belay, NO_BUDGETS, OWNER, pairs } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { Repository } from '../support/repository.js';
import { eventually } from '../support/wait.js';
import { DUMP_SECRET } from './dumps.js';

/** Those of `PLAYED` that the last release can play too. */
export const RELEASED_SCENES: ((belay: Belay) => Promise<void>)[] = [
  lifeOfAnApp,
  lifeOfAConnection,
  lifeOfAPreview,
  lifeOfPlans,
  lifeOfABill,
  lifeOfAnIncident,
  aModel,
];

/** Played against a running Belay, in this order. Each leaves no process running. */
export const PLAYED = [...RELEASED_SCENES, lifeOfAnAlert];

/** Written straight to the event store, where the real thing would need more than Node. */
export const APPENDED: ((belay: Belay, database: Database) => Promise<void>)[] = [
  lifeOfAWorkload,
  aReminder,
];

/** Names no path of the machine that makes the dump. */
const RUNTIME = {
  kind: 'process',
  command: ['sh', '-c', '[ -z "$CRASH" ] && exec sleep 3600'],
  settleSeconds: 0,
};

async function addApp(
  { owner, environment }: Belay,
  name: string,
  more = {},
): Promise<{ id: string }> {
  const runtime = { ...RUNTIME, ...more };
  return owner.post('/apps', { environmentId: environment.id, name, runtime });
}

const until = ({ owner }: Belay, path: string, holds: (body: Json) => unknown) =>
  eventually(async () => assert(holds(await owner.get(path)), `${path} never got there`));

async function lifeOfAnApp(belay: Belay) {
  const { owner } = belay;
  const app = await addApp(belay, 'web');
  const path = `/apps/${app.id}`;
  await owner.patch(path, { domains: ['shop.example.com'] });
  await owner.patch(`${path}/env`, { set: pairs({ TOKEN: DUMP_SECRET }) });
  await owner.patch(`${path}/env/TOKEN`, { locked: true });
  await belay.act(app, 'deploy');
  await owner.ended(await owner.patch(`${path}/env`, { set: pairs({ CRASH: 'yes' }) }));
  await belay.act(app, 'stop', { hold: true });

  await owner.ended(await owner.delete(`/apps/${(await addApp(belay, 'deleted')).id}`));
}

async function lifeOfAConnection(belay: Belay) {
  const app = await addApp(belay, 'worker');
  const agent = await belay.connect({ limits: { ...NO_BUDGETS, changesPerHour: 1 } });
  const path = `/connections/${agent.id}`;
  for (const TRY of ['first', 'second'])
    await agent.call('set_env_vars', { app: app.id, set: pairs({ TRY }) });
  await belay.owner.post(`${path}/lift-freeze`, { password: OWNER.password });
  await belay.owner.patch(path, { role: 'reader' });
  for (const step of ['suspend', 'resume', 'revoke']) await belay.owner.post(`${path}/${step}`);
}

async function lifeOfAPreview(belay: Belay) {
  const { owner } = belay;
  const credentials = 'git:a-made-up-password';
  const repository = `http://${credentials}@${await new Repository(belay).serve(credentials)}`;
  const app = await addApp(belay, 'built', { repository });
  const path = `/apps/${app.id}`;
  await owner.patch(`${path}/build`, { set: pairs({ REGISTRY_TOKEN: DUMP_SECRET }) });
  await belay.act(app, 'deploy', { version: 'v1' });
  await owner.patch(`${path}/preview-settings`, { enabled: true, set: pairs({ MODE: 'preview' }) });

  const created = await owner.post(`${path}/previews`, { version: 'main' });
  await owner.ended(created);
  await owner.post(`/previews/${created.preview.id}/extend`, { hours: 1 });
  await owner.ended(await owner.delete(`/previews/${created.preview.id}`));
  await belay.act(app, 'stop');
}

/** The last stays open, with its value sealed. */
async function lifeOfPlans(belay: Belay) {
  const { owner, environment } = belay;
  const [app, reader] = [await addApp(belay, 'planned'), await belay.connect({ role: 'reader' })];
  const propose = async (TOKEN: string) => {
    const steps = [{ app: app.id, action: 'env', set: pairs({ TOKEN }) }];
    const { plan } = await reader.call('request_plan', { environment: environment.id, steps });
    return `/plans/${plan.id}`;
  };
  await propose('replaced');
  await owner.post(`${await propose('dismissed')}/dismiss`);
  const applied = await propose('applied');
  await owner.post(`${applied}/apply`);
  await until(belay, applied, ({ status }) => status === 'applied');
  await propose(DUMP_SECRET);
}

async function lifeOfABill(belay: Belay) {
  const { owner } = belay;
  const app = await addApp(belay, 'billed');
  const path = `/apps/${app.id}`;
  await belay.act(app, 'deploy');
  await owner.post('/wallet/top-ups', { amount: 5000, currency: 'EUR', reference: 'payment-1' });
  const terms = { plan: 'Pro', monthlyPrice: 1900, currency: 'EUR', periodEnd: new Date() };
  await owner.patch(path, { billing: terms });
  await until(belay, '/wallet', ({ balances }) => balances[0].amount === 3100);
  await owner.patch(path, { billing: { periodEnd: new Date(), autoRenew: false } });
  await until(belay, path, ({ state, job }) => state === 'expired' && job.endedAt);
}

/** The app ends stopped, so that no Belay that opens the dump runs its check. */
async function lifeOfAnIncident(belay: Belay) {
  const { owner, url } = belay;
  const app = await addApp(belay, 'checked');
  await belay.act(app, 'deploy');
  const header = { name: 'X-Token', value: DUMP_SECRET };
  const check = await owner.post(`/apps/${app.id}/checks`, {
    kind: 'uptime',
    name: 'Home',
    url: `${url}/api/v1/missing`,
    header,
    intervalSeconds: 1,
    failuresToOpen: 1,
  });
  await until(belay, '/incidents', ({ items }) => items.length > 0);
  await owner.patch(`/checks/${check.id}`, { url: `${url}/healthz`, header });
  await until(belay, '/incidents', ({ items }) => items[0].status === 'resolved');
  await belay.act(app, 'stop');
}

/** The incident ends closed, and the unmatched alert is left out: a day later both would read differently. */
async function lifeOfAnAlert(belay: Belay) {
  const { owner, environment } = belay;
  const [app, source, agent] = [
    await addApp(belay, 'alerted'),
    await addAlertSource(belay),
    await belay.connect(),
  ];
  await owner.patch(`/environments/${environment.id}`, { healthIncidents: true, openPlans: 10 });
  await owner.put(`/environments/${environment.id}/metrics`, {
    url: 'http://prometheus.invalid',
    header: { name: 'X-Token', value: DUMP_SECRET },
    queries: [{ name: 'up', query: 'up{job="$app"}' }],
  });
  // It subscribes to nothing, so that no Belay that opens the dump sends it anything.
  await owner.post('/channels', {
    kind: 'pagerduty',
    name: 'On call',
    routingKey: 'a'.repeat(32),
    url: 'http://pagerduty.invalid',
    events: [],
  });

  const { alert, incident } = await source.fire(app, {}, { summary: 'Requests fail' });
  await agent.call('escalate', { app: app.id, summary: 'I cannot mend this.' });
  await owner.post(`/incidents/${incident.id}/acknowledge`);
  await owner.post(`/incidents/${incident.id}/answer`, { text: 'Leave it to me.' });
  await source.send(resolved(alert));
  await owner.post('/agents/pause');
}

async function aReminder(_belay: Belay, database: Database) {
  const store = new EventStore(database, new Outbox(database));
  await database.transaction(async () => {
    const [open] = await database.rows<Owned>(
      sql`SELECT id, organization_id AS "organizationId" FROM plans WHERE status = 'open'`,
    );
    const stream = (await store.lock(PLANS, open!.organizationId, open!.id))!;
    stream.append({
      type: 'plan.reminded',
      actor: { type: 'system' },
      at: new Date().toISOString(),
    });
    await store.append([stream], newId('call'));
    // A message that waits would be sent by whoever opens the dump, and change its answers.
    await database.run(sql`DELETE FROM outbox`);
    await database.run(sql`DELETE FROM deliveries WHERE status = 'pending'`);
  });
}

async function aModel({ owner }: Belay) {
  await owner.post('/models', {
    name: 'fast',
    baseUrl: 'https://models.example.com/v1',
    apiKey: DUMP_SECRET,
  });
}

async function lifeOfAWorkload({ project, environment }: Belay, database: Database) {
  const { id: organizationId } = await database
    .table(OrganizationRow)
    .findOneByOrFail({ isFirst: true });
  const place = { organizationId, projectId: project.id, environmentId: environment.id };
  const runtime = KubernetesRuntime.parse({
    kind: 'kubernetes',
    cluster: 'production',
    namespace: 'shop',
    workload: 'deployment/api',
    container: 'app',
  });
  const facts: WorkloadFacts = {
    uid: '6f1c1a52-0c2f-4a0e-9d53-0b6c4f3f7a10',
    image: 'registry.example.com/api:1',
    template: 'template',
    paused: false,
    onDelete: false,
    helm: true,
    owners: { replicas: { type: 'keda', name: 'api' }, env: {} },
    supplied: { DATABASE_URL: 'Secret db' },
    configured: {},
  };
  const release = { version: '1', artifact: facts.image };
  const summary = 'Changed outside Belay.';
  await append(database, APPS, [
    { type: 'app.created', appId: newId('app'), ...place, name: 'api', runtime },
    { type: 'workload.seen', facts, state: 'running' },
    { type: 'job.witnessed', jobId: newId('job'), kind: 'deploy', summary, release, changes: [] },
    { type: 'workload.lost' },
  ]);
  await new AdoptionRules(database).save({
    id: newId('rule'),
    organizationId,
    environmentId: environment.id,
    cluster: 'production',
    namespace: 'shop',
    selector: 'tier=web',
    runtime: WorkloadSettings.parse({ bounds: { maxReplicas: 4 } }),
    exceptions: ['cronjob/report'],
    version: 1,
    status: {
      adopted: 0,
      waiting: 0,
      leftOut: [],
      problems: ['Belay has no credentials for the cluster "production".'],
    },
    createdAt: new Date(),
  });
}

/** A new stream, with its views. */
function append<State extends Owned, Event extends DomainEvent>(
  database: Database,
  kind: StreamKind<State, Event>,
  events: NoInfer<Event>[],
) {
  const stream = new Stream(kind);
  for (const event of events)
    stream.append({ ...event, actor: { type: 'external' }, at: new Date().toISOString() });
  const store = new EventStore(database, new Outbox(database));
  return database.transaction(() => store.append([stream], newId('call')));
}
