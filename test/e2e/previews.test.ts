import { existsSync } from 'node:fs';
import { AppFolder } from '../../apps/operations/src/runtimes/process/keeper/folder.js';
import { identify } from '../../apps/operations/src/runtimes/process/keeper/identity.js';
import { pairs, useBelay } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { expire } from '../support/previews.js';
import { Repository } from '../support/repository.js';
import { eventually, times } from '../support/wait.js';

const belay = useBelay();

async function given(settings: object = {}) {
  const repository = new Repository(belay);
  repository.tag('v2');
  const app = await repository.addApp({ env: { DATABASE_URL: 'production-secret' } });
  await belay.owner.patch(`/apps/${app.id}/preview-settings`, { enabled: true, ...settings });
  const connect = () => belay.connect({ role: 'deployer', grant: { apps: [app.id] } });
  const agent = await connect();
  const call = (tool: string, args = {}) => agent.call(tool, { app: app.id, ...args });
  return { repository, app, agent, call, connect };
}

const ask = async ({ address }: Json): Promise<Json> => (await fetch(address)).json();

async function expectGone({ id }: Json, pid?: number) {
  await eventually(async () =>
    expect((await belay.owner.request('GET', `/apps/${id}`)).status).toBe(404),
  );
  expect(identify(pid)).toBeUndefined();
  expect(existsSync(AppFolder.of(belay.folder, id).path)).toBe(false);
}

test('previews are off until a person turns them on, and need a repository', async () => {
  const { app, call } = await given({ enabled: false });
  expect((await call('create_preview', { version: 'v2' })).reason).toBe('previews-off');
  expect((await call('list_previews')).message).toContain(`${belay.url}/apps/${app.id}/previews`);

  const plain = await belay.addApp({ deploy: false });
  const turnOn = (id: string, body: object) =>
    belay.owner.request('PATCH', `/apps/${id}/preview-settings`, body);
  expect((await turnOn(plain.id, { enabled: true })).body.detail).toContain('no repository');
  expect((await turnOn(app.id, { lifetimeHours: 169 })).status).toBe(400);
});

test('a preview runs another version at its own address, with the preview variables alone', async () => {
  const { repository, app, agent, call } = await given({
    set: pairs({ SANDBOX: 'preview-secret' }),
  });
  await belay.owner.patch(`/apps/${app.id}/build`, { set: pairs({ TOKEN: 'production-token' }) });
  expect((await call('create_preview', { version: '--help' })).reason).toBe('version-invalid');

  const created = await call('create_preview', { version: 'main' });
  const { preview } = created;
  const { id } = preview;
  expect(created.changesLeft).toBe(9);
  expect((await agent.ended(created)).status).toBe('succeeded');
  const { env } = await ask(preview);
  expect(env).toMatchObject({ VERSION: 'v2', SANDBOX: 'preview-secret' });
  expect(JSON.stringify(env)).not.toContain('production');
  expect([(await app.ask()).env.VERSION, (await app.ask()).env.SANDBOX]).toEqual(['v1', undefined]);
  const { logs } = await agent.call('get_deployment_logs', { id: created.job.id });
  expect(logs).toContain('"SANDBOX":"••••••"');
  expect(logs).not.toMatch(/TOKEN|DATABASE_URL|preview-secret/);

  expect(await call('create_preview', { version: 'main' })).toMatchObject({
    repeat: true,
    preview,
    job: { status: 'succeeded' },
  });
  expect((await call('list_previews')).items).toMatchObject([
    { id, version: 'main', health: 'healthy', address: preview.address },
  ]);
  expect((await agent.call('create_preview', { app: id, version: 'v1' })).reason).toBe(
    'wrong-state',
  );

  repository.commit('pushed');
  await agent.ended(await agent.call('redeploy_preview', { id }));
  const { pid, env: redeployed } = await ask(preview);
  expect(redeployed.VERSION).toBe('pushed');

  const hoursAdded = async (hours?: number) => {
    const answer = await agent.call('extend_preview', { id, hours, note: 'Still under review' });
    return (
      answer.reason ??
      Math.round((Date.parse(answer.preview.expiresAt) - Date.parse(preview.expiresAt)) / 3_600_000)
    );
  };
  expect([
    await hoursAdded(),
    await hoursAdded(),
    await hoursAdded(168),
    await hoursAdded(1),
  ]).toEqual([24, 24, 144, 'wrong-state']);
  expect((await belay.owner.get(`/apps/${id}`)).lastExtension).toMatchObject({
    actor: { connection: { id: agent.id } },
    note: 'Still under review',
  });
  expect(JSON.stringify(await agent.call('get_app', { app: id }))).not.toContain('under review');

  expect((await agent.call('delete_preview', { id: app.id })).reason).toBe('grant');
  const deletion = await agent.ended(await agent.call('delete_preview', { id }));
  expect(deletion.status).toBe('succeeded');
  await expectGone(preview, pid);
  expect(await agent.call('delete_preview', { id })).toMatchObject({
    repeat: true,
    job: { id: deletion.id, status: 'succeeded' },
  });
  expect((await (await belay.connect()).call('delete_preview', { id })).reason).toBe('grant');
  expect((await app.ask()).env.VERSION).toBe('v1');
});

test("its parent's locked names and hold bind an agent on a preview too", async () => {
  const { app } = await given({
    set: pairs({ API_URL: 'https://sandbox.example', KEY: 'preview-secret', api_url: 'other' }),
  });
  const agent = await belay.connect();
  const created = await agent.call('create_preview', { app: app.id, version: 'v2' });
  const { id } = created.preview;
  await agent.ended(created);
  // Also a name that is locked once the preview is there.
  await belay.owner.patch(`/apps/${app.id}/env/API_URL`, { locked: true });

  const change = { app: id, set: pairs({ API_URL: 'https://mine.example' }) };
  const plan = { environment: belay.environment.id, steps: [{ ...change, action: 'env' }] };
  expect((await agent.call('set_env_vars', change)).reason).toBe('name-reserved');
  expect((await agent.call('request_plan', plan)).reason).toBe('name-reserved');
  expect((await agent.call('set_env_vars', { app: id, remove: ['api_url'] })).reason).toBe(
    'name-reserved',
  );
  expect((await agent.call('list_env_vars', { app: id })).lockedNames).toEqual(['API_URL']);

  await belay.act(app, 'stop', { hold: true });
  await agent.ended(await agent.call('stop_app', { app: id }));
  const tries = [
    await agent.call('create_preview', { app: app.id, version: 'v1' }),
    await agent.call('redeploy_preview', { id, version: 'v1' }),
    await agent.call('deploy_app', { app: id, version: 'v1' }),
    await agent.call('start_app', { app: id }),
  ];
  expect(tries.map(({ reason }) => reason)).toEqual(['held', 'held', 'held', 'held']);
  expect((await belay.act({ id }, 'start')).status).toBe('succeeded');
});

test('racing creates cannot pass the limit, and previews go with their app', async () => {
  const { app, connect } = await given({ limit: 2 });
  const agents = await times(6, connect);
  const answers = await Promise.all(
    agents.map((agent) => agent.call('create_preview', { app: app.id, version: 'v2' })),
  );
  const made = answers.filter(({ preview }) => preview);
  expect(made).toHaveLength(2);
  expect(
    answers.filter(({ reason, code }) => reason === 'preview-limit' && code === 'failed'),
  ).toHaveLength(4);

  for (const answer of made)
    expect(await belay.owner.ended(answer)).toMatchObject({ status: 'succeeded' });
  const pids = await Promise.all(made.map(async ({ preview }) => (await ask(preview)).pid));
  await belay.owner.delete(`/apps/${app.id}`);
  await Promise.all(made.map(({ preview }, index) => expectGone(preview, pids[index])));
});

test('a preview that expires during its build leaves nothing on disk', async () => {
  const { repository, call } = await given({ lifetimeHours: 0.0005 });
  repository.slowTag('slow');
  const created = await call('create_preview', { version: 'slow' });
  expect((await belay.owner.ended(created)).status).toBe('cancelled');
  await expectGone(created.preview);
});

test('a preview that expires while Belay is down is removed when it is back', async () => {
  const { agent, call } = await given({ set: pairs({ SANDBOX: 'preview-secret' }) });
  const created = await call('create_preview', { version: 'v2' });
  const { id } = created.preview;
  await agent.ended(created);
  const { pid } = await ask(created.preview);

  await belay.stop('SIGKILL');
  await expire(belay, created.preview);
  await expectGone(created.preview, pid);
  expect((await belay.owner.get('/deployments?kind=delete')).items[0]).toMatchObject({
    appId: id,
    actor: { type: 'system' },
  });
}, 240_000);
