import { appNameFor } from './app-names.js';
import { podPattern } from './pod-names.js';

test.each([
  [[], 'web'],
  [['web'], 'cronjob-web'],
  [['web', 'cronjob-web'], 'cronjob-web-2'],
])('where %j are taken, the app of cronjob/web is %s', (taken, name) => {
  expect(appNameFor('cronjob/web', new Set(taken))).toBe(name);
});

test('long names that begin alike get app names that fit, and differ', () => {
  const taken = new Set<string>();
  for (const end of 'abcd') taken.add(appNameFor(`deployment/${'x'.repeat(70)}${end}`, taken));
  expect([...taken].map(({ length }) => length)).toEqual([63, 63, 63, 63]);
});

const LONG = 'x'.repeat(52);

test.each([
  ['daemonset/agent', 'agent-x7k2p', true],
  ['daemonset/agent', 'agent-proxy-x7k2p', false],
  ['cronjob/report', 'report-29981280-x7k2p', true],
  ['cronjob/report', 'report-29981280-3-x7k2p', true],
  ['cronjob/report', 'report-weekly-29981280-x7k2p', false],
  [`cronjob/${LONG}`, `${LONG}-29981x7k2p`, true],
])('of %s, %s is a pod: %s', (workload, pod, isOwn) => {
  expect(new RegExp(`^${podPattern(workload)}$`).test(pod)).toBe(isOwn);
});
