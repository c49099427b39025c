import { links } from '#contracts';
import { useBelay } from '../support/belay.js';
import { eventually } from '../support/wait.js';
import {
  button,
  dialog,
  expectText,
  field,
  panel,
  PHONE,
  pick,
  rows,
  useBrowser,
} from './browser.js';
import { expectSound } from './looks.js';

const belay = useBelay();
const open = useBrowser(belay);

const REFUSED = 'Nothing was saved, because this was changed elsewhere';

test('a form follows a change from elsewhere, and once it is touched refuses to save over one', async () => {
  const app = await belay.addApp({ deploy: false });
  const other = await belay.addApp({ deploy: false, name: 'queue' });
  const path = `/apps/${app.id}`;
  const change = (runtime: object) =>
    belay.owner.patch(path, { runtime: { ...app.runtime, ...runtime } });
  const page = await open(`${links.app(app.id)}/settings`, PHONE);
  const form = panel(page, 'Runtime');
  await form.waitFor();
  const expectFolder = (cwd: string) =>
    eventually(async () => expect(await field(form, 'Working folder').inputValue()).toBe(cwd));
  const expectStored = (app: object) =>
    eventually(async () => expect(await belay.owner.get(path)).toMatchObject(app));

  await change({ cwd: '/first' });
  await expectFolder('/first');

  await field(form, 'Deadline seconds').fill('77');
  await change({ cwd: '/second' });
  await button(form, 'Save').click();
  await expectText(form, REFUSED);
  expect(await field(form, 'Deadline seconds').inputValue()).toBe('77');
  await expectStored({ runtime: { cwd: '/second' } });
  await expectSound(page, 'changed-elsewhere');

  await button(form, 'Show the latest').click();
  await expectFolder('/second');
  // Neither its own save nor that of another part of the app is in the way of the next.
  for (const deadlineSeconds of [77, 78]) {
    await field(form, 'Deadline seconds').fill(String(deadlineSeconds));
    await belay.owner.patch(path, { name: `renamed-${deadlineSeconds}` });
    await button(form, 'Save').click();
    await expectStored({ runtime: { cwd: '/second', deadlineSeconds } });
    await button(form, 'Save').click({ trial: true });
  }

  await pick(page, 'Apps', 'shop/production/queue');
  await button(panel(page, 'Depends on'), 'Save').click();
  await expectStored({ dependsOn: [other.id] });
});

test('a dialog does not save over a change that its list has not yet heard of', async () => {
  const { id } = await belay.owner.post('/models', { name: 'small', baseUrl: belay.url });
  const page = await open('/settings/models');
  await button(rows(page, 'small'), 'Edit').click();
  await field(dialog(page), 'Name').fill('tiny');
  await belay.owner.patch(`/models/${id}`, { upstreamModel: 'newer' });
  await button(dialog(page), 'Save').click();
  await expectText(dialog(page), REFUSED);

  await expectText(rows(page, 'small'), 'newer');
  await button(dialog(page), 'Show the latest').click();
  await field(dialog(page), 'Name').fill('tiny');
  await button(dialog(page), 'Save').click();
  await expectText(rows(page, 'tiny'), 'newer');
});
