import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { times } from '../../support/wait.js';
import { callAs, change as aChange, send } from '../calls.js';
import { ratio } from '../figures.js';
import { inTurn, p50Of, sampleBySample, timed } from '../measure.js';
import { addQuickApp, connectUnlimited, type Row } from '../rig.js';

const WITHOUT_JOB = 1000;
/** Fewer, since each waits for its job to end. */
const WITH_JOB = 15;
/** That wait lets the machine fall idle, which slows the next call. So the baseline waits too. */
const REST_MS = 200;
/** A connection keeps the time of each change for an hour, and no real limit lets that list grow long. */
const PER_CONNECTION = 100;

export const change: Row = async (rig) => {
  const { rounds } = rig.options;
  const [belay, echoCall] = [await rig.services(), await rig.echo()];
  const database = new pg.Client(belay.env.DATABASE_URL);
  await database.connect();
  rig.atEnd(() => database.end());
  await database.query('CREATE TABLE baseline (id bigserial PRIMARY KEY, value text)');
  const bare = () =>
    timed(async () => {
      await send(echoCall());
      await database.query('INSERT INTO baseline (value) VALUES ($1)', ['hello']);
    });

  /** Times one env change after another, each once the job of the one before has ended. */
  const changing = async (app: { id: string }, samples: number) => {
    const count = Math.ceil((samples * (rounds + 1)) / PER_CONNECTION);
    const agents = await times(count, () => connectUnlimited(belay));
    let turn = 0;
    return async () => {
      const agent = agents[turn++ % count]!;
      let answer = '';
      const ms = await timed(
        async () => (answer = await send(callAs(agent, belay, aChange(app.id)))),
      );
      const accepted = JSON.parse(answer).result.structuredContent;
      if (accepted.job) await agent.ended(accepted);
      return ms;
    };
  };
  const withoutJob = await changing(await belay.addApp({ deploy: false }), WITHOUT_JOB);
  const withJob = await changing(await addQuickApp(belay), 2 * WITH_JOB);
  const backToBack = (sample: () => Promise<number>) => () => p50Of(WITHOUT_JOB, sample);
  const rested = (sample: () => Promise<number>) => () => sleep(REST_MS).then(sample);
  return [
    ratio(
      'p50 of an env change that needs no job, against an echo and an insert',
      await inTurn(rounds, backToBack(withoutJob), backToBack(bare)),
      'ms',
      { atMost: 6 },
    ),
    ratio(
      'p50 of one that starts a job, each side after a pause',
      await sampleBySample(rounds, WITH_JOB, rested(withJob), rested(bare)),
      'ms',
      { atMost: 6 },
    ),
    ratio(
      'the same, against an echo and an insert with no pause',
      await inTurn(rounds, () => p50Of(WITH_JOB, rested(withJob)), backToBack(bare)),
      'ms',
      { atMost: 5 },
    ),
  ];
};
