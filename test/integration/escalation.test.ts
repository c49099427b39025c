import { incidentsOf, resolved } from '../support/alerts.js';
import { NO_BUDGETS, OWNER, pairs, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import { usePaging } from '../support/paging.js';
import { eventually, times } from '../support/wait.js';

const belay = useBelay();
const { pagerDuty, given, pagesAre, allSent } = usePaging(belay);

test('a person is paged with the diagnosis and what was tried, answers, and the agent reads the answer', async () => {
  const secret = 'correct-horse-9d41c07be2';
  const [app, agent] = [
    await belay.addApp({ env: { BREAKABLE: 'yes', TOKEN: secret } }),
    await belay.connect(),
  ];
  const tried = await agent.ended(
    await agent.call('restart_app', { app: app.id, note: 'In case it hangs' }),
  );
  await app.break();
  const { next } = await eventually(async () => {
    const diagnosis = await agent.call('diagnose_app', { app: app.id });
    expect(diagnosis.next.tool).toBe('escalate');
    return diagnosis;
  });

  const escalated = await agent.call(next.tool, {
    ...next.arguments,
    summary: `It rejects ${secret}.\nPlease look.`,
  });
  expect(escalated).toMatchObject({ paged: true, joined: false });
  const { id } = escalated.incident;
  await pagesAre(app, [
    {
      resolved: false,
      payload: { severity: 'critical' },
      links: [{ href: `${belay.url}/incidents/${id}` }],
    },
  ]);
  const { message } = pagerDuty.pages(app.name)[0].payload.custom_details;
  expect(message).toMatch(
    /Belay's diagnosis: the app [^]*What was tried: .*restart by "Claude Code"/,
  );
  expect(message).toContain("The agent's own words:\n> It rejects ••••••.\n> Please look.");
  expect((await agent.call('diagnose_app', { app: app.id })).next).toMatchObject({
    tool: 'get_incident',
    arguments: { id },
  });

  const waiting = agent.call('get_incident', { id, waitSeconds: 25 });
  await belay.owner.post(`/incidents/${id}/acknowledge`);
  await belay.owner.post(`/incidents/${id}/answer`, {
    text: `Leave it stopped. ${secret} is revoked.`,
  });
  const { incident } = await waiting;
  expect(incident).toMatchObject({
    source: 'agent',
    status: 'open',
    answer: { text: 'Leave it stopped. •••••• is revoked.', by: { name: OWNER.email } },
    tried: expect.arrayContaining([expect.objectContaining({ id: tried.id })]),
  });
  // Reading masked text back would tell the agent whether it had guessed a secret.
  expect(agent.heard.join()).not.toMatch(/Please look|In case it hangs/);

  await belay.owner.post(`/incidents/${id}/close`);
  await pagesAre(app, [{ resolved: true }]);
  expect(
    (await belay.owner.request('POST', `/incidents/${id}/answer`, { text: 'Too late' })).status,
  ).toBe(409);
  const { items } = await belay.owner.get(`/incidents/${id}/timeline`);
  expect(
    items
      .filter(({ kind }: Json) => ['escalation', 'act'].includes(kind))
      .map(({ text }: Json) => text)
      .slice(-4),
  ).toEqual([
    expect.stringMatching(/^"Claude Code" .* escalated the incident. People were paged.$/),
    ...['acknowledged', 'answered', 'closed'].map((verb) => `${OWNER.email} ${verb} the incident.`),
  ]);
});

test('escalations for one app page once, whoever sends them and however many come at once', async () => {
  const app = await belay.addApp({ deploy: false });
  const [{ alert, incident: first }, { incident: second }] = [
    await given.source.fire(app),
    await given.source.fire(app),
  ];
  const agents = await times(3, () => belay.connect({ role: 'reader' }));
  const answers = await times(6, (index) =>
    agents[index % 3]!.call('escalate', { app: app.id, summary: 'Help', incident: first.id }),
  );
  answers.push(
    await agents[0]!.call('escalate', { app: app.id, summary: 'Help', incident: second.id }),
  );

  expect(answers.filter(({ paged }) => paged)).toHaveLength(1);
  expect(new Set(answers.map(({ incident }) => incident.id))).toEqual(new Set([first.id]));
  expect(await incidentsOf(belay, app)).toMatchObject([
    { escalation: null },
    { escalation: { count: 7 } },
  ]);
  await given.source.send(resolved(alert));
  await allSent();
  await pagesAre(app, [{ resolved: true }]);
  expect(belay.mailbox.about(`/${app.name}: "Claude Code"`)).toHaveLength(1);
});

test("a connection's sixth in an hour is on record and pages nobody, and none counts as a change", async () => {
  const agent = await belay.connect({
    agent: 'Eager',
    limits: { ...NO_BUDGETS, changesPerHour: 1 },
  });
  const apps = await times(6, () => belay.addApp({ deploy: false }));
  const answers = [];
  for (const { id } of apps)
    answers.push(await agent.call('escalate', { app: id, summary: 'Help' }));
  expect(answers.map(({ paged }) => paged)).toEqual([true, true, true, true, true, false]);
  expect(await incidentsOf(belay, apps[5]!)).toMatchObject([{ escalation: { pagedAt: null } }]);
  expect((await agent.call('whoami')).left.changes).toBe(1);

  await allSent();
  const pages = pagerDuty.pages('"Eager"');
  expect(new Set(pages.map(({ dedup_key }) => dedup_key)).size).toBe(5);
  expect(
    pages.filter(({ payload }) => payload.custom_details.message.includes('page nobody')),
  ).toHaveLength(1);
  // Nobody has heard of that app yet, so another connection can still page for it.
  expect(
    await (await belay.connect()).call('escalate', { app: apps[5]!.id, summary: 'Help' }),
  ).toMatchObject({
    paged: true,
    incident: { id: answers[5].incident.id },
  });
});

test("an incident that is closed, or another app's, is refused with the way on", async () => {
  const [app, other, agent] = [
    await belay.addApp({ deploy: false }),
    await belay.addApp({ deploy: false }),
    await belay.connect(),
  ];
  const { incident } = await given.source.fire(app);
  const ask = (about: Json, id: string) =>
    agent.call('escalate', { app: about.id, summary: 'Help', incident: id });
  expect(await ask(other, incident.id)).toEqual(await ask(other, 'inc_none'));
  await belay.owner.post(`/incidents/${incident.id}/close`);
  expect(await ask(app, incident.id)).toMatchObject({
    reason: 'wrong-state',
    message: expect.stringContaining('without `incident`'),
  });
  expect(await incidentsOf(belay, other)).toEqual([]);
});

test('after a long wait the timeline still has its end, and says that it lacks some calls', async () => {
  const [app, agent] = [await belay.addApp({ deploy: false }), await belay.connect()];
  const { id } = (await given.source.fire(app)).incident;
  for (let round = 0; round < 11; round++)
    await times(50, () => agent.call('get_incident', { id }));
  await agent.call('get_app', { app: app.id });
  const { items, incomplete } = await belay.owner.get(`/incidents/${id}/timeline`);
  expect([incomplete, ...items.slice(-2).map(({ text }: Json) => text)]).toEqual([
    true,
    expect.stringContaining('called get_incident, 40 times.'),
    expect.stringContaining('called get_app.'),
  ]);
});

test('while all agents are paused, they read and escalate, and change nothing until a person gives their password', async () => {
  const [app, agent, admin] = [
    await belay.addApp(),
    await belay.connect({ role: 'responder' }),
    await belay.addMember('admin'),
  ];
  const stranger = await belay.addOrganization('other@example.com');
  const restart = () => agent.call('restart_app', { app: app.id });
  await stranger.post('/agents/pause');
  await agent.ended(await restart());

  expect(await admin.post('/agents/pause')).toMatchObject({
    paused: true,
    pause: { by: { id: admin.id } },
  });
  expect((await belay.owner.post('/agents/pause')).pause.by.id).toBe(admin.id);
  const refused = [
    await restart(),
    await agent.call('set_env_vars', { app: app.id, set: pairs({ A: '1' }) }),
    await agent.call('request_plan', {
      environment: belay.environment.id,
      steps: [{ app: app.id, action: 'stop' }],
    }),
  ];
  expect(refused).toMatchObject(refused.map(() => ({ reason: 'agents-paused', retry: 'never' })));
  expect((await agent.call('whoami')).agentsPaused).toBe(true);
  expect((await belay.act(app, 'restart')).status).toBe('succeeded');
  await belay.owner.ended(
    await belay.owner.patch(`/apps/${app.id}/env`, { set: pairs({ A: '2' }) }),
  );
  await given.source.fire(app);
  const { next } = await agent.call('diagnose_app', { app: app.id });
  expect(await agent.call(next.tool, next.arguments)).toMatchObject({ paged: true });

  const script = belay.anonymous.withKey(
    (await belay.owner.post('/personal-keys', { guards: true })).key,
  );
  const resume = async (person: typeof script, password: string) =>
    (await person.request('POST', '/agents/resume', { password })).body;
  expect([
    (await resume(script, OWNER.password)).reason,
    (await resume(admin, 'a wrong password')).reason,
  ]).toEqual(['permission', 'wrong-password']);
  expect((await belay.owner.get('/agents/status')).paused).toBe(true);
  expect(await resume(admin, OWNER.password)).toEqual({ paused: false, pause: null });
  expect((await agent.ended(await agent.call('stop_app', { app: app.id }))).status).toBe(
    'succeeded',
  );
});
