import { Email } from './email.js';

test.each([
  [' Ann.O+x@Example.com ', 'ann.o+x@example.com'],
  ['team@bücher.example', 'team@xn--bcher-kva.example'],
  ['Team@BU\u0308CHER.example', 'team@xn--bcher-kva.example'],
  ['team@example.xn--p1ai', 'team@example.xn--p1ai'],
  ['team@example.рф', 'team@example.xn--p1ai'],
  ['team@例子。公司', 'team@xn--fsqu00a.xn--55qx5d'],
  ['team@col·legi.example', 'team@xn--collegi-xma.example'],
  ['Jose\u0301@example.com', 'josé@example.com'],
  ["r&d.o'neil@example.com", "r&d.o'neil@example.com"],
])('%s is kept as %s', (typed, kept) => {
  expect([Email.parse(typed), Email.parse(kept)]).toEqual([kept, kept]);
});

test.each([
  '',
  'ann',
  'ann@localhost',
  'ann@@example.com',
  'ann..o@example.com',
  'ann o@example.com',
  'ann@example.com,bob@example.com',
  'ann@example.com\nBcc: bob',
  'ann@bücher.example/x',
  'ann@127.0.0.1',
  'a\u200Bnn@example.com',
  '\u212Aim@example.com',
  `${'a'.repeat(250)}@example.com`,
])('%j is no address', (typed) => {
  expect(Email.safeParse(typed).error?.issues).toHaveLength(1);
});
