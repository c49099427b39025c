import { roleOfGroups, signedInAfresh } from './single-sign-on.js';

test.each([
  [['staff', 'leads'], 'owner'],
  [['staff', 'sre'], 'admin'],
  [['staff'], 'restricted'],
  [['SRE', 'sre-interns'], undefined],
  [[], undefined],
])('the groups %j give the role %s', (groups, role) => {
  const groupsByRole = { owner: ['leads'], admin: ['sre'], restricted: ['staff'] };
  expect(roleOfGroups(groups, groupsByRole)).toBe(role);
});

test.each([
  ['at once', 1000, 1, true],
  ['and then read a consent page for a minute', 940, 70, true],
  ['ten seconds before being asked', 989, 1, false],
  ['at no known time', undefined, 1, false],
  ['at time zero', 0, 1, false],
])('a person who signed in %s', (_when, authTime, askedSecondsAgo, afresh) => {
  expect(signedInAfresh({ iat: 1000, auth_time: authTime }, askedSecondsAgo)).toBe(afresh);
});
