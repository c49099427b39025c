import { TOOLS } from '../../apps/gateway/src/tools/catalog.js';
import { inputSchema } from '../../apps/gateway/src/tools/input-schema.js';
import type { Tool } from '../../apps/gateway/src/tools/tool.js';
import { toolCall } from '../support/agent.js';
import { NO_BUDGETS, OWNER, pairs, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import type { Person } from '../support/person.js';
import { Repository } from '../support/repository.js';
import { type ApiRoute, routesOf } from '../support/routes.js';
import { times } from '../support/wait.js';
import { KEY_CHANGES, KEY_READS } from './key-routes.js';

// Made from the tools' declarations and the API's own description, so that nothing can be left out.

const belay = useBelay();

/** The published table, written out again so that a slip in the rules cannot hide here. */
const MAY: Record<string, string[]> = {
  reader: ['read', 'plan', 'escalate'],
  operator: ['read', 'plan', 'escalate', 'operate', 'env'],
  deployer: ['read', 'plan', 'escalate', 'operate', 'deploy'],
  maintainer: ['read', 'plan', 'escalate', 'operate', 'env', 'deploy'],
  responder: ['read', 'plan', 'escalate', 'operate', 'env', 'deploy', 'repair'],
  caller: [],
};

type Targets = Record<
  'app' | 'deployment' | 'environment' | 'incident' | 'plan' | 'preview',
  string
>;
const targets = {} as Record<'granted' | 'ungranted' | 'foreign' | 'unknown', Targets>;
let stranger: Person & { password: string };

async function targetsIn(environment: Json): Promise<Targets> {
  const app = await new Repository(belay).addApp({ environmentId: environment.id });
  const { job } = await belay.owner.get(`/apps/${app.id}`);
  const steps = [{ app: app.id, action: 'restart' }];
  const agent = await belay.connect();
  const { plan } = await agent.call('request_plan', { environment: environment.id, steps });
  const { incident } = await agent.call('escalate', { app: app.id, summary: 'Help' });
  await belay.owner.patch(`/apps/${app.id}/preview-settings`, { enabled: true, limit: 10 });
  const preview = await previewOf(app.id);
  return {
    app: app.id,
    deployment: job.id,
    environment: environment.id,
    incident: incident.id,
    plan: plan.id,
    preview,
  };
}

/** Of a version that does not exist, so that it runs nothing. */
async function previewOf(app: string): Promise<string> {
  return (await belay.owner.post(`/apps/${app}/previews`, { version: 'none' })).preview.id;
}

beforeAll(async () => {
  stranger = await belay.addOrganization('other@example.com');
  targets.granted = await targetsIn(belay.environment);
  targets.ungranted = await targetsIn(await belay.addEnvironment('hidden'));
  targets.unknown = {
    app: 'app_none',
    deployment: 'job_none',
    environment: 'env_none',
    incident: 'inc_none',
    plan: 'plan_none',
    preview: 'app_none',
  };
  // Only the first organization can have a process app, so the second one is the outsider here.
  targets.foreign = targets.granted;
}, 180_000);

function argumentsFor(tool: Tool, at: Targets) {
  const { required = [], properties = {} } = inputSchema(tool);
  const filler = required.map((name) => [
    name,
    { string: 'x', integer: 1, number: 1, array: [] }[properties[name]!.type!],
  ]);
  const target = tool.target && {
    [tool.target.argument]: at[tool.target.kind],
  };
  return { ...Object.fromEntries(filler), ...target };
}

describe.each(Object.keys(MAY))('a %s', (role) => {
  test('reaches exactly what its role and its grant allow', async () => {
    const limits = { ...NO_BUDGETS, changesPerHour: 1000 };
    const agent = await belay.connect({
      role,
      limits,
      grant: { environments: [targets.granted.environment] },
    });
    // The role before may have deleted the last one.
    targets.granted.preview = await previewOf(targets.granted.app);
    const project = await stranger.post('/projects', { name: role });
    const outsider = await belay.connect({ role, grant: { projects: [project.id] } }, stranger);

    for (const tool of TOOLS) {
      const ask = (who: typeof agent, at: Targets) =>
        who.post(toolCall(tool.name, argumentsFor(tool, at)));
      const allowed = MAY[role]!.includes(tool.permission);
      const granted = (await ask(agent, targets.granted)).body.result.structuredContent;
      const others = [
        await ask(agent, targets.ungranted),
        await ask(outsider, targets.foreign),
        await ask(agent, targets.unknown),
      ];
      const reasons = others.map(({ body }) => body.result.structuredContent.reason);

      const outside = allowed ? tool.target && 'grant' : 'permission';
      expect([tool.name, ...reasons]).toEqual([tool.name, outside, outside, outside]);
      expect([tool.name, granted.reason === 'permission']).toEqual([tool.name, !allowed]);
      expect([granted.reason, granted.code]).not.toEqual(
        expect.arrayContaining([expect.stringMatching(/^(grant|failed)$/)]),
      );
      const distinct = new Set(
        others.map(({ status, text }) => (outside ? `${status} ${text}` : '')),
      );
      expect(distinct.size).toBe(1);
      expect(others[1]!.text).not.toContain(targets.granted.app);
    }
    for (const id of Object.values(targets.ungranted)) expect(agent.heard.join()).not.toContain(id);
  });
});

test('a read-only key, and a maker who may only read, each leave a responder only its reads', async () => {
  const admin = await belay.addMember('admin');
  const agent = await belay.connect({ role: 'responder' }, admin);
  const readOnly = agent.withKey(
    (await belay.owner.post(`/connections/${agent.id}/keys`, { readOnly: true })).key,
  );
  const refusedTo = async (who: typeof agent) => {
    const answers = await Promise.all(
      TOOLS.map((tool) => who.call(tool.name, argumentsFor(tool, targets.unknown))),
    );
    return TOOLS.filter((_, index) => answers[index].reason === 'permission');
  };
  const writes = TOOLS.filter(({ write }) => write);

  expect(await refusedTo(agent)).toEqual([]);
  expect(await refusedTo(readOnly)).toEqual(writes);
  await belay.owner.patch(`/members/${admin.id}`, { role: 'restricted' });
  expect(await refusedTo(agent)).toEqual(writes);
});

test('a granted app shows its project and environment, and not its siblings', async () => {
  const [{ id }] = (await times(2, () => belay.addApp({ deploy: false }))) as Json;
  const agent = await belay.connect({ grant: {} });
  expect((await agent.call('list_apps')).message).toContain(`${belay.url}/agents/${agent.id}`);

  await belay.owner.patch(`/connections/${agent.id}`, { grant: { apps: [id] } });
  await belay.owner.patch(`/apps/${id}`, { domains: ['Shop.example.com'] });
  expect((await agent.call('list_projects')).items).toMatchObject([
    { name: 'shop', environments: [{ name: 'production' }] },
  ]);
  expect(
    (await agent.call('get_environment', { environment: 'shop/production' })).apps,
  ).toMatchObject([{ id }]);
  expect((await agent.call('list_domains')).items).toMatchObject([{ domain: 'shop.example.com' }]);
});

describe('every REST route', () => {
  let routes: ApiRoute[];
  beforeAll(async () => void (routes = await routesOf(belay)));

  /** The names of the routes that do not refuse this person for one of these reasons. */
  async function openTo(person: Person, refusals: string[], only = (_route: ApiRoute) => true) {
    const open = [];
    for (const route of routes.filter(
      (each) => !each.isPublic && !['sign_out', 'receive_alerts'].includes(each.name) && only(each),
    )) {
      const { body } = await person.request(route.method, route.path.replaceAll(/\{\w+\}/g, '1'));
      if (!refusals.includes(body?.reason)) open.push(route.name);
    }
    return open.sort();
  }
  const withKey = (key: string) => belay.anonymous.withKey(key);
  const changes = ({ method }: { method: string }) => method !== 'GET';

  test("refuses an agent's key and a stranger, but for the few that are public", async () => {
    expect(routes.length).toBeGreaterThan(50);
    expect(
      routes
        .filter(({ isPublic }) => isPublic)
        .map(({ name }) => name)
        .sort(),
    ).toEqual([
      'accept_invitation',
      'begin_sso_sign_in',
      'finish_sso',
      'get_sign_in_methods',
      'preview_invitation',
      'preview_password_reset',
      'request_password_reset',
      'reset_password',
      'sign_in',
    ]);
    expect(await openTo(withKey((await belay.connect()).key), ['unauthenticated'])).toEqual([]);
    expect(await openTo(belay.anonymous, ['unauthenticated'])).toEqual([]);
  });

  test("refuses an alert source's key, which is the only one that sends alerts", async () => {
    const { key } = await belay.owner.post('/alert-sources', { name: 'Alertmanager' });
    expect(await openTo(withKey(key), ['unauthenticated'])).toEqual([]);
    expect((await (await belay.connect()).withKey(key).post(toolCall('whoami'))).status).toBe(401);

    const keys = [key, (await belay.connect()).key, (await belay.owner.post('/personal-keys')).key];
    const statuses = [];
    for (const sender of [...keys.map(withKey), belay.owner, belay.anonymous])
      statuses.push((await sender.request('POST', '/alerts', { alerts: [] })).status);
    expect(statuses).toEqual([200, 401, 401, 401, 401]);
  });

  test('refuses a request from another origin', async () => {
    expect(
      await openTo(belay.owner.with({ origin: 'https://evil.example.com' }), ['foreign-origin']),
    ).toEqual([]);
    const alias = belay.owner.with({ origin: belay.url.replace('127.0.0.1', 'localhost') });
    expect((await alias.request('GET', '/apps')).status).toBe(200);
  });

  test('lets a restricted member change nothing but their own account, and a read key nothing', async () => {
    expect(await openTo(await belay.addMember('restricted'), ['permission'], changes)).toEqual([
      'begin_sso_confirm',
      'change_password',
      'create_personal_key',
      'deny_consent',
      'revoke_personal_key',
      'update_account',
      'verify_audit',
    ]);
    const { key } = await belay.owner.post('/personal-keys', { readOnly: true });
    expect(await openTo(withKey(key), ['permission'], changes)).toEqual(['verify_audit']);
  });

  test('lets a read-write key do just these things', async () => {
    const script = withKey((await belay.owner.post('/personal-keys')).key);
    expect(await openTo(script, ['permission'], changes)).toEqual(KEY_CHANGES);
    await belay.owner.post('/agents/resume', { password: OWNER.password });
    expect(await openTo(script, ['permission'], (route) => !changes(route))).toEqual(KEY_READS);
  });

  /** One of each kind of thing that a route can name, by the first segment of its path. */
  async function oneOfEach(): Promise<Record<string, string>> {
    const { owner } = belay;
    const { app, deployment, environment, incident, plan, preview } = await targetsIn(
      await belay.addEnvironment('ours'),
    );
    // The change that is undone, which must leave the variable A for the later routes.
    await owner.ended(await owner.patch(`/apps/${app}/env`, { set: pairs({ B: '1' }) }));
    await owner.ended(
      await owner.put(`/apps/${app}/databases/A`, { variables: pairs({ A: '1' }) }),
    );
    const url = `${belay.url}/api/v1/none`;
    const check = { kind: 'uptime', name: 'Fails', url, intervalSeconds: 1, failuresToOpen: 1 };
    // There is no cluster here, without which no rule is accepted.
    await belay.withDatabase((sql) =>
      sql(
        `INSERT INTO adoption_rules SELECT 'rule_1', organization_id, id, 'none', 'shop', NULL, '{}', '[]', 1, NULL, now()
        FROM environments WHERE id = $1`,
        [environment],
      ),
    );
    const made = {
      'adoption-rules': { id: 'rule_1' },
      'alert-sources': await owner.post('/alert-sources', { name: 'Grafana' }),
      checks: await owner.post(`/apps/${app}/checks`, check),
      channels: await owner.post('/channels', { kind: 'email', name: 'team' }),
      connections: await belay.connect(),
      invitations: await owner.post('/invitations', { email: 'new@example.com', role: 'admin' }),
      members: await belay.addMember('restricted'),
      models: await owner.post('/models', { name: 'small', baseUrl: url }),
      'personal-keys': await owner.post('/personal-keys'),
    };
    return {
      ...Object.fromEntries(Object.entries(made).map(([kind, { id }]) => [kind, id])),
      apps: app,
      deployments: deployment,
      environments: environment,
      incidents: incident,
      plans: plan,
      previews: preview,
      projects: belay.project.id,
    };
  }

  /** Valid, so that a request gets as far as the check of its organization. */
  const bodies = (password: string, connection?: string): Record<string, object> => ({
    act_on_app: { action: 'restart' },
    answer_incident: { text: 'On it' },
    attach_database: { variables: pairs({ PGHOST: 'db' }) },
    change_member_role: { role: 'admin' },
    create_adoption_rule: { namespace: 'shop' },
    create_check: { kind: 'uptime', name: 'Own health', url: `${belay.url}/healthz` },
    create_environment: { name: 'another' },
    create_preview: { version: 'none' },
    import_env_file: { text: 'A=1' },
    lift_freeze: { password },
    preview_env_file: { text: 'A=1' },
    set_env_vars: { set: pairs({ A: '1' }) },
    set_metrics: { url: belay.url },
    undo_agent_changes: { connection, since: '1h' },
    update_agent_key: { status: 'disabled' },
  });

  test("shows another organization nothing of this one's", async () => {
    const ids = await oneOfEach();
    const [{ id: keyId }] = (await belay.owner.get(`/connections/${ids.connections}/keys`)).items;
    const named = routes.filter(({ path }) => path.includes('{id}'));
    const answersTo = async (person: Person, password: string) => {
      const answers = [];
      // Deletions come last, and of those the inner things first.
      const order = ({ method, path }: ApiRoute) =>
        method === 'DELETE' ? (path === '/apps/{id}' ? 2 : 1) : 0;
      for (const { method, path, name } of named.toSorted((a, b) => order(a) - order(b))) {
        const segments = { id: ids[path.split('/')[1]!], keyId, name: 'A', envVersion: '1' };
        const address = path.replaceAll(/\{(\w+)\}/g, (_, key: 'id') => segments[key]!);
        const { body } = await person.request(
          method,
          address,
          bodies(password, ids.connections)[name],
        );
        answers.push({ name, reason: body?.reason });
      }
      return answers;
    };

    const toStranger = await answersTo(stranger, stranger.password);
    expect(toStranger.filter(({ reason }) => reason !== 'not-found')).toEqual([]);
    // The same requests do find something for its own members.
    const toOwner = await answersTo(belay.owner, OWNER.password);
    expect(toOwner.filter(({ reason }) => reason === 'not-found')).toEqual([]);

    const [{ id: ours }] = (await belay.owner.get('/session')).organizations;
    expect(
      (await stranger.with({ 'belay-organization': ours }).request('GET', '/apps')).status,
    ).toBe(403);
    expect(
      (
        await stranger.request('POST', '/connections', {
          agent: 'a',
          name: 'b',
          grant: { apps: [targets.ungranted.app] },
        })
      ).status,
    ).toBe(400);
  });
});
