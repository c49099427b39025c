import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Redis } from 'ioredis';
import { TOOLS } from '../../apps/gateway/src/tools/catalog.js';
import type { Agent } from '../support/agent.js';
import { firing } from '../support/alerts.js';
import { OWNER, pairs, useBelay } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { oauthClient } from '../support/oauth.js';
import { useOpenIdProvider } from '../support/openid-provider.js';
import { useReceiver } from '../support/receiver.js';
import { Repository } from '../support/repository.js';
import { type ApiRoute, routesOf } from '../support/routes.js';
import type { SampleApp } from '../support/sample-app.js';
import { AS_SERVICES } from '../support/shapes.js';
import { useUpstream } from '../support/upstream.js';
import { eventually } from '../support/wait.js';
import { type Call, foundIn, given, handedOut, plant } from './planted.js';
import { peoplesSecrets, singleSignOnSecrets } from './planted-people.js';

const receiver = useReceiver();
const upstream = useUpstream();
const provider = useOpenIdProvider();
const belay = useBelay(() => ({ BELAY_LOG_LEVEL: 'debug', ...provider.settings }));

/** A new route that changes something must be used below, or else be listed here. */
const TOUCH_NO_SECRET = `acknowledge_incident cancel_deployment change_member_role close_incident
  create_adoption_rule create_environment create_project delete_adoption_rule delete_alert_source
  delete_app delete_channel delete_check delete_environment delete_metrics delete_model
  delete_preview delete_project deny_consent dismiss_plan pause_agents quote_billing remove_member
  resume_connection resume_sync revoke_agent_key revoke_connection revoke_personal_key
  suspend_connection top_up_wallet update_account update_adoption_rule update_agent_key
  update_connection update_environment update_project verify_audit withdraw_invitation`.split(
  /\s+/,
);

const used = new Set<string>();
const agents: Agent[] = [];
let routes: ApiRoute[];

/** Calls routes by their names. With a key, it sends each call twice, as a script that retries does. */
function caller(withKey: boolean): Call {
  return async (name, segments, body, person = belay.owner) => {
    const { method, path, isPublic } = routes.find((route) => route.name === name)!;
    const address = path.replaceAll(/\{\w+\}/g, () => segments.shift()!);
    const sender = withKey
      ? person.with({ 'idempotency-key': randomBytes(8).toString('hex') })
      : person;
    const reply = await sender.request(method, address, body);
    if (reply.status >= 300) throw new Error(`${name}: ${reply.text}`);
    if (withKey && !isPublic) await sender.request(method, address, body);
    used.add(name);
    const cookie = reply.headers.get('set-cookie')?.split(';')[0];
    if (cookie?.includes('=belay')) given(`the session from ${name}`, cookie.split('=')[1]!);
    if (reply.body?.job?.status === 'queued') await belay.owner.ended(reply.body);
    return { ...reply.body, cookie };
  };
}

async function appsSecrets(call: Call, name: string): Promise<SampleApp> {
  const repository = new Repository(belay);
  const app = await repository.addApp({ name, deploy: false });
  const { id } = app;
  const password = plant('a git password');
  const address = `http://ci:${password}@${await repository.serve(`ci:${password}`)}`;
  const runtime = { ...(await belay.owner.get(`/apps/${id}`)).runtime, repository: address };
  await call('create_app', [], {
    environmentId: belay.environment.id,
    name: `${name}-twin`,
    runtime,
  });
  await call('update_app', [id], { runtime });

  const value = plant('an env value');
  const note = `for ${value}`;
  await call('set_env_vars', [id], { set: pairs({ TOKEN: value }), note });
  const { envVersion } = await call('set_env_vars', [id], {
    set: pairs({ TOKEN: plant('an undone value') }),
  });
  await call('undo_env_change', [id, envVersion]);
  const agent = await belay.connect();
  await agent.call('set_env_vars', {
    app: id,
    set: pairs({ TOKEN: plant("an agent's undone value") }),
  });
  await call('undo_agent_changes', [id], { connection: agent.id, since: '1h', note });
  await call('mark_env_var', [id, 'TOKEN'], { locked: true });
  expect((await call('reveal_env_var', [id, 'TOKEN'])).value).toBe(value);
  const text = `FROM_FILE="${plant('a value in a file')}"`;
  await call('preview_env_file', [id], { text });
  await call('import_env_file', [id], { text, note: text });
  const variables = pairs({
    DATABASE_URL: `postgres://app:${plant('a database password')}@db/shop`,
  });
  await call('attach_database', [id, 'main'], { variables });
  await call('detach_database', [id, 'main']);
  await call('set_build_arguments', [id], { set: pairs({ NPM: plant('a build argument') }) });
  await call('act_on_app', [id], { action: 'deploy', version: 'v1', note });

  const forPreviews = plant('a preview variable');
  await call('configure_previews', [id], { enabled: true, set: pairs({ SANDBOX: forPreviews }) });
  const { preview } = await call('create_preview', [id], { version: 'v1', note: forPreviews });
  await call('extend_preview', [preview.id], { note: forPreviews });
  await call('redeploy_preview', [preview.id], { note: forPreviews });

  const header = () => ({ name: 'X-Key', value: plant("a check's header") });
  const check = {
    kind: 'uptime',
    name: 'Home',
    url: receiver.url,
    intervalSeconds: 1,
    failuresToOpen: 1,
  };
  const { id: checkId } = await call('create_check', [id], {
    ...check,
    header: header(),
    keyword: plant('a keyword'),
  });
  await call('update_check', [checkId], { header: header() });
  await call('set_metrics', [belay.environment.id], {
    url: receiver.url,
    header: { ...header(), value: plant("Prometheus's header") },
  });

  const source = await call('create_alert_source', [], { name });
  const sender = belay.anonymous.withKey(given("an alert source's key", source.key));
  const alerts = [id, 'none'].map((belay_app) =>
    firing({ belay_app, key: source.key }, { summary: note, description: note }),
  );
  await call('receive_alerts', [], { alerts }, sender);
  const [incident] = (await belay.owner.get(`/incidents?appId=${id}&source=alert`)).items;
  await call('answer_incident', [incident.id], { text: note });
  return app;
}

async function agentsSecrets(call: Call, { id: app, name }: SampleApp) {
  const grant = { projects: [belay.project.id] };
  const limits = { changesPerHour: 1, writeBurst: 100 };
  const { id, key } = await call('create_connection', [], {
    agent: 'A',
    name,
    role: 'maintainer',
    grant,
    limits,
  });
  given("a connection's first key", key);
  const agent = (await belay.connect()).withKey(
    given("an agent's key", (await call('create_agent_key', [id])).key),
  );
  agents.push(agent);

  const proposed = plant('a proposed value');
  const steps = [{ app, action: 'env', set: pairs({ PROPOSED: proposed }), note: proposed }];
  const { plan } = await agent.call('request_plan', {
    environment: belay.environment.id,
    steps,
    note: proposed,
  });
  expect((await call('get_plan', [plan.id])).steps[0].values[0].value).toBe(proposed);
  await call('apply_plan', [plan.id]);
  await agent.call('get_plan', { id: plan.id, waitSeconds: 25 });

  const crash = plant("an agent's value");
  const job = await agent.ended(
    await agent.call('set_env_vars', { app, set: pairs({ CRASH: crash }), note: crash }),
  );
  expect((await agent.call('get_deployment_logs', { id: job.id })).logs).toContain(
    'told to crash by ••••••',
  );
  await agent.call('escalate', { app, summary: `It rejects ${crash}` });
  const misplaced = plant('a value in the wrong field');
  await agent.call('set_env_vars', { app, set: [{ name: misplaced, value: 'x' }] });
  await agent.call('set_env_vars', { app, set: { SECRET: misplaced } });
  await agent.post(`{"jsonrpc":"2.0","params":{"value":"${misplaced}`);
  for (const tool of TOOLS.filter(({ write, target }) => !write && target?.kind === 'app')) {
    expect([tool.name, (await agent.call(tool.name, { app })).code]).toEqual([
      tool.name,
      undefined,
    ]);
  }
  const refused = await agent.call('set_env_vars', {
    app,
    set: pairs({ A: plant('a refused value') }),
  });
  expect(refused.reason).toBe('change-limit');
  await call('lift_freeze', [id], { password: OWNER.password });
  await call('resume_agents', [], { password: OWNER.password });
}

async function integrationsSecrets(call: Call, name: string) {
  for (const kind of ['slack', 'webhook', 'pagerduty']) {
    const url = `${receiver.url}/${plant(`the address of a ${kind} channel`)}`;
    const isPager = kind === 'pagerduty';
    const more = isPager && { routingKey: plant('a routing key', randomBytes(16).toString('hex')) };
    const { id, secret } = await call('create_channel', [], { kind, name, url, ...more });
    if (secret) given('a signing secret', secret.replace(/=$/, ''));
    await call('update_channel', [id], {
      url: `${url}/${plant(`a later ${kind} address`)}`,
      ...more,
    });
    await call('test_channel', [id]);
  }

  const { id } = await call('create_model', [], {
    name,
    baseUrl: upstream.url,
    apiKey: plant("an upstream's first key"),
  });
  await call('update_model', [id], { apiKey: plant("an upstream's key") });
  const { key } = await belay.connect({ role: 'caller', grant: { models: [id] } });
  // The upstream's error quotes its key.
  const failure = await fetch(`${belay.url}/v1/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
    body: JSON.stringify({ model: name, messages: [{ role: 'user', content: '400' }] }),
  });
  expect(await failure.text()).toContain('Too long for');

  const oauth = oauthClient(belay);
  const metadata = { token_endpoint_auth_method: 'client_secret_post' };
  const { tokens, exchange, refresh } = await oauth.signIn({ metadata });
  used.add('give_consent');
  given('an OAuth code', exchange.code);
  given("an OAuth client's secret", exchange.client_secret);
  for (const { access_token, refresh_token } of [tokens, (await refresh()).body]) {
    given('an access token', access_token);
    given('a refresh token', refresh_token);
  }
}

/** Belay's keys and its service token, as far as operations has them. */
function ownKeys(): string[] {
  const operations = belay.shape.replicas.find(({ service }) => service === 'operations');
  const keys: string[] = operations
    ? [operations.env.BELAY_ENCRYPTION_KEY, operations.env.BELAY_SERVICE_TOKEN]
    : Object.values<Json>(JSON.parse(readFileSync(join(belay.folder, 'keys.json'), 'utf8')));
  return keys.map((key) => given('a key in a setting', key));
}

test('no secret of any kind is in the database, a backup, a queue, a message, an answer or a log', async () => {
  routes = await routesOf(belay);
  const queued: string[] = [];
  const monitor =
    belay.shape.redis && (await new Redis(belay.shape.redis.url, { lazyConnect: true }).monitor());
  monitor?.on('monitor', (_time, args: string[]) => queued.push(args.join(' ')));

  const rounds = await Promise.all(
    [false, true].map(async (withKey) => {
      const [call, name] = [caller(withKey), `with-key-${withKey}`];
      await integrationsSecrets(call, name);
      await peoplesSecrets(belay, call, `${name}@example.com`);
      return { call, app: await appsSecrets(call, name) };
    }),
  );
  // One after the other, since an environment has one open plan.
  for (const round of rounds) await agentsSecrets(round.call, round.app);
  const { app } = rounds[0]!;
  const singleSignOn = await singleSignOnSecrets(belay, provider);
  used.add('begin_sso_sign_in').add('begin_sso_confirm');
  const changing = routes.filter(({ method }) => method !== 'GET').map(({ name }) => name);
  expect(changing.filter((name) => !used.has(name)).sort()).toEqual(TOUCH_NO_SECRET);

  // An app beside Belay may be sent any of its credentials, and log them.
  ownKeys();
  await app.print(`${handedOut.map((each) => `got ${each} here\n`).join('')}the end\n`);
  const reader = await belay.connect({ role: 'reader' });
  await eventually(async () => {
    const { logs } = await reader.call('get_app_logs', {
      app: app.id,
      lines: handedOut.length + 1,
    });
    expect(logs).toBe(`${'got •••••• here\n'.repeat(handedOut.length)}the end`);
  });

  await eventually(async () => {
    const { items } = await belay.owner.get('/deliveries?limit=200');
    expect(new Set(items.map(({ status }: Json) => status))).toEqual(new Set(['delivered']));
    expect(items.filter(({ type }: Json) => type === 'connection.frozen').length).toBeGreaterThan(
      2,
    );
  });
  const backup = join(belay.folder, 'backup.jsonl.gz');
  expect(await belay.cli(['admin', 'backup', backup])).toMatchObject({ code: 0 });
  monitor?.disconnect();
  await belay.stop();

  const tables = await belay.shape.sql(`
    SELECT query_to_xml(format('SELECT t::text FROM %I.%I AS t', table_schema, table_name), true, false, '')::text
    FROM information_schema.tables WHERE table_schema IN ('public', 'bullmq')`);
  // The embedded database's own files, with its write-ahead log and its dead rows.
  const files = AS_SERVICES
    ? []
    : readdirSync(join(belay.folder, 'database'), { recursive: true, withFileTypes: true });
  // A link is what its own mail is for.
  const mails = belay.mailbox.mails.map(({ subject, text, html }) =>
    [subject, text, html]
      .join()
      .replaceAll(/invited|Reset/.test(subject!) ? /#belay_lt_[\w-]+/g : /^$/g, ''),
  );
  const places = {
    tables: JSON.stringify(tables),
    files: Buffer.concat(
      files
        .filter((file) => file.isFile())
        .map(({ parentPath, name }) => readFileSync(join(parentPath, name))),
    ),
    backup: gunzipSync(readFileSync(backup)),
    queues: queued.join(),
    mails: mails.join(),
    // A routing key is what its own event is sent with.
    webhooks: receiver.requests
      .map(({ body }) => body.replace(/^\{"routing_key":"\w+"/, ''))
      .join(),
    answers: [...agents, reader, singleSignOn].flatMap(({ heard }) => heard).join(),
    log: belay.log,
  };
  for (const place of [places.tables, places.backup, places.answers])
    expect(place.includes('FROM_FILE')).toBe(true);
  expect(
    Object.entries(places).flatMap(([name, text]) =>
      foundIn(text).map((what) => `${what} in ${name}`),
    ),
  ).toEqual([]);
}, 300_000);
