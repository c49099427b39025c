import type { V1Job, V1Pod } from '@kubernetes/client-node';
import type { Workload } from '../kinds/index.js';
import { ago, NOW, pod, tree, waiting, warning } from '../testing/objects.js';
import type { Run } from '../workload/runs.js';
import { judgeHealth } from './health.js';

const moment = { now: NOW, settleSeconds: 3 };

const inRun = (each: V1Pod, phase: string): V1Pod => ({
  ...each,
  spec: { containers: [], restartPolicy: 'Never', nodeName: 'node' },
  status: { ...each.status, phase },
});
const exited = (exitCode: number, reason = 'Error') =>
  inRun(
    pod({ ready: false, state: { terminated: { exitCode, reason } } }),
    exitCode ? 'Failed' : 'Succeeded',
  );

function run(age: number, outcome: Run['outcome'], pods: V1Pod[] = [], reason?: string): Run {
  const type = outcome === 'failed' ? 'Failed' : 'Complete';
  const job: V1Job = {
    metadata: { name: `report-${age}`, uid: `report-${age}`, creationTimestamp: ago(age) },
    status: outcome && {
      conditions: [{ type, status: 'True', reason }],
      completionTime: ago(age - 5),
    },
  };
  return { job, pods, outcome };
}

const good = run(900, 'succeeded', [exited(0)]);
const pulling = inRun(pod(waiting('ErrImagePull', 'timeout'), { age: 20 }), 'Pending');

test.each<[string, Run[], object, string, string?]>([
  [
    'has failed, and keeps no Job',
    [],
    { lastScheduleTime: ago(60), lastSuccessfulTime: ago(800) },
    'down',
    'run-failed',
  ],
  [
    'has just begun a run',
    [],
    { lastScheduleTime: ago(1), lastSuccessfulTime: ago(800), active: [{}] },
    'healthy',
  ],
  ['has succeeded since a run got stuck', [run(1200, undefined, [pulling]), good], {}, 'healthy'],
  [
    'is long at work, and not ready',
    [good, run(600, undefined, [inRun(pod({ ready: false }, { age: 600 }), 'Running')])],
    {},
    'healthy',
  ],
  [
    'waits for the image of its first run',
    [run(20, undefined, [pulling])],
    {},
    'degraded',
    'image-pull',
  ],
  ['has never run', [], {}, 'unknown'],
  [
    'has succeeded, and keeps no Job',
    [],
    { lastScheduleTime: ago(60), lastSuccessfulTime: ago(50) },
    'healthy',
  ],
  ['has failed, and then succeeded', [run(1200, 'failed', [exited(1)]), good], {}, 'healthy'],
  [
    'has succeeded at its second try',
    [run(60, 'succeeded', [exited(1), exited(0)])],
    {},
    'healthy',
  ],
  [
    'keeps only an old failure',
    [run(1200, 'failed', [exited(1)])],
    { lastScheduleTime: ago(60), lastSuccessfulTime: ago(50) },
    'healthy',
  ],
  [
    'has failed since a success that it no longer keeps',
    [run(60, 'failed', [exited(1)])],
    { lastScheduleTime: ago(60), lastSuccessfulTime: ago(800) },
    'down',
    'run-failed',
  ],
  [
    'has failed, and runs again',
    [good, run(300, 'failed', [exited(1)]), run(30, undefined, [inRun(pod(), 'Running')])],
    {},
    'down',
    'run-failed',
  ],
  [
    'has run out of memory',
    [good, run(60, 'failed', [exited(137, 'OOMKilled')])],
    {},
    'down',
    'out-of-memory',
  ],
  [
    'has passed its deadline',
    [good, run(60, 'failed', [], 'DeadlineExceeded')],
    {},
    'down',
    'run-failed',
  ],
  ['tries again', [good, run(60, undefined, [exited(1)])], {}, 'degraded', 'run-failed'],
  ['waits for its image', [good, run(20, undefined, [pulling])], {}, 'degraded', 'image-pull'],
  ['is refused its pod', [good, run(30, undefined)], {}, 'degraded', 'quota'],
])('a CronJob that %s', (_what, ...[runs, status, health, cause]) => {
  const workload = { kind: 'CronJob', spec: {}, status } as Workload;
  const warnings = [warning('report-30', 'FailedCreate', 'exceeded quota: small')];
  const judged = judgeHealth({ ...tree(workload, []), runs, warnings }, moment);
  expect([judged.health, judged.cause?.kind]).toEqual([health, cause]);
});
