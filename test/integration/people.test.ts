import { hashToken, randomToken } from '#secrets';
import { rpc } from '../support/agent.js';
import { OWNER, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import type { Person } from '../support/person.js';
import { eventually, times } from '../support/wait.js';

const belay = useBelay();

const tokenMailedTo = (email: string, subject: string) =>
  eventually(
    () =>
      /#([\w-]{43})/.exec(
        belay.mailbox.about(subject).find(({ recipients }) => recipients.includes(email))!.text!,
      )![1],
  );

describe('sessions', () => {
  test('are HttpOnly, SameSite cookies, and end at sign-out', async () => {
    const { headers } = await belay.anonymous.request('POST', '/session', {
      ...OWNER,
      email: 'OWNER@example.com',
    });
    expect(headers.get('set-cookie')).toMatch(/Path=\/api\/v1; HttpOnly; SameSite=Lax/);
    const person = await belay.anonymous.signIn(OWNER.email, OWNER.password);
    await person.delete('/session');
    expect((await person.request('GET', '/session')).status).toBe(401);
  });

  test('of version 0.1, which went to every path, have ended, and the next sign-in clears them', async () => {
    const token = randomToken();
    await belay.withDatabase((sql) =>
      sql(`INSERT INTO sessions SELECT $1, id, now() + interval '1 day' FROM users LIMIT 1`, [
        hashToken(token),
      ]),
    );
    const old = belay.anonymous.with({ cookie: `belay_session=${token}` });
    expect((await old.request('GET', '/session')).status).toBe(401);
    expect((await old.request('POST', '/session', OWNER)).headers.getSetCookie()).toEqual([
      expect.stringMatching(/^belay_session=belay_st_/),
      expect.stringMatching(/^belay_session=; Max-Age=0; Path=\/;/),
    ]);
  });

  test('password attempts are throttled, across replicas', async () => {
    const { email } = await belay.addMember('admin');
    const replies = await times(14, () =>
      belay.anonymous.request('POST', '/session', { email, password: 'guess' }),
    );
    expect(replies.filter(({ status }) => status === 401)).toHaveLength(10);
    const right = await belay.anonymous.request('POST', '/session', {
      email,
      password: OWNER.password,
    });
    expect([right.status, right.headers.has('retry-after')]).toEqual([429, true]);
  });
});

describe('members', () => {
  test('join by a mailed link that works once, and that no delivery log shows', async () => {
    await belay.owner.post('/invitations', { email: 'new@example.com', role: 'restricted' });
    const token = await tokenMailedTo('new@example.com', 'You are invited');
    expect(JSON.stringify(await belay.owner.get('/deliveries'))).not.toContain(token);

    const acceptance = { token, password: 'a new password' };
    expect(
      (await belay.anonymous.post('/invitations/accept', acceptance)).organizations,
    ).toMatchObject([{ role: 'restricted' }]);
    expect((await belay.anonymous.request('POST', '/invitations/accept', acceptance)).status).toBe(
      404,
    );
  });

  test('reset a password by mail, which ends their other sessions', async () => {
    const member = await belay.addMember('restricted');
    const asked = await Promise.all(
      [member.email, 'nobody@example.com'].map((email) =>
        belay.anonymous.request('POST', '/password-resets', { email }),
      ),
    );
    expect(asked.map(({ status, text }) => [status, text])).toEqual([
      [202, '{}'],
      [202, '{}'],
    ]);

    const reset = {
      token: await tokenMailedTo(member.email, 'Reset your password'),
      password: 'another password',
    };
    await belay.anonymous.post('/password-resets/confirm', reset);
    expect((await member.request('GET', '/session')).status).toBe(401);
    expect((await belay.anonymous.request('POST', '/password-resets/confirm', reset)).status).toBe(
      404,
    );

    const back = await belay.anonymous.signIn(member.email, reset.password);
    expect(
      (
        await back.request('PUT', '/account/password', {
          currentPassword: 'wrong',
          password: 'a third password',
        })
      ).status,
    ).toBe(403);
    await back.put('/account/password', {
      currentPassword: reset.password,
      password: 'a third password',
    });
    await belay.anonymous.signIn(member.email, 'a third password');
  });

  test('an admin cannot touch owners, and the last owner stays', async () => {
    const admin = await belay.addMember('admin');
    const { user } = await belay.owner.get('/session');
    const tries = await Promise.all([
      admin.request('PATCH', `/members/${admin.id}`, { role: 'owner' }),
      admin.request('DELETE', `/members/${user.id}`),
      admin.request('POST', '/invitations', { email: 'friend@example.com', role: 'owner' }),
      belay.owner.request('PATCH', `/members/${user.id}`, { role: 'admin' }),
    ]);
    expect(tries.map(({ body }) => body.reason)).toEqual([
      'permission',
      'permission',
      'permission',
      'wrong-state',
    ]);
  });

  test('removing one revokes their keys, connections and invitations, for good', async () => {
    const admin = await belay.addMember('admin');
    const agent = await belay.connect({}, admin);
    const script = belay.anonymous.with({
      authorization: `Bearer ${(await admin.post('/personal-keys')).key}`,
    });
    const { link } = await admin.post('/invitations', {
      email: 'back-door@example.com',
      role: 'admin',
    });
    await belay.owner.delete(`/members/${admin.id}`);
    expect((await admin.request('GET', '/apps')).status).toBe(403);

    await belay.addMember('admin', admin.email);
    expect((await admin.request('GET', '/apps')).status).toBe(401);
    expect((await agent.post(rpc('ping'))).status).toBe(401);
    expect((await script.request('GET', '/apps')).status).toBe(401);
    expect(
      (await belay.anonymous.request('POST', '/invitations/preview', { token: link.split('#')[1] }))
        .status,
    ).toBe(404);
  });
});

describe('beside another organization, people', () => {
  let other: Person;
  beforeAll(async () => void (other = await belay.addOrganization('founder@example.com')));

  const invite = async (by: Person, email: string): Promise<string> =>
    (await by.post('/invitations', { email, role: 'admin' })).link.split('#')[1];
  const join = async (by: Person, email: string, password: string) =>
    belay.anonymous.post('/invitations/accept', { token: await invite(by, email), password });

  test('can join though its admin made an account for their address, and removed it', async () => {
    const email = 'taken@example.com';
    const { user } = await join(other, email, 'chosen by that admin');
    const squatter = await belay.anonymous.signIn(email, 'chosen by that admin');
    await other.delete(`/members/${user.id}`);

    const token = await invite(belay.owner, email);
    expect(await belay.anonymous.post('/invitations/preview', { token })).toMatchObject({
      hasAccount: false,
    });
    await belay.anonymous.post('/invitations/accept', { token, password: 'my own password' });
    await belay.anonymous.signIn(email, 'my own password');
    await expect(belay.anonymous.signIn(email, 'chosen by that admin')).rejects.toThrow('is wrong');
    expect((await squatter.request('GET', '/apps')).status).toBe(401);
  });

  test('stay signed in there when they are removed here, and must sign in again if they return', async () => {
    const member = await belay.addMember('restricted');
    await join(other, member.email, OWNER.password);
    await belay.owner.delete(`/members/${member.id}`);
    expect((await member.get('/session')).organizations).toMatchObject([{ name: 'Other' }]);
    await join(belay.owner, member.email, OWNER.password);
    expect((await member.request('GET', '/session')).status).toBe(401);
  });

  test('can belong to both, and a link alone does not open their account', async () => {
    const token = (
      await other.post('/invitations', { email: OWNER.email, role: 'restricted' })
    ).link.split('#')[1];
    expect(
      (
        await belay.anonymous.request('POST', '/invitations/accept', {
          token,
          password: 'my own choice',
        })
      ).status,
    ).toBe(403);

    const { organizations } = await belay.anonymous.post('/invitations/accept', {
      token,
      password: OWNER.password,
    });
    expect((await belay.owner.get('/projects')).items).toHaveLength(1);
    expect(
      (await belay.owner.with({ 'belay-organization': organizations[1].id }).get('/projects'))
        .items,
    ).toEqual([]);
  });
});

describe('the REST API', () => {
  test.each([
    ['POST', '/projects', { name: 'a/b' }, 400, 'invalid-arguments', 'name: Must not hold "/"'],
    ['POST', '/projects', { name: 'x', nmae: 'y' }, 400, 'invalid-arguments', 'Unknown field nmae'],
    ['POST', '/projects', { name: 'shop' }, 409, 'name-taken', 'already'],
    ['POST', '/projects', '{"name": hunter2', 400, 'invalid-request', 'not valid JSON'],
    ['POST', '/projects', { name: 'x'.repeat(1_048_576) }, 413, 'invalid-request', '1048576'],
    ['GET', '/apps/a%00b', undefined, 400, 'invalid-arguments', 'control characters'],
    ['GET', '/apps?limit=201', undefined, 400, 'invalid-arguments', 'limit'],
    ['GET', '/audit?cursor=x', undefined, 400, 'invalid-arguments', 'cursor'],
    ['GET', '/nothing', undefined, 404, 'not-found', 'no such route'],
  ])(
    '%s %s is an RFC 9457 problem (case %#)',
    async (method, path, body, status, reason, detail) => {
      const reply = await belay.owner.request(method, path, body);
      expect(reply.headers.get('content-type')).toContain('application/problem+json');
      expect(reply).toMatchObject({
        status,
        body: { status, reason, detail: expect.stringContaining(detail) },
      });
    },
  );

  test('lists page by cursor, newest first', async () => {
    for (const name of ['p1', 'p2', 'p3']) await belay.addApp({ name, deploy: false });
    const first = await belay.owner.get('/apps?search=PRODUCTION/p&limit=2');
    const second = await belay.owner.get(`/apps?search=PRODUCTION/p&limit=2&cursor=${first.next}`);
    expect([...first.items, ...second.items].map(({ name }: Json) => name)).toEqual([
      'p3',
      'p2',
      'p1',
    ]);
    expect(second.next).toBeNull();
  });

  test('every list takes a limit and a cursor, as a route and as a tool', async () => {
    const { paths } = await belay.anonymous.get('/openapi.json');
    const isList = ({ responses }: Json) =>
      responses[200]?.content?.['application/json'].schema.properties?.next;
    const routes = Object.values<Json>(paths)
      .flatMap(({ get }) => (get && isList(get) ? [get] : []))
      .map(({ operationId, parameters }) => [
        operationId,
        parameters.map(({ name }: Json) => name),
      ]);
    const { tools } = await (await (await belay.connect()).client()).listTools();
    const lists = tools
      .filter(({ name }) => name.startsWith('list_'))
      .map(({ name, inputSchema }) => [name, Object.keys(inputSchema.properties!)]);

    const unpaged = [...routes, ...lists].filter(
      ([, takes]) => !takes.includes('limit') || !takes.includes('cursor'),
    );
    // These answer for the 24 hours of a day, and for the ids that are given.
    expect(unpaged.map(([name]) => name)).toEqual(['count_calls', 'list_names']);
  });

  test('a list that is whole by default comes in pages when it is given a limit', async () => {
    const { id: app } = await belay.addApp({ env: { A: '1', B: '2', C: '3' }, deploy: false });
    const agent = await belay.connect();
    expect((await agent.call('get_app', { app })).app).toMatchObject({
      hasEnv: true,
      envVersion: 1,
    });
    const namesIn = ({ items, next }: Json) => [items.map(({ name }: Json) => name).join(), next];
    expect(namesIn(await agent.call('list_env_vars', { app }))).toEqual(['A,B,C', null]);
    const first = await agent.call('list_env_vars', { app, limit: 2 });
    const second = await agent.call('list_env_vars', { app, limit: 2, cursor: first.next });
    expect([namesIn(first)[0], ...namesIn(second)]).toEqual(['A,B', 'C', null]);

    await belay.addMember('restricted');
    expect((await belay.owner.get('/members?limit=1')).items).toHaveLength(1);
  });

  test("a person's call repeats only by its Idempotency-Key", async () => {
    const { id } = await belay.addApp();
    const keyed = belay.owner.with({ 'idempotency-key': 'once' });
    const answers = await times(5, () => keyed.post(`/apps/${id}/actions`, { action: 'restart' }));
    expect(new Set(answers.map(({ job }) => job.id)).size).toBe(1);
    expect(
      (await keyed.request('POST', `/apps/${id}/actions`, { action: 'stop' })).body.reason,
    ).toBe('idempotency-conflict');
  });

  test('a .env file is previewed, and only what differs is saved; one bad line saves nothing', async () => {
    const { id } = await belay.addApp({
      deploy: false,
      env: { SAME: '1', OLD: '2', UNTOUCHED: '3' },
    });
    const text = '\uFEFFexport SAME=1\r\nOLD="two"\r\nNEW=\r\n';
    expect(
      (await belay.owner.post(`/apps/${id}/env-file/preview`, { text })).variables.map(
        ({ difference }: Json) => difference,
      ),
    ).toEqual(['unchanged', 'changed', 'added']);
    expect(
      (await belay.owner.request('POST', `/apps/${id}/env-file`, { text: `${text}oops` })).body
        .detail,
    ).toMatch(/^Line 4:/);
    expect(await belay.owner.post(`/apps/${id}/env-file`, { text })).toMatchObject({
      set: ['NEW', 'OLD'],
      removed: [],
      envVersion: 2,
    });
  });

  test('OpenAPI describes bodies, queries and answers from the schemas', async () => {
    const { paths, components } = await belay.anonymous.get('/openapi.json');
    const { get, post } = paths['/api/v1/apps'];
    expect(post.requestBody.content['application/json'].schema.required).toEqual([
      'environmentId',
      'name',
      'runtime',
    ]);
    expect(get.parameters.map(({ name }: Json) => name)).toContain('cursor');
    expect(components.schemas.App.properties.health.enum).toContain('degraded');
  });
});

test('a call whose answer has no `repeat` is answered alike when it is sent again with its Idempotency-Key', async () => {
  const { id } = await belay.connect();
  const keyed = belay.owner.with({ 'idempotency-key': 'revoke-1' });
  const first = await keyed.post(`/connections/${id}/revoke`);
  expect(await keyed.post(`/connections/${id}/revoke`)).toEqual(first);
});
