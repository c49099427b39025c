import { useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import type { Person } from '../support/person.js';
import { Repository } from '../support/repository.js';
import { times } from '../support/wait.js';

const belay = useBelay();

const newKey = async (options: object, member = belay.owner) =>
  belay.anonymous.withKey((await member.post('/personal-keys', options)).key);

describe('guards', () => {
  /** An app with every guard on, and the requests that would each loosen one. */
  async function guarded(name: string, script: Person) {
    const environment = await belay.addEnvironment(name);
    const env = { LOCKED: 'a locked value', SECRET: 'a secret value' };
    const app = await new Repository(belay).addApp({ env, environmentId: environment.id });
    const path = `/apps/${app.id}`;
    // Any key may tighten.
    await script.patch(`/environments/${environment.id}`, { protected: true });
    await script.patch(`${path}/env/LOCKED`, { locked: true, plain: false });
    await script.ended(await script.post(`${path}/actions`, { action: 'stop', hold: true }));
    const loosenings: [string, string, object?][] = [
      ['PATCH', `/environments/${environment.id}`, { protected: false }],
      ['PATCH', `${path}/env/LOCKED`, { locked: false }],
      ['PATCH', `${path}/env`, { set: [{ name: 'LOCKED', value: 'x', locked: false }] }],
      ['PATCH', `${path}/env/SECRET`, { plain: true }],
      ['PATCH', `${path}/env`, { set: [{ name: 'SECRET', value: 'x', plain: true }] }],
      ['PATCH', `${path}/preview-settings`, { enabled: true }],
      ['POST', `${path}/actions`, { action: 'deploy', version: 'v1' }],
      ['DELETE', path],
    ];
    const reasons = [];
    for (const request of loosenings) reasons.push((await script.request(...request)).body.reason);
    return { path, reasons };
  }

  test('a key without them can tighten a guard, and loosen none', async () => {
    const script = await newKey({ guards: false });
    const { path, reasons } = await guarded('tight', script);
    expect(reasons).toEqual(reasons.map(() => 'permission'));
    expect(await belay.owner.get(path)).toMatchObject({ protected: true, held: true });
    expect(
      (await script.request('POST', `${path}/actions`, { action: 'start' })).body.detail,
    ).toMatch(/^To end a hold needs the "guards" permission/);
    await script.patch(`${path}/env`, {
      set: [{ name: 'OTHER', value: 'x', plain: false, locked: false }],
    });
  });

  test('nor can it show a secret that an undo brought back under a plain name', async () => {
    const script = await newKey({ guards: false });
    const { id } = await belay.addApp({ env: { REGION: 'once a secret' }, deploy: false });
    await belay.owner.patch(`/apps/${id}/env`, {
      set: [{ name: 'REGION', value: 'north', plain: true }],
    });
    await script.patch(`/apps/${id}/env/REGION`, { plain: true });
    await script.post(`/apps/${id}/env/changes/2/undo`);
    expect((await script.request('PATCH', `/apps/${id}/env/REGION`, { plain: true })).status).toBe(
      403,
    );
  });

  test('a key has them unless it is made without', async () => {
    const { reasons } = await guarded('loose', await newKey({}));
    expect(reasons).toEqual(reasons.map(() => undefined));
    const { items } = await belay.owner.get('/personal-keys?limit=2');
    expect(items).toMatchObject([{ guards: true }, { guards: false }]);
  });
});

test.each([
  ['that the gateway makes', { readOnly: true }, { action: 'stop' }],
  ['that operations makes', {}, { action: 'stop' }],
  ['of a bad body', {}, { action: 'dance' }],
])(
  "past 600 a minute, a member's refusals %s are counted, over all their keys",
  async (_, options, body) => {
    const member = await belay.addMember('admin');
    const { id } = await belay.addApp({ deploy: false });
    const keys = await times(2, () => newKey(options, member));
    const send = (index: number) => keys[index % 2]!.request('POST', `/apps/${id}/actions`, body);
    const sent = [];
    // All at once, the last would wait for longer than a call may take on a busy machine.
    while (sent.length < 750) sent.push(...(await times(50, send)));
    expect(sent.filter(({ status }) => status < 400 || status >= 500)).toEqual([]);

    const { text } = await belay.owner.request(
      'GET',
      `/audit/export?member=${member.id}&target=${id}`,
    );
    const rows: Json[] = text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(rows.reduce((sum, { count }) => sum + count, 0)).toBe(750);
    expect(rows.length).toBeLessThan(680);
  },
);

test('an expired key is refused on the record', async () => {
  const script = await newKey({ expiresAt: '2020-01-01T00:00:00Z' });
  expect((await script.request('GET', '/apps')).status).toBe(401);
  expect((await belay.owner.get('/audit?reason=credential-expired')).items).toHaveLength(1);
});
