import { generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
import { excerpt, excerptOfEnd, Mask, type Masker } from './index.js';
import { maskPassage } from './passage.js';
import { ENCODINGS } from './testing/encodings.js';
import { byAgent, byPerson, logOf, maskOf, token } from './testing/masks.js';

const filler = (lines: number) =>
  Array.from({ length: lines }, (_, line) => `GET /orders/${line} 200 😀`).join('\n');
const wrapped = (text: string, width: number, indent = '') =>
  text.replace(new RegExp(`.{${width}}`, 'g'), `$&\n${indent}`);

const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const PEM = privateKey.export({ type: 'pkcs8', format: 'pem' }).toString().trimEnd();

/** Each line of the text, masked as a passage of its own. */
async function lineByLine(text: string, mask: Mask) {
  const log = logOf(text);
  const passages = log.lines.map((_, start) => maskPassage(log, { start, end: start + 1 }, mask));
  return (await Promise.all(passages)).flatMap(({ lines }) => lines).join('\n');
}

describe('a passage is masked as the whole log is', () => {
  const shortLines = Array.from({ length: 150 }, (_, line) => `k${line}`).join('\n');
  const long = Array.from({ length: 120 }, (_, word) => `w${word}`).join('.');
  const hex = Buffer.from(long).toString('hex');

  test.each([
    ['a secret of many short lines', shortLines, shortLines],
    ['a secret wrapped over lines', long, wrapped(long, 5)],
    ['one with blank lines and colours in it', long, wrapped(long, 40, '\n\x1b[0m\n      ')],
    ['one in base64', long, wrapped(btoa(long), 7)],
    ['one in hex with colons', long, wrapped(hex.replace(/../g, '$&:'), 15, '    ')],
    ['a private key with a prefix on each line', '', PEM.replace(/^/gm, 'web | ')],
    ['a private key without its end', '', PEM.replace(/\n-----END.*/, '')],
    ['a private key without its start', '', PEM.slice(100)],
    ['a token below its name', '', `AWS_SECRET_ACCESS_KEY =\n  ${token('', 40)}`],
  ])('inside %s', async (_, secret, printed) => {
    const mask = maskOf(secret);
    const text = [filler(150), printed, filler(150)].join('\n');
    const whole = await mask.text(text);
    expect(whole).toContain('••••••');
    expect(await lineByLine(text, mask)).toBe(whole);
  });

  test('wherever it begins and ends, in any encoding', async () => {
    const secret = fc.string({
      unit: fc.constantFrom(...Array.from('abXY01 "\\\n%é😀')),
      minLength: 6,
      maxLength: 400,
      size: 'max',
    });
    const encoding = fc.constantFrom(...Object.values(ENCODINGS));
    const owner = fc.constantFrom(byPerson, byAgent);
    const cuts = fc.tuple(fc.nat(), fc.integer({ min: 1, max: 5 }));
    await fc.assert(
      fc.asyncProperty(secret, encoding, owner, cuts, async (value, encode, own, [at, length]) => {
        const mask = new Mask([own(value)]);
        const printed = wrapped(encode(value), 20).toWellFormed();
        const text = [filler(250), printed, filler(250)].join('\n');
        const start = 248 + (at % (printed.split('\n').length + 2));
        const { lines } = await maskPassage(logOf(text), { start, end: start + length }, mask);
        expect(lines).toEqual((await mask.text(text)).split('\n').slice(start, start + length));
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});

describe('an excerpt', () => {
  const counting = () => {
    const mask = maskOf('hunter2');
    const counter = {
      characters: 0,
      reach: mask.reach,
      text: ((text, edges) => {
        counter.characters += `${edges?.lead}${text}${edges?.trail}`.length;
        return mask.text(text, edges);
      }) satisfies Masker['text'],
    };
    return counter;
  };

  test.each([
    ['short lines', filler(100_000)],
    ['lines that look like those of a private key', `${'x'.repeat(64)}\n`.repeat(50_000)],
    ['one line of megabytes', `${'z. '.repeat(700_000)}\n${filler(20)}`],
  ])('of ten lines masks little more than those, after %s', async (_, text) => {
    const mask = counting();
    expect(await excerpt(logOf(text), mask, { lines: 10 })).toMatchObject({ lines: 10, cut: true });
    expect(mask.characters).toBeLessThan(2000);
  });

  test('masks as much for a right guess at a secret as for a wrong one', async () => {
    const log = logOf(`${filler(5000)}\npassword hunter2\n${filler(5000)}`);
    const [right, wrong] = [counting(), counting()];
    await excerpt(log, right, { lines: 1, search: 'hunt' });
    await excerpt(log, wrong, { lines: 1, search: 'hint' });
    expect(right.characters).toBe(wrong.characters);
  });

  test('finds a line many passages back', async () => {
    const log = logOf(`first\nwanted hunter2\n${filler(20_000)}`);
    expect(await excerpt(log, counting(), { lines: 9, search: 'wanted' })).toMatchObject({
      logs: 'wanted ••••••',
      lines: 1,
      cut: false,
    });
  });

  test.each([
    ['too few lines', filler(5), { lines: 10 }],
    ['too little before its lines', filler(15), { lines: 10 }],
    ['too few that match', filler(500), { lines: 10, search: '/499' }],
    ['the middle of a private key', PEM.split('\n').slice(2, -2).join('\n'), { lines: 1 }],
  ])("is not made of a log's end that has %s", async (_, text, query) => {
    expect(await excerptOfEnd(logOf(text, true), counting(), query)).toBeUndefined();
  });
});
