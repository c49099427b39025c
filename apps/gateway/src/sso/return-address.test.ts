import { ReturnAddress } from './return-address.js';

test.each([
  ['/', '/'],
  ['/history?status=failed#top', '/history?status=failed'],
  ['/apps/../consent/a b', '/consent/a%20b'],
])('%j leads to %s', (given, page) => {
  expect(ReturnAddress.parse(given)).toBe(page);
});

test.each([
  '',
  'apps',
  '@example.com',
  'https://example.com/',
  '//example.com',
  '/\\example.com',
  '/\t/example.com',
  '/.//example.com',
  '/api/v1/audit/export',
  '/apps/../oauth/authorize',
  `/${'é'.repeat(400)}`,
])('%j is no page of the console', (given) => {
  expect(ReturnAddress.safeParse(given).error?.issues[0]?.message).toContain('page of the console');
});
