import type { App } from '#domain';
import type { Instance } from '../runtimes/inspector.js';
import { LogSamples } from './log-samples.js';

const SEEN_AT = Date.parse('2026-01-01T12:00:00Z');
const app = { id: 'app_1' } as App;
const instance = { name: 'web-0', ready: true, createdAt: SEEN_AT - 60_000 } as Instance;

/** @param log each line by the milliseconds from it to when Belay saw the next change */
async function lastSampleOf(log: [number, string][]) {
  const excerpt = {
    logs: log.map(([, text]) => text).join('\n'),
    times: log.map(([ms]) => new Date(SEEN_AT - ms).toISOString()),
  };
  const kept = await new Promise<string>((keep) => {
    const parts = [
      { logs: async () => [excerpt] },
      {
        sampleOf: async () => ({ kind: 'baseline', sealed: null }),
        keepSample: async (_id: string, sealed: string) => keep(sealed),
      },
      { seal: String },
      console,
    ];
    const samples = new LogSamples(
      ...(parts as unknown as ConstructorParameters<typeof LogSamples>),
    );
    samples.takeLast(app, 'chg_1', [instance], SEEN_AT);
  });
  return JSON.parse(kept);
}

test('errors from the moment before Belay saw a change are not taken for usual, and older ones are', async () => {
  const sample = await lastSampleOf([
    [30_000, 'ERROR cache miss'],
    [10_000, 'GET /cart 200'],
    [300, 'ERROR password refused'],
  ]);
  expect(sample).toMatchObject({ lines: 2, errors: [{ words: ['error', 'cache', 'miss'] }] });
});
