import { pairs, useBelay } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { eventually } from '../support/wait.js';

const belay = useBelay();
const MASK = '••••••';

const logsOnce = (agent: Json, args: object, expected: string) =>
  eventually(async () => {
    const answer = await agent.call('get_app_logs', args);
    expect(answer.logs).toContain(expected);
    return answer;
  });

test('rebuilt views equal the live ones', async () => {
  const doomed = await belay.addApp({ name: 'twice', deploy: false });
  await belay.owner.ended(await belay.owner.delete(`/apps/${doomed.id}`));
  const app = await belay.addApp({ name: 'twice', env: { A: '1' } });
  const agent = await belay.connect({ limits: { changesPerHour: 1 } });
  await agent.ended(await agent.call('stop_app', { app: app.id }));
  await agent.call('start_app', { app: app.id });

  await belay.withDatabase(async (sql) => {
    const views = () =>
      sql(
        ['apps', 'jobs', 'env_changes', 'connections']
          .map((view) => `SELECT to_jsonb(${view}) AS row FROM ${view}`)
          .join(' UNION ALL ') + ' ORDER BY 1',
      );
    const live = await views();
    await sql(`WITH lost AS (DELETE FROM jobs) UPDATE apps SET state = state || '{"held": true}'`);

    expect(await belay.cli(['admin', 'rebuild-views'])).toMatchObject({
      code: 0,
      output: expect.stringMatching(/from \d\d+ events/),
    });
    expect(await views()).toEqual(live);
    await expect(sql(`UPDATE events SET type = 'x'`)).rejects.toThrow('only ever appended');
  });
});

test('a secret with a quote, logged inside JSON, is masked whole, also once it is replaced', async () => {
  const app = await belay.addApp({ env: { TOKEN: 'foo"bar_secret_value' } });
  const agent = await belay.connect();
  await agent.ended(
    await agent.call('set_env_vars', { app: app.id, set: pairs({ TOKEN: 'another value' }) }),
  );
  await app.print(`\u001B[31mold:\u001B[0m ${JSON.stringify({ token: 'foo"bar_secret_value' })}\n`);

  const { logs, message } = await logsOnce(agent, { app: app.id, lines: 1 }, 'old:');
  expect(logs).toBe(`old: {"token":"${MASK}"}`);
  expect(message).toContain('untrusted');
  expect((await agent.call('get_app_logs', { app: app.id, search: 'bar_sec' })).lines).toBe(0);
  expect((await agent.call('get_app_logs', { app: app.id, previous: true })).logs).toContain(
    `"TOKEN":"${MASK}"`,
  );
});

test("a note is masked, also against its own call's values, which then teach the app's mask nothing", async () => {
  const app = await belay.addApp({ env: { TOKEN: 'a stored value' } });
  const agent = await belay.connect();
  const send = (name: string, value: string) =>
    agent.call('set_env_vars', {
      app: app.id,
      set: [{ name, value }],
      note: `${value} for a stored value`,
    });
  expect((await send('PORT', 'a refused value')).reason).toBe('name-reserved');
  const { job } = await send('OTHER', 'a new value');
  expect((await belay.owner.ended({ job })).note).toBe(`${MASK} for ${MASK}`);

  await app.print('got a refused value, a new value\n');
  await logsOnce(agent, { app: app.id, lines: 1 }, `got a refused value, ${MASK}`);
});

test('a right guess at a stored value is answered as a wrong one is', async () => {
  const agent = await belay.connect();
  const answerTo = async (guess: string) => {
    const { id: app } = await belay.addApp({ env: { TOKEN: 'the stored value' }, deploy: false });
    const answer = await agent.call('set_env_vars', { app, set: pairs({ TOKEN: guess }) });
    return { ...answer, changesLeft: undefined };
  };
  expect(await answerTo('the stored value')).toEqual(await answerTo('another value'));
});

test('a variable shows in logs only while a person has it marked plain', async () => {
  const app = await belay.addApp({ env: { REGION: 'europe-north' } });
  const agent = await belay.connect();
  const logs = async () => (await agent.call('get_app_logs', { app: app.id })).logs;
  expect(await logs()).toContain(`"REGION":"${MASK}"`);
  await belay.owner.patch(`/apps/${app.id}/env/REGION`, { plain: true });
  expect(await logs()).toContain('"REGION":"europe-north"');
  await belay.owner.patch(`/apps/${app.id}/env/REGION`, { plain: false });
  expect(await logs()).toContain(`"REGION":"${MASK}"`);
});

test('100,000 lines and one of 2 MB give a bounded answer that says it was cut', async () => {
  const app = await belay.addApp();
  const agent = await belay.connect();
  await app.print(Array.from({ length: 100_000 }, (_, n) => `line number ${n}\n`).join(''));
  await app.print(`${'long '.repeat(400_000)}\nthe end\n`);

  const answer = await logsOnce(agent, { app: app.id, lines: 5000 }, 'the end');
  expect(Buffer.byteLength(answer.logs)).toBeLessThanOrEqual(65_536);
  expect(answer.lines).toBeLessThanOrEqual(1000);
  expect(answer.logs).toContain('line number 99999');
  expect(answer).toMatchObject({ cut: true, message: expect.stringContaining('cut') });
  expect(
    (await agent.call('get_app_logs', { app: app.id, since: '2999-01-01T00:00:00Z' })).lines,
  ).toBe(0);
  expect(
    (await agent.call('get_app_logs', { app: app.id, since: '1h', search: 'NUMBER 99998' })).logs,
  ).toBe('line number 99998');
});

test('locked names and those of an attached database are not for agents', async () => {
  const { id: app } = await belay.addApp({ deploy: false });
  const agent = await belay.connect();
  await belay.owner.patch(`/apps/${app}/env`, {
    set: [{ name: 'API_URL', value: 'x', locked: true }],
  });
  await belay.owner.put(`/apps/${app}/databases/main`, { variables: pairs({ PGHOST: 'db' }) });

  expect(await agent.call('set_env_vars', { app, remove: ['API_URL'] })).toMatchObject({
    reason: 'name-reserved',
    names: ['API_URL'],
  });
  expect((await agent.call('set_env_vars', { app, set: pairs({ PGHOST: 'mine' }) })).reason).toBe(
    'name-attached',
  );
  expect((await agent.call('list_env_vars', { app })).items).toMatchObject([
    { locked: true },
    { source: 'database', database: 'main' },
  ]);
  expect((await belay.owner.delete(`/apps/${app}/databases/main`)).removed).toEqual(['PGHOST']);
  expect((await agent.call('set_env_vars', { app, set: pairs({ PGHOST: 'mine' }) })).applies).toBe(
    'first-deploy',
  );
});

test('a log hides credentials that Belay never stored, and says which variable hid a word', async () => {
  const app = await belay.addApp({ env: { NODE_ENV: 'production', Db__Host: 'localhost' } });
  const agent = await belay.connect();
  await app.print('config/production.json localhost:5432 Server=db;UID=app;PWD=Rv7nXs3qJd8w;\n');
  const { logs } = await logsOnce(agent, { app: app.id }, 'config/');
  expect(logs).toContain(
    `config/${MASK}(NODE_ENV).json ${MASK}(Db__Host):5432 Server=db;UID=app;PWD=${MASK};`,
  );
  // The app prints the variables that it was started with.
  expect(logs).toContain(`"Db__Host":"${MASK}"`);
});
