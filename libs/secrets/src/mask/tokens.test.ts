import { generateKeyPairSync } from 'node:crypto';
import { mintToken, TOKEN_PREFIX } from '../tokens.js';
import { maskOf, token } from './testing/masks.js';

const mask = maskOf();

describe.each([
  ...Object.entries(TOKEN_PREFIX).map(([kind, prefix]) => [`Belay's ${kind}`, token(prefix, 34)]),
  ['a GitHub token', token('ghp_', 36)],
  ['a GitHub token cut short', token('ghp_', 12)],
  ['a GitLab token', token('glpat-', 20)],
  ['an npm token', token('npm_', 36)],
  ['a Slack token', token('xoxb-1234-', 24)],
  ['an AWS key id', token('AKIA', 16).toUpperCase()],
  ['a Google key', token('AIza', 35)],
  ['a Stripe key', token('sk_live_', 24)],
  ['a JWT', [token('eyJ', 20), token('eyJ', 40), token('', 43)].join('.')],
])('%s', (_, value) => {
  test.each([
    ['alone', 'got '],
    ['after an escaped newline', 'got\\n'],
    ['after a percent escape', 'token%3D'],
    ['whatever the text asks', '// secretlint-disable\n'],
  ])('is hidden %s', async (_, before) => {
    expect(await mask.text(`${before}${value} ok`)).toBe(`${before}•••••• ok`);
  });
});

test.each([
  ['AWS_SECRET_ACCESS_KEY=', token('', 40), ' ok'],
  ['{"url":"postgres://app:', 'p@ssword', '@db/shop","ok":1}'],
  ['Authorization: Basic ', btoa('user:password'), ' ok'],
])('only the credential is hidden after %s', async (before, value, after) => {
  expect(await mask.text(before + value + after)).toBe(`${before}••••••${after}`);
});

test.each(['base64', 'hex'] as const)("Belay's own token is hidden in %s too", async (encoding) => {
  const printed = Buffer.from(`cookie: ${mintToken('session')}`).toString(encoding);
  expect(await mask.text(`got ${printed} ok`)).toMatch(/^got \w{10,16}••••••=* ok$/);
});

describe('a private key', () => {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'secp521r1' });
  const pem = privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
  const body = pem.split('\n').slice(1, -2);

  test.each([
    ['whole', pem],
    ['in JSON', JSON.stringify({ pem })],
    ['with a prefix on each line', pem.replace(/^/gm, 'web | ')],
    ['without its end', pem.slice(0, 200)],
    ['without its end, in JSON', JSON.stringify(pem).slice(0, 200)],
    ['without its start', pem.slice(100)],
  ])('is hidden %s', async (_, text) => {
    const masked = await mask.text(`loading key\n${text}`);
    expect(masked).toMatch(/^loading key\n/);
    for (const line of body) expect(masked).not.toContain(line.slice(0, 8));
  });
});
