import { randomBytes } from 'node:crypto';
import type { Belay } from '../../support/belay.js';
import { eventually } from '../../support/wait.js';
import { callAs, change, send, type ToolUse } from '../calls.js';
import { ratio } from '../figures.js';
import { sampleBySample, timed } from '../measure.js';
import { accessLog } from '../access-log.js';
import { connectUnlimited, type Row } from '../rig.js';

const SAMPLES = 100;
const MIB = 1024 * 1024;
/** A token, a private key, a bundle of certificates. The mask reads further around a longer one. */
const SECRET_LENGTHS = [44, 2000, 12_000];
const OLD_VALUES = 1000;
const CHANGES = 10;

export const readLogs = (app: string, args: object, expected: RegExp): ToolUse => ({
  name: 'get_app_logs',
  args: { app, ...args },
  expected,
});

/** A running app that has printed so much of an access log. */
export async function addLoggingApp(belay: Belay, bytes: number, secretLength = 44) {
  const TOKEN = randomBytes(secretLength).toString('base64url').slice(0, secretLength);
  const app = await belay.addApp({ env: { TOKEN } });
  await app.print(`${accessLog(bytes)}the end\n`);
  await eventually(async () => {
    const { logs } = await belay.owner.get(`/apps/${app.id}/logs?lines=1`);
    if (logs !== 'the end') throw new Error('The log is still being written');
  });
  return app;
}

export const logs: Row = async (rig) => {
  const { rounds } = rig.options;
  const belay = await rig.services();
  const agent = await connectUnlimited(belay);
  const tenLinesOf = async (bytes: number, secretLength: number) => {
    const { id } = await addLoggingApp(belay, bytes, secretLength);
    const call = callAs(agent, belay, readLogs(id, { lines: 10 }, /the end","lines":10/));
    return () => timed(() => send(call));
  };
  const changeWithNote = async (oldValues: number) => {
    const { id } = await belay.addApp({ deploy: false });
    for (let count = 0; count < oldValues; count++) {
      const set = [{ name: 'TOKEN', value: randomBytes(32).toString('base64url') }];
      await belay.owner.patch(`/apps/${id}/env`, { set });
    }
    return () => {
      const use = change(id);
      return timed(() =>
        send(callAs(agent, belay, { ...use, args: { ...use.args, note: 'Rotating the token' } })),
      );
    };
  };
  const figures = [];
  for (const length of SECRET_LENGTHS) {
    const [long, short] = [await tenLinesOf(4 * MIB, length), await tenLinesOf(850, length)];
    const measure = `p50 of ten lines of a 4 MiB log, against a short log, with a secret of ${length} bytes`;
    figures.push(
      ratio(measure, await sampleBySample(rounds, SAMPLES, long, short), 'ms', { atMost: 2 }),
    );
  }
  return [
    ...figures,
    ratio(
      'p50 of a change with a note after 1,000 changes, against a new app',
      await sampleBySample(
        rounds,
        CHANGES,
        await changeWithNote(OLD_VALUES),
        await changeWithNote(0),
      ),
      'ms',
      { atMost: 2 },
    ),
  ];
};
