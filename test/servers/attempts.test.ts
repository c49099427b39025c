import { PostgresServer } from '../support/postgres.js';
import { query } from '../support/shapes.js';
import { eventually } from '../support/wait.js';
import { belayUp, own } from './support/owned.js';

/** A deploy on its tenth attempt, whose app has yet to settle. */
async function givenLastAttempt() {
  const postgres = own(await PostgresServer.create());
  const belay = await belayUp({ DATABASE_URL: postgres.url });
  const { id } = await belay.addApp({ runtime: { settleSeconds: 5 }, deploy: false });
  const path = `/apps/${id}`;
  const answer = await belay.owner.post(`${path}/actions`, { action: 'deploy' });
  await eventually(async () =>
    expect((await belay.owner.get(path)).job.steps.at(-1).name).toBe('verifying'),
  );
  await query(postgres.url, 'UPDATE job_leases SET attempts = 10');
  return { postgres, belay, answer };
}

test('a job is given up after its tenth worker has crashed', async () => {
  const { belay, answer } = await givenLastAttempt();
  await belay.stop('SIGKILL');
  await belay.start();
  expect(await belay.owner.ended(answer)).toMatchObject({
    status: 'failed',
    cause: { detail: 'The job was interrupted 10 times.' },
  });
});

test.each(['fast', 'immediate'] as const)(
  'it is not held against a job that the database is stopped: %s',
  async (mode) => {
    const { postgres, belay, answer } = await givenLastAttempt();
    await postgres.stop(mode);
    await eventually(() => expect(belay.log).toContain('A job waits for the database'));
    await postgres.start();
    await eventually(async () =>
      expect((await belay.owner.ended(answer)).status).toBe('succeeded'),
    );
  },
);
