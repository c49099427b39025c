import { useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import type { Person } from '../support/person.js';

const belay = useBelay();

const namesOf = async (ids: string[], person: Person = belay.owner) =>
  Object.fromEntries(
    (await person.get(`/names?ids=${ids.join()}`)).items.map(({ id, ...named }: Json) => [
      id,
      named,
    ]),
  );

test('ids of any kind have names, in their own organization only', async () => {
  const app = await belay.addApp({ name: 'web' });
  const { job } = await belay.owner.get(`/apps/${app.id}`);
  const agent = await belay.connect({ agent: 'Claude Code', name: 'laptop' });
  const { user } = await belay.owner.get('/session');
  const source = await belay.owner.post('/alert-sources', { name: 'Alertmanager' });
  const expected = {
    [app.id]: { name: 'shop/production/web', deleted: false, appId: null },
    [belay.environment.id]: { name: 'shop/production' },
    [job.id]: { name: 'a job', appId: app.id },
    [agent.id]: { name: '"Claude Code" (laptop)' },
    [user.id]: { name: user.name },
    [source.id]: { name: 'Alertmanager' },
  };
  const ids = [...Object.keys(expected), 'app_none'];

  const names = await namesOf(ids);
  expect(names).toMatchObject(expected);
  expect(names).not.toHaveProperty('app_none');
  expect(await namesOf(ids, await belay.addOrganization('other@example.com'))).toEqual({});
});

test('a deleted app keeps its last name', async () => {
  const app = await belay.addApp({ name: 'first', deploy: false });
  await belay.owner.patch(`/apps/${app.id}`, { name: 'second' });
  await belay.owner.patch(`/apps/${app.id}`, { domains: ['shop.example.com'] });
  await belay.owner.ended(await belay.owner.delete(`/apps/${app.id}`));

  expect(await namesOf([app.id])).toEqual({
    [app.id]: { name: 'shop/production/second', deleted: true, appId: null },
  });
  expect(await namesOf([app.id], await belay.addOrganization('third@example.com'))).toEqual({});
});

test('more than 100 ids are refused, and the refusal names the field', async () => {
  const { body } = await belay.owner.request('GET', `/names?ids=${'a,'.repeat(100)}a`);
  expect(body.fields).toEqual([{ path: 'ids', message: expect.stringContaining('at most 100') }]);
});
