import { profileOf } from './profile.js';

const NAMES = { groups: 'roles', emailVerified: 'verified' };
const email = 'operator@example.com';

test.each([
  ['UserInfo before the ID token', [{ roles: [] }, { roles: ['sre'] }], []],
  ['the ID token, if only that has them', [{}, { roles: ['sre'] }], ['sre']],
  ['one name that is not in a list', [{ roles: 'sre' }], ['sre']],
  ['no claim of another shape or name', [{ roles: { sre: true }, groups: ['sre'] }], []],
])('groups come from %s', (_where, sources, groups) => {
  expect(profileOf('1', sources, NAMES).groups).toEqual(groups);
});

test.each([
  [[{ email: 'Operator@Example.com', verified: true }], email],
  [[{ email }, { email, verified: 'true' }], email],
  [[{ email, verified: 'false' }], undefined],
  [[{ email }, { email: 'other@example.com', verified: true }], 'other@example.com'],
  [[{ email }, { verified: true }], undefined],
  [[{ email: 'no address', verified: true }], undefined],
])('%j verifies %s', (sources, verified) => {
  expect(profileOf('1', sources, NAMES).verifiedEmail).toBe(verified);
});

test('a name that cannot be stored is left out', () => {
  expect(profileOf('1', [{ name: 'a\0b' }, { name: 'x'.repeat(101) }], NAMES).name).toBeUndefined();
});
