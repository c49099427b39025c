import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { answersAt, corrected } from '../dumps/answers.js';
import {
  answersFileOf,
  DUMP_KEYS,
  DUMP_SECRET,
  dumps,
  eventTypesMissingFrom,
} from '../dumps/dumps.js';
import { Belay } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { readViews } from '../support/views.js';

test('the dumps hold every event type: if not, add a scene and `npm run dump`', () => {
  expect(eventTypesMissingFrom(dumps())).toEqual([]);
});

// They were made on the embedded database, so as services this also moves one into PostgreSQL.
describe.each(dumps())('%s', (dump) => {
  const belay = new Belay();
  beforeAll(() => belay.prepare(DUMP_KEYS, { migrated: false }));
  afterAll(() => belay.close());

  test('is restored, and its events still make its views', async () => {
    expect(await belay.cli(['admin', 'restore', dump])).toMatchObject({ code: 0 });
    const stored = await readViews((text) => belay.shape.sql(text));
    expect(await belay.cli(['admin', 'rebuild-views'])).toMatchObject({ code: 0 });
    expect(await readViews((text) => belay.shape.sql(text))).toEqual(stored);
  });

  test('leaves its keys the power that they had', async () => {
    const guards = dump.includes('0.1.0');
    expect(await belay.shape.sql('SELECT DISTINCT guards FROM keys')).toEqual([{ guards }]);
  });

  test('opens, and the API answers as that of its release did', async () => {
    const released = JSON.parse(gunzipSync(readFileSync(answersFileOf(dump))).toString());
    await belay.start();
    await belay.signIn();
    expect(await answersAt(belay, Object.keys(released))).toMatchObject(corrected(released));
  }, 180_000);

  test('its history reads, its secrets and its chain hold, and its apps start', async () => {
    const { owner } = belay;
    const web = (await owner.get('/apps')).items.find(({ name }: Json) => name === 'web');
    const { items: history } = await owner.get(`/apps/${web.id}/deployments`);
    expect(history.map(({ kind, status }: Json) => `${kind} ${status}`)).toEqual(
      expect.arrayContaining(['deploy succeeded', 'env reverted', 'stop succeeded']),
    );
    expect((await owner.post(`/apps/${web.id}/env/TOKEN/reveal`)).value).toBe(DUMP_SECRET);
    const [plan] = (await owner.get('/plans?status=open')).items;
    expect((await owner.get(`/plans/${plan.id}`)).steps[0].values[0].value).toBe(DUMP_SECRET);
    const [incident] = (await owner.get('/incidents?source=check')).items;
    // A check is sealed whole, so changing it opens it.
    expect(await owner.patch(`/checks/${incident.check.id}`, { name: 'Start page' })).toMatchObject(
      { hasHeaderValue: true },
    );
    expect((await owner.get('/wallet')).balances).toEqual([{ currency: 'EUR', amount: 3100 }]);
    expect((await belay.act(web, 'start')).status).toBe('succeeded');
    expect(await owner.post('/audit/verify')).toMatchObject({ intact: true });
  }, 180_000);
});
