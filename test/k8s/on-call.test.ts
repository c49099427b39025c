// The whole story, set up by the commands of docs/guides/on-call.md. Needs `prometheus` and `prometheus-alertmanager` on the PATH.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import type { Agent } from '../support/agent.js';
import { addAlertSource, firing } from '../support/alerts.js';
import { Belay, OWNER } from '../support/belay.js';
import type { Child } from '../support/child.js';
import { Guide } from '../support/guide.js';
import type { Json } from '../support/json.js';
import { freePort } from '../support/ports.js';
import {
  PROMETHEUS_READY,
  scraping,
  startAlertmanager,
  startPrometheus,
} from '../support/prometheus.js';
import { ROUTING_KEY, usePagerDuty } from '../support/stand-ins.js';
import { eventually } from '../support/wait.js';
import { addNamespace, BELAY_KUBECONFIG, kubectl, setUpCluster } from './support/cluster.js';
import { INSTALLERS } from './support/installers.js';
import { manifestOf } from './support/manifests.js';

const pagerDuty = usePagerDuty();
const belay = new Belay();
const children: Child[] = [];
let guide: Guide;
let namespace: string;
let address: string;
let agent: Agent;
let after: string | undefined;

/** The guide's rates look back two minutes, and so long a test need not wait. */
const quickly = (block: string) => block.replaceAll('[2m]', '[5s]');

function helmUpgrade(env: Record<string, string>) {
  const spec = { selector: { app: 'web' }, ports: [{ port: 80, targetPort: 8080 }] };
  const service = { apiVersion: 'v1', kind: 'Service', metadata: { name: 'web' }, spec };
  const neighbour = manifestOf(namespace, 'web-api', { idle: true });
  return INSTALLERS['Helm 4'](namespace, 'shop').apply([
    manifestOf(namespace, 'web', { env }),
    service,
    neighbour,
  ]);
}

async function keep(child: Child, ready: RegExp) {
  children.push(child);
  await child.says(ready, 150);
}

/** As the guide's prompt says. */
async function standBy(): Promise<Json> {
  const answer = await agent.call('list_incidents', { after, waitSeconds: 25 });
  ({ after } = answer);
  return answer.items[0] ?? standBy();
}

const closed = (id: string) =>
  eventually(async () => {
    const { incident } = await agent.call('get_incident', { id, waitSeconds: 25 });
    expect(incident).toMatchObject({ status: 'resolved', resolution: 'recovered' });
    return incident;
  }, 120);

const storyOf = async (id: string): Promise<string[]> =>
  (await belay.owner.get(`/incidents/${id}/timeline`)).items.map(({ text }: Json) =>
    text.replace(/"Claude Code" \(.*?\)/, 'Agent'),
  );

beforeAll(async () => {
  await setUpCluster();
  namespace = await addNamespace();
  await helmUpgrade({});
  await kubectl('--namespace', namespace, 'rollout', 'status', 'deployment/web');
  address = await kubectl(
    '--namespace',
    namespace,
    'get',
    'service/web',
    '--output=jsonpath={.spec.clusterIP}',
  );

  await belay.prepare({ KUBECONFIG: BELAY_KUBECONFIG }, { server: null, migrated: false });
  guide = new Guide('docs/guides/on-call.md', join(belay.folder, 'guide'));
  const ports = {
    BELAY_PORT: new URL(belay.url).port,
    BELAY_METRICS_PORT: String(await freePort()),
  };
  const up = guide.start(guide.take('belay up').commands, { ...belay.env, ...ports });
  await keep(up, /Belay is running/);
  await belay.signIn();

  const [prometheus, alertmanager] = [
    `http://127.0.0.1:${await freePort()}`,
    `127.0.0.1:${await freePort()}`,
  ];
  Object.assign(guide.env, {
    BELAY_URL: belay.url,
    BELAY_TOKEN: (await belay.owner.post('/personal-keys')).key,
    NAMESPACE: namespace,
    PROMETHEUS: prometheus,
    PAGERDUTY_ROUTING_KEY: ROUTING_KEY,
    PAGERDUTY_URL: pagerDuty.url,
  });
  await guide.run('belay import');
  await guide.run('rules.yml', quickly);
  await guide.run('alertmanager.yml');
  await guide.run('add-pagerduty', quickly);

  await keep(startAlertmanager(guide.folder, alertmanager), /Listening on/);
  const config = {
    ...scraping(`${address}:80`, { namespace, service: 'web' }),
    rule_files: [join(guide.folder, 'rules.yml')],
    alerting: { alertmanagers: [{ static_configs: [{ targets: [alertmanager] }] }] },
  };
  await keep(startPrometheus(belay.folder, prometheus, config), PROMETHEUS_READY);

  belay.project = (await belay.owner.get('/projects')).items[0];
  agent = await belay.connect({ role: 'responder', limits: undefined });
  await eventually(async () =>
    expect((await agent.call('describe_app', { app: 'web' })).spec.good).toBe(true),
  );
}, 300_000);

afterAll(async () => {
  await Promise.all(children.map((child) => child.end('SIGKILL')));
  await belay.close();
  await kubectl('--namespace', namespace, 'delete', 'deployments', '--all', '--wait=false');
});

test('a bad upgrade fires an alert, a waiting agent restores the app, and the page tells it in order', async () => {
  const woken = standBy();
  await helmUpgrade({ FAILING: 'yes' });
  const { id, ...opened } = await woken;
  expect(opened).toMatchObject({
    source: 'alert',
    appPath: 'shop/production/web',
    alert: { name: 'HighErrorRate', summary: 'Over 5% of the requests to web fail' },
  });

  const { incident } = await agent.call('get_incident', { id });
  expect(incident.suspects).toMatchObject([{ via: 'helm', release: { revision: 2 } }]);
  const { series } = await agent.call('get_app_metrics', { app: 'web', since: '1m' });
  expect(series.at(-1).values.at(-1)).toBeGreaterThan(0);
  const { next } = await agent.call('diagnose_app', { app: 'web' });
  expect(next).toMatchObject({
    tool: 'restore_app',
    arguments: { before: incident.suspects[0].id },
  });
  const job = await agent.ended(
    await agent.call(next.tool, { ...next.arguments, note: 'The errors began with revision 2' }),
  );
  expect(job.status).toBe('succeeded');
  expect((await closed(id)).tried).toMatchObject([{ id: job.id }]);

  const story = await storyOf(id);
  expect(story.slice(0, 8)).toEqual([
    'The app was changed outside Belay, by Helm, to revision 2 of the release shop.',
    'An alert from Alertmanager began to fire.',
    'Belay opened the incident.',
    ...['list_incidents', 'get_incident', 'get_app_metrics', 'diagnose_app'].map(
      (tool) => `Agent called ${tool}.`,
    ),
    'Agent began the restore.',
  ]);
  // The alert may resolve while the job still watches its pods.
  expect(story.slice(8)).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^The restore succeeded\./),
      'The incident was closed: the alert has resolved.',
    ]),
  );

  expect(await guide.run('review.md')).toMatch(
    /recovered +HighErrorRate[^]*\(suspect\)[^]*errors-per-second/,
  );
  expect(readFileSync(join(guide.folder, 'review.md'), 'utf8')).toMatch(
    /^# Incident in shop\/production\/web: `HighErrorRate`[^]*FAILING[^]*The agent's own words:[^]*The errors began with revision 2/,
  );
  expect(pagerDuty.taken).toEqual([]);
}, 300_000);

test('in an outage that no change explains the agent escalates, a person is paged once and answers, and the agent reads that', async () => {
  const woken = standBy();
  await fetch(`http://${address}/fail`);
  const { id } = await woken;
  const { next } = await agent.call('diagnose_app', { app: 'web' });
  expect(next.tool).toBe('escalate');
  for (const paged of [true, false])
    expect(await agent.call(next.tool, next.arguments)).toMatchObject({ paged, incident: { id } });
  await eventually(() =>
    expect(pagerDuty.pages('shop/production/web')).toMatchObject([{ resolved: false }]),
  );

  const waiting = agent.call('get_incident', { id, waitSeconds: 25 });
  await guide.run('incident answer');
  expect((await waiting).incident.answer.text).toBe(
    'The database is failing over. Change nothing.',
  );

  await fetch(`http://${address}/recover`);
  await eventually(() => expect(pagerDuty.pages()).toMatchObject([{ resolved: true }]), 120);
  expect([pagerDuty.taken.length, pagerDuty.complaints]).toEqual([2, []]);
  expect((await storyOf(id)).filter((text) => !/called|changed/.test(text))).toEqual([
    'An alert from Alertmanager began to fire.',
    'Belay opened the incident.',
    'Agent escalated the incident. People were paged.',
    'Agent escalated the incident. Nobody was paged for this.',
    `${OWNER.email} acknowledged the incident.`,
    `${OWNER.email} answered the incident.`,
    'The incident was closed: the alert has resolved.',
  ]);

  expect(await guide.run('agents pause')).toContain('All agents are paused');
  expect((await agent.call('restart_app', { app: 'web' })).reason).toBe('agents-paused');
  expect(guide.blocks).toEqual([]);
}, 300_000);

async function podOf(app: string) {
  return kubectl(
    '--namespace',
    namespace,
    'get',
    'pods',
    `--selector=app=${app}`,
    '--output=jsonpath={.items[0].metadata.name}',
  );
}

test("an alert finds its app by a real pod's name, and only in its source's cluster", async () => {
  const about = async (app: string) =>
    firing({ namespace, pod: await podOf(app), service: 'kube-state-metrics' });
  expect(
    await (await addAlertSource(belay, { cluster: 'other' })).send(await about('web')),
  ).toMatchObject({ unmatched: 1 });
  await (
    await addAlertSource(belay, { cluster: 'test' })
  ).send(await about('web'), await about('web-api'));
  const { items } = await belay.owner.get('/incidents?status=open');
  expect(items.map(({ appPath }: Json) => appPath)).toEqual([
    'shop/production/web-api',
    'shop/production/web',
  ]);
});

test("the built-in series hold an app's own pods, and not those of one whose name begins the same", async () => {
  const pods = { [await podOf('web')]: 1, [await podOf('web-api')]: 1000 };
  const began = Date.now();
  // As the kubelet and kube-state-metrics name them.
  const exporter = createServer((_request, response) => {
    const lines = Object.entries(pods).flatMap(([pod, size]) =>
      ['app', '', 'POD'].flatMap((container) => {
        const labels = `{namespace="${namespace}",pod="${pod}",container="${container}"}`;
        return [
          `container_memory_working_set_bytes${labels} ${size * 1e6}`,
          `container_cpu_usage_seconds_total${labels} ${(size * (Date.now() - began)) / 1000}`,
          ...(container === 'app'
            ? [`kube_pod_container_status_restarts_total${labels} ${size * 3}`]
            : []),
        ];
      }),
    );
    response.setHeader('content-type', 'text/plain; version=0.0.4').end(`${lines.join('\n')}\n`);
  });
  const [port, url] = [await freePort(), `http://127.0.0.1:${await freePort()}`];
  await once(exporter.listen(port, '127.0.0.1'), 'listening');
  try {
    await keep(startPrometheus(guide.folder, url, scraping(`127.0.0.1:${port}`)), PROMETHEUS_READY);
    await belay.owner.put(`/environments/${belay.project.environments[0].id}/metrics`, { url });
    await eventually(async () => {
      const { series } = await belay.owner.get('/apps/web/metrics?since=1m');
      const [cpu, ...others] = series.map(({ values }: Json) => values.at(-1));
      expect([cpu > 0 && cpu <= 1.1, ...others]).toEqual([true, 1e6, 3]);
    });
  } finally {
    exporter.close().closeAllConnections();
  }
});
