import type { Agent } from '../support/agent.js';
import { pairs, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import { useReceiver } from '../support/receiver.js';
import type { SampleApp } from '../support/sample-app.js';
import { eventually } from '../support/wait.js';

const receiver = useReceiver();
const belay = useBelay();

const QUICKLY_PROVEN = { provenSeconds: 1 };

const diagnosed = (agent: Agent, { id: app }: SampleApp, expected: object) =>
  eventually(async () => {
    const diagnosis = await agent.call('diagnose_app', { app });
    expect(diagnosis).toMatchObject(expected);
    return diagnosis;
  });

const changesOf = async ({ id }: SampleApp): Promise<Json[]> =>
  (await belay.owner.get(`/apps/${id}/changes`)).items;

const latestIs = (app: SampleApp, expected: object) =>
  eventually(async () => expect((await changesOf(app))[0]).toMatchObject(expected));

async function setEnv({ id }: SampleApp, variables: Record<string, string>) {
  return belay.owner.ended(await belay.owner.patch(`/apps/${id}/env`, { set: pairs(variables) }));
}

const urlOf = ({ port }: SampleApp) => `http://127.0.0.1:${port}`;

describe('the timeline of a process app', () => {
  test('has each job with its differences and no value, a revert too, newest first', async () => {
    const app = await belay.addApp({ env: { COLOUR: 'vermilion' }, runtime: QUICKLY_PROVEN });
    const agent = await belay.connect();
    await agent.ended(
      await agent.call('set_env_vars', { app: app.id, set: pairs({ COLOUR: 'ultramarine' }) }),
    );
    await latestIs(app, { good: true, healthAfter: 'healthy' });
    const crash = await setEnv(app, { CRASH: 'yes-please' });

    const difference = (name: string, what: string) => [
      { object: 'process/app', path: `env/${name}`, what },
    ];
    await eventually(async () =>
      expect((await agent.call('list_changes', { app: app.id })).items).toMatchObject([
        { reverts: true, job: { id: crash.id }, differences: difference('CRASH', 'removed') },
        {
          job: { id: crash.id, status: 'reverted' },
          differences: difference('CRASH', 'added'),
          good: false,
        },
        {
          via: 'belay',
          actor: { agent: 'Claude Code' },
          differences: difference('COLOUR', 'changed'),
          good: true,
        },
        { job: { kind: 'deploy' } },
      ]),
    );
    expect(agent.heard.join() + JSON.stringify(await changesOf(app))).not.toMatch(
      /vermilion|ultramarine|yes-please/,
    );
  });

  test('of all apps holds only the granted ones, and comes in pages', async () => {
    const [mine, other] = [await belay.addApp(), await belay.addApp()];
    await belay.act(mine, 'restart');
    const agent = await belay.connect({ grant: { apps: [mine.id] } });

    const first = await agent.call('list_changes', { limit: 1 });
    const rest = await agent.call('list_changes', { cursor: first.next });
    expect([...first.items, ...rest.items]).toMatchObject(
      ['restart', 'deploy'].map((kind) => ({
        job: { kind },
        appPath: `shop/production/${mine.name}`,
      })),
    );
    expect((await agent.call('list_changes', { since: first.items[0].at })).items).toHaveLength(1);
    expect((await agent.call('list_changes', { app: other.id })).reason).toBe('grant');
  });

  test('takes back a good spec when a check begins to fail under it', async () => {
    const app = await belay.addApp({ runtime: QUICKLY_PROVEN });
    await latestIs(app, { good: true });
    const { id } = await setEnv(app, { FEATURE: 'on' });
    await latestIs(app, { id, good: true });

    await belay.owner.post(`/apps/${app.id}/checks`, {
      kind: 'uptime',
      name: 'Checkout',
      url: receiver.url,
      keyword: 'not on that page',
      intervalSeconds: 1,
      failuresToOpen: 1,
    });
    await latestIs(app, { id, good: false });
    await diagnosed(await belay.connect(), app, {
      health: 'healthy',
      cause: 'failing-check',
      findings: [{ evidence: expect.stringContaining('"Checkout"'), change: { id } }],
    });
  });
});

describe('an app that is ready', () => {
  test('with no finding is told what was looked at, and what has changed', async () => {
    const [app, agent] = await Promise.all([belay.addApp(), belay.connect()]);
    await diagnosed(agent, app, {
      message: expect.stringContaining('does not prove that the app works'),
      cause: 'none',
      findings: [],
      lookedAt: expect.arrayContaining(['its process', 'checks', 'dependencies']),
      recentChanges: [{ job: { kind: 'deploy' } }],
    });
  });

  test('and logs errors since a change has them grouped, with that change and the variable that they name', async () => {
    const [app, agent] = await Promise.all([belay.addApp(), belay.connect()]);
    const { id } = await setEnv(app, { DB_HOST: 'db.wrong.example' });
    const { findings } = await eventually(async () => {
      await app.print(`ERROR request ${Date.now()}: getaddrinfo ENOTFOUND db.wrong.example\n`);
      const diagnosis = await agent.call('diagnose_app', { app: app.id });
      expect(diagnosis).toMatchObject({ health: 'healthy', cause: 'error-logs' });
      return diagnosis;
    });
    expect(findings).toMatchObject([
      { evidence: expect.stringMatching(/> \d+× .*ENOTFOUND ••••••\(DB_HOST\)/), change: { id } },
    ]);
  });
});

describe('a dependency that is stopped', () => {
  let web: SampleApp, api: SampleApp, db: SampleApp;
  beforeAll(async () => {
    db = await belay.addApp();
    api = await belay.addApp({ env: { DB_URL: urlOf(db) } });
    web = await belay.addApp({ env: { API_URL: urlOf(api) } });
    await belay.act(db, 'stop', { hold: true });
  });

  test('is found two apps away, and the apps before it are listed as troubled', async () => {
    const agent = await belay.connect({ grant: { apps: [web.id, api.id, db.id] } });
    await diagnosed(agent, web, {
      health: 'healthy',
      cause: 'dependency-down',
      findings: [{ app: `shop/production/${db.name}`, change: { job: { kind: 'stop' } } }],
    });
    const idsOf = async (query: object) =>
      (await agent.call('list_apps', { ...query })).items.map(({ id }: Json) => id).sort();
    expect(await idsOf({ troubled: true })).toEqual([api.id, web.id].sort());
    expect(
      (await belay.owner.get(`/apps?troubled=true&ids=${web.id},app_none`)).items,
    ).toMatchObject([{ id: web.id, cause: 'dependency-down' }]);
    expect(await idsOf({ health: 'healthy' })).toEqual([api.id, web.id].sort());
    expect((await agent.call('describe_app', { app: web.id })).dependsOn).toMatchObject([
      { appId: api.id, namedIn: 'API_URL' },
    ]);
  });

  test('outside the grant is not named, and neither is the way to it', async () => {
    const agent = await belay.connect({ grant: { apps: [web.id] } });
    await web.print(`ERROR ${api.name} does not answer\n`);
    expect((await diagnosed(agent, web, { cause: 'dependency-down' })).findings).toEqual([
      {
        cause: 'dependency-down',
        evidence: 'Something outside your grant that this app depends on is down.',
        next: {
          tool: 'escalate',
          arguments: { app: web.id, summary: expect.not.stringContaining(api.name) },
        },
      },
    ]);
    for (const tool of ['describe_app', 'list_changes', 'get_app_logs', 'get_app'])
      await agent.call(tool, { app: web.id });
    const names = [api, db].flatMap(({ id, name }) => [id, `${name}\\b`]);
    expect(agent.heard.join()).not.toMatch(new RegExp(names.join('|')));
  });

  test('is none if only a value that an agent set names it', async () => {
    const [app, agent] = await Promise.all([belay.addApp(), belay.connect()]);
    await agent.ended(
      await agent.call('set_env_vars', { app: app.id, set: pairs({ DB_URL: urlOf(db) }) }),
    );
    expect((await agent.call('diagnose_app', { app: app.id })).findings).toEqual([]);

    await belay.owner.patch(`/apps/${app.id}`, { dependsOn: [db.name] });
    await diagnosed(agent, app, {
      findings: [{ evidence: expect.stringContaining('(by dependsOn)') }],
    });
  });

  test('is not offered to be started while a person holds it', async () => {
    const { next } = await diagnosed(await belay.connect(), web, { cause: 'dependency-down' });
    expect(next?.tool).not.toBe('start_app');
  });
});

describe('`next`', () => {
  async function outage(environmentId?: string) {
    const db = await belay.addApp({ environmentId });
    const web = await belay.addApp({ env: { DB_URL: urlOf(db) } });
    const agent = await belay.connect();
    await agent.ended(await agent.call('stop_app', { app: db.id }));
    return { web, db, agent };
  }
  const planToStart = ({ id: app }: SampleApp) => ({
    tool: 'request_plan',
    arguments: { steps: [{ app, action: 'start' }] },
  });

  test('is the repair for an agent that may make it, and a plan for one that may not', async () => {
    const { web, db, agent } = await outage();
    await diagnosed(await belay.connect({ role: 'reader' }), web, { next: planToStart(db) });
    const narrowed = await diagnosed(agent.at('?readOnly=true'), web, {
      cause: 'dependency-down',
    });
    expect(narrowed.next).toBeUndefined();

    const { next } = await diagnosed(agent, web, { next: { tool: 'start_app' } });
    expect((await agent.ended(await agent.call(next.tool, next.arguments))).status).toBe(
      'succeeded',
    );
    await diagnosed(agent, web, { findings: [] });
  });

  test('is a plan in a protected environment, and is accepted as it stands', async () => {
    const { id } = await belay.addEnvironment('live');
    const { web, db, agent } = await outage(id);
    await belay.owner.patch(`/environments/${id}`, { protected: true });
    const { next } = await diagnosed(agent, web, { next: planToStart(db) });
    expect((await agent.call(next.tool, next.arguments)).plan.status).toBe('open');
  });
});

test('the logs of all instances are merged by time, each line with its source', async () => {
  const [app, agent] = await Promise.all([belay.addApp(), belay.connect()]);
  await app.print('order 1\n');
  await belay.act(app, 'restart');
  await app.print('order 2\n');
  await eventually(async () => {
    const { logs, instances } = await agent.call('get_app_logs', {
      app: app.id,
      instance: 'all',
      search: 'order',
    });
    expect(logs).toBe(`[${instances[1]}] order 1\n[${instances[0]}] order 2`);
  });
  const { logs } = await agent.call('get_app_logs', { app: app.id, instance: 'all', lines: 1 });
  expect(logs).toMatch(/^\[\S+\] order 2$/);
});
