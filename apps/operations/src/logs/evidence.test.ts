import { Refusal } from '#contracts';
import { PermanentError } from '../runtimes/runtime.js';
import { maskedCause } from './evidence.js';

describe('given a job that cannot go on, and a mask that cannot be had', () => {
  const noMask = new Refusal('unavailable', 'The cluster cannot be reached.');

  test("Belay's own reason is still told", async () => {
    const { rawCause } = new PermanentError('Somebody has changed configmap/web.');
    expect((await maskedCause(rawCause, noMask)).detail).toBe(
      'Somebody has changed configmap/web. The cluster cannot be reached.',
    );
  });

  test("the runtime's words are withheld", async () => {
    const { rawCause } = new PermanentError('Invalid value: "hunter2"', { quoted: true });
    expect((await maskedCause(rawCause, noMask)).detail).toBe('The cluster cannot be reached.');
  });
});
