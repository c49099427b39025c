import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addAlertSource, firing } from '../support/alerts.js';
import type { Env } from '../support/child.js';
import { useBelay } from '../support/integration.js';

// test/k8s/on-call.test.ts runs the commands of the guide. These are the rest.

const belay = useBelay();
let token: string;
beforeAll(async () => void (token = (await belay.owner.post('/personal-keys')).key));

const run = (args: string[], env: Env = {}) => belay.cli(args, { BELAY_TOKEN: token, ...env });

test('incidents and unmatched alerts are listed, shown and closed', async () => {
  const [app, source] = [await belay.addApp({ deploy: false }), await addAlertSource(belay)];
  const { incident } = await source.fire(
    app,
    {},
    { description: '\u001b[2JFirst line\nSecond line' },
  );
  await source.send(firing({ belay_app: 'nothing' }));

  const [shown, unmatched, sources] = await Promise.all([
    run(['incident', 'show', incident.id]),
    run(['alerts', 'unmatched']),
    run(['alerts', 'sources']),
  ]);
  expect(shown.stdout).toContain(
    "  The alert's own words:\n  > HighErrorRate (critical)\n  > First line\n  > Second line",
  );
  expect(unmatched.stdout).toMatch(
    /HighErrorRate +firing +from Alertmanager\n +fits no app\n.*belay_app=nothing/,
  );
  expect(sources.stdout).toContain(source.id);

  expect((await run(['incident', 'close', incident.id])).stdout).toMatch(/closed +HighErrorRate/);
  expect((await run(['alerts', 'remove-source', source.id])).code).toBe(0);
  expect((await run(['incidents', '--status', 'open'])).stdout).toBe('No incidents.\n');
  expect((await belay.owner.get('/alert-sources')).items).toEqual([]);
});

test("belay.yaml and a command set an environment's settings, and each leaves alone what it does not name", async () => {
  const file = join(belay.folder, 'belay.yaml');
  writeFileSync(
    file,
    'projects: [{name: shop, environments: [{name: production, healthIncidents: true, openPlans: 5}]}]',
  );
  const settings = () => belay.owner.get(`/environments/${belay.environment.id}`);
  expect((await run(['apply', '-f', file])).stdout).toContain(
    'set openPlans to 5 in environment shop/production',
  );
  await run(['environment', 'set', 'production', '--open-plans', '7']);
  expect(await settings()).toMatchObject({ healthIncidents: true, openPlans: 7 });
  await run(['environment', 'set', 'production', '--no-health-incidents']);
  expect(await settings()).toMatchObject({ healthIncidents: false, openPlans: 7 });
});

test.each([
  [['agents', 'resume'], 'with your password'],
  [['channels', 'add-pagerduty', 'On call'], 'PAGERDUTY_ROUTING_KEY: must be set'],
  [['environment', 'set', 'production', '--open-plans', 'many'], 'openPlans: '],
  [
    ['environment', 'prometheus', 'production', 'http://127.0.0.1:1', '--query', 'up{job="$app"}'],
    '--query: must be a name',
  ],
  [['metrics', 'nothing'], 'no such app'],
])('%j fails, and says why', async (args, why) => {
  expect(await run(args)).toMatchObject({ code: 1, output: expect.stringContaining(why) });
});
