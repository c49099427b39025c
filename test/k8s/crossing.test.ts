import { pairs } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { eventually } from '../support/wait.js';
import { givenInstalled, type Installed } from './support/installed.js';
import { containerPatch } from './support/repairs.js';
import { useSite } from './support/site.js';
import { useWebhook } from './support/webhook.js';

const site = useSite();
const webhook = useWebhook(() => site.namespace);
const { belay } = site;

const containerOf = async ({ web }: Installed) =>
  (await web.live()).spec.template.spec.containers[0];

describe('what somebody sets in the middle of a job', () => {
  const uncordon = () => site.kubectl('uncordon', 'standin');
  afterEach(uncordon);

  /** The job has patched. Its new pods find no node until the test waits for its end. */
  async function givenOpen(ask: (given: Installed) => Promise<Json>) {
    const given = await givenInstalled(site, 'Helm 3');
    await site.kubectl('cordon', 'standin');
    const answer = await ask(given);
    await given.web.shows({ job: { steps: [{}, {}, { name: 'verifying' }] } });
    return { ...given, ended: () => uncordon().then(() => belay.owner.ended(answer)) };
  }
  const deploy = ({ ask }: Installed) => ask('deploy', { version: 'hot' });

  test('an image stands when the deploy goes back', async () => {
    const given = await givenOpen(deploy);
    await site.kubectl('set', 'image', given.web.reference, 'app=idle.test/app:mine');
    expect(await given.ended()).toMatchObject({
      status: 'reverted',
      summary: expect.stringContaining(
        'Somebody has changed the image again since, and that stands.',
      ),
    });
    expect((await containerOf(given)).image).toBe('idle.test/app:mine');
    await given.web.shows({ artifact: 'idle.test/app:mine' });
  });

  test('a variable stands, and the others go back', async () => {
    const given = await givenOpen(({ setEnv }) =>
      setEnv({ set: pairs({ MODE: 'hot', GONE: 'hot' }) }),
    );
    await site.kubectl('set', 'env', given.web.reference, 'MODE=mine');
    expect((await given.ended()).status).toBe('reverted');
    expect((await containerOf(given)).env.slice(1)).toEqual(
      pairs({ MODE: 'mine', GONE: 'gone-1' }),
    );
  });

  test('a count of zero stands', async () => {
    const given = await givenOpen(deploy);
    await site.kubectl('scale', given.web.reference, '--replicas=0');
    await given.ended();
    expect((await given.web.live()).spec.replicas).toBe(0);
    expect((await containerOf(given)).image).toBe('idle.test/app:1');
  });
});

test.each([
  [
    'an edit',
    ({ web }: Installed) =>
      site.kubectl('patch', web.reference, ...containerPatch({ workingDir: '/mine' })),
  ],
  [
    'an upgrade',
    ({ apply }: Installed) =>
      apply(1, ({ container }) =>
        Object.assign(container, { image: 'idle.test/app:hot', workingDir: '/mine' }),
      ),
  ],
])(
  '%s that Belay first sees together with its own patch is not put down to the job',
  async (_what, change) => {
    const given = await givenInstalled(site, 'Helm 3');
    const { web, ask, changes } = given;
    const asleep = belay.running('operations');
    webhook.admit = async ({ name, dryRun }) => {
      if (name === web.name && !dryRun)
        for (const { child } of asleep) child.process.kill('SIGSTOP');
      return {};
    };
    const answer = await ask('deploy', { version: 'hot' });
    await eventually(async () =>
      expect((await containerOf(given)).image).toBe('idle.test/app:hot'),
    );
    await change(given);
    await belay.stop('SIGKILL', 'operations');
    await belay.start();

    expect((await belay.owner.ended(answer)).status).toBe('succeeded');
    expect((await changes()).slice(0, 2)).toMatchObject([
      { actor: { type: 'external' }, differences: [{ to: '/mine' }] },
      { job: { id: answer.job.id }, differences: [{ to: 'idle.test/app:hot' }] },
    ]);
  },
);

test('a job does not replace an edit while a passing fault keeps that out of the timeline', async () => {
  const { web, ask, changes } = await givenInstalled(site, 'Helm 3');
  await belay.withDatabase(async (sql) => {
    await sql('CREATE SEQUENCE tries');
    await sql(`CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF NOT EXISTS (SELECT FROM jobs WHERE app_id = NEW.app_id AND open) THEN RAISE 'Not before the job'; END IF;
      IF nextval('tries') <= 5 THEN RAISE 'Not yet'; END IF;
      RETURN NEW; END $$`);
    await sql(`CREATE TRIGGER fail BEFORE INSERT ON changes FOR EACH ROW
      WHEN (NEW.app_id = '${web.id}' AND NEW.kind = 'outside') EXECUTE FUNCTION fail()`);
  });
  await site.kubectl('set', 'image', web.reference, 'app=idle.test/app:mine');
  await web.shows({ artifact: 'idle.test/app:mine' });

  const { id } = await belay.owner.ended(await ask('deploy', { version: 'hot' }));
  expect((await changes()).slice(0, 2)).toMatchObject([
    { job: { id }, differences: [{ from: 'idle.test/app:mine', to: 'idle.test/app:hot' }] },
    { actor: { type: 'external' }, differences: [{ to: 'idle.test/app:mine' }] },
  ]);
});
