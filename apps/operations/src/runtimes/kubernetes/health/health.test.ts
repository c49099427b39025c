import { ago, crashed, NOW, pod, tree, workload } from '../testing/objects.js';
import { judgeHealth, nextJudgementIn } from './health.js';

const unready = { ready: false };
const backFor = (seconds: number) => ({
  ...crashed(4),
  ready: true,
  state: { running: { startedAt: ago(seconds) } },
});

test.each([
  ['all are ready', [pod(), pod()], 'healthy', undefined],
  ['one more is starting', [pod(), pod(), pod(unready, { age: 1 })], 'healthy', undefined],
  ['one more is crashing', [pod(), pod(), pod(crashed(3))], 'degraded', 'crash-loop'],
  ['one is missing', [pod()], 'degraded', undefined],
  ['all are starting', [pod(unready, { age: 1 })], 'unknown', undefined],
  ['none turns ready', [pod(unready)], 'down', 'health-check'],
  ['all crash', [pod(crashed(0), { age: 1 })], 'down', 'crash-loop'],
  ['they are ready between crashes', [pod(backFor(1)), pod(backFor(1))], 'down', 'crash-loop'],
  ['their crashes are over', [pod(backFor(30)), pod(backFor(30))], 'healthy', undefined],
])('of two pods, when %s', (_case, pods, health, cause) => {
  const judged = judgeHealth(tree(workload('Deployment'), pods), { now: NOW, settleSeconds: 3 });
  expect([judged.health, judged.cause?.kind]).toEqual([health, cause]);
});

test.each([
  ['one that is starting', pod(unready, { age: 1 }), 9000, 'unknown', 'down'],
  ['one that is back from a crash', pod(backFor(1)), 3000, 'down', 'healthy'],
])('%s is judged again just when time alone changes its health', (_case, one, ms, ...healths) => {
  const pods = tree(workload('Deployment'), [one, one]);
  const at = (afterMs: number) => ({ now: NOW + afterMs, settleSeconds: 3 });
  expect(nextJudgementIn(pods, at(0))).toBe(ms);
  expect([ms - 1, ms].map((afterMs) => judgeHealth(pods, at(afterMs)).health)).toEqual(healths);
  expect(nextJudgementIn(pods, at(ms))).toBeUndefined();
});
