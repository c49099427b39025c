import { maskOf } from './testing/masks.js';

const mask = maskOf();
const SESSION = 's%3ATk4mWq9z.Lp2x/Rv7n==';

describe.each([
  'Cookie: sid=…',
  'Cookie: theme=dark; sid=…; _ga=…\nHost: shop.example.test',
  'Cookie: prefs={"a":1}; sid="…"',
  'Set-Cookie: sid=…',
  'set-cookie: sid=…; Domain=shop.example.test; Path=/checkout; SameSite=Strict; Secure',
  '{"cookie":"sid=…","url":"/search?q=trousers"}',
  "{ cookie: 'sid=…', accept: 'text/html;level=second' }",
  "'set-cookie': [\n  'sid=…; Path=/',\n  'cart=…; Expires=Wed, 21 Oct 2027 07:28:00 GMT; HttpOnly'\n]",
  "rawHeaders: [\n  'Cookie',\n  'sid=…',\n  'Accept'\n]",
  '"set-cookie": [\n  "sid=…"\n]',
  'map[Cookie:[sid=…] Host:[shop]]',
  "[(b'cookie', b'sid=…')]",
  '"HTTP_COOKIE"=>"sid=…"',
  'http_cookie="sid=…" upstream=checkout',
])('%j', (form) => {
  const [text, masked] = [form.replaceAll('…', SESSION), form.replaceAll('…', '••••••')];

  test('loses its values and no more', async () => {
    expect(await mask.text(text)).toBe(masked);
  });

  test('in JSON too', async () => {
    expect(await mask.text(JSON.stringify({ text }))).toBe(JSON.stringify({ text: masked }));
  });
});

test('a long cookie is hidden whole, and so is the one after it', async () => {
  expect(await mask.text(`Cookie: state=${'x1'.repeat(3000)}; sid=${SESSION}`)).toBe(
    'Cookie: state=••••••; sid=••••••',
  );
});

test.each([
  'cookie: missing, redirecting to /login?next=checkout',
  'invalid cookie: signature mismatch',
  'has_cookie=true upstream=checkout',
  'Set-Cookie: sid=; Max-Age=0; Path=/checkout',
  'Cookie: sid=${SESSION_ID}',
  'Vary: Cookie, Accept-Encoding',
  'HOME=/home/ann; PATH=/usr/bin',
])('ordinary text is left: %s', async (text) => {
  expect(await mask.text(text)).toBe(text);
});
