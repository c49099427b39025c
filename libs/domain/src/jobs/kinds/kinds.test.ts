import { Action, Refusal } from '#contracts';
import { differs, fieldOf } from '../../specs/diff.js';
import { Given, PERSON } from '../../testing/given.js';
import { JOB_KINDS } from './index.js';

const release = { version: 'v0', artifact: 'v0' };

function appIn(state: string) {
  if (state === 'not_deployed') return new Given({ repository: '/git' }).app;
  const given = Given.runningVersion('v1');
  if (state === 'stopped') given.act('stop', PERSON);
  return given.settles().app;
}

// Owners are asked, and pods are replaced, by what the table says. So it must be what happens.
describe.each(Action.options)('a %s', (action) => {
  const rules = JOB_KINDS[action];

  test.each(rules.from)('of an app that is %s does what its entry says', (state) => {
    const app = appIn(state);
    expect(app.state).toBe(state);
    const changes = rules.changes(app, { version: 'v2', release });
    if (changes instanceof Refusal) throw new Error(changes.message);

    expect(rules.writes).toEqual(expect.arrayContaining(changes.filter(differs).map(fieldOf)));
    expect(changes.find(({ path }) => path === 'state')?.to ?? state).toBe(rules.leaves);
  });
});
