import { Mask } from '#secrets';
import { accessLog, secret } from '../access-log.js';
import { ratio } from '../figures.js';
import { inTurn, p50Of } from '../measure.js';
import type { Row } from '../rig.js';

const MIB = 1024 * 1024;

/** The mask is built beforehand, as operations keeps one for each app. */
function masking(secrets: number, mebibytes: number) {
  const mask = new Mask(
    Array.from({ length: secrets }, (_, index) => ({ value: secret(index), byAgent: false })),
  );
  const log = accessLog(mebibytes * MIB);
  const expected = log.replaceAll(/token=[\w-]+/g, 'token=••••••');
  return () =>
    p50Of(3, async () => {
      const began = performance.now();
      const masked = await mask.text(log);
      const ms = performance.now() - began;
      if (masked !== expected) throw new Error('The mask hid too little or too much');
      return ms;
    });
}

export const mask: Row = async ({ options: { rounds } }) => [
  ratio(
    'masking 1 MiB with 1,000 secrets, against 10',
    await inTurn(rounds, masking(1000, 1), masking(10, 1)),
    'ms',
    { atMost: 2 },
  ),
  ratio('masking 10 MiB, against 1', await inTurn(rounds, masking(10, 10), masking(10, 1)), 'ms', {
    atMost: 11,
  }),
];
