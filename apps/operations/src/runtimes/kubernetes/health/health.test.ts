import type { V1Pod } from '@kubernetes/client-node';
import { ago, crashed, NOW, pod, tree, waiting, warning, workload } from '../testing/objects.js';
import type { WorkloadTree } from '../workload/tree.js';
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

describe('of one pod', () => {
  const judged = (pods: V1Pod[], more: Partial<WorkloadTree> = {}) =>
    judgeHealth(
      { ...tree(workload('StatefulSet', { spec: { replicas: 1 } }), pods), ...more },
      { now: NOW, settleSeconds: 3 },
    );
  const withSpec = (base: V1Pod, container: object): V1Pod => ({
    ...base,
    spec: { nodeName: 'node-1', containers: [{ name: 'app', ...container }] },
  });
  const withInit = (container: object): V1Pod => {
    const base = withSpec(pod(waiting('PodInitializing')), {});
    const initContainerStatuses = pod({ name: 'first', ready: false }).status!.containerStatuses;
    return {
      ...base,
      spec: { ...base.spec!, initContainers: [{ name: 'first', ...container }] },
      status: { ...base.status, initContainerStatuses },
    };
  };
  const slow = (age: number) =>
    withSpec(pod({ ready: false, started: false }, { age }), {
      startupProbe: { periodSeconds: 10, failureThreshold: 12 },
    });
  const WEEK = 7 * 86_400;
  const killedLastWeek = {
    terminated: { exitCode: 137, reason: 'OOMKilled', finishedAt: ago(WEEK) },
  };

  test.each([
    ['within its startup probe', slow(100), 'unknown', undefined],
    ['past its startup probe', slow(200), 'down', 'health-check'],
    ['pulling its image', pod(waiting('ContainerCreating')), 'unknown', undefined],
    ['whose image cannot be inspected', pod(waiting('ImageInspectError')), 'down', 'image-pull'],
    [
      'unready, and killed last week',
      pod({ ready: false, restartCount: 1, lastState: killedLastWeek }, { age: WEEK }),
      'down',
      'health-check',
    ],
  ])('%s', (_case, one, health, cause) => {
    const found = judged([one]);
    expect([found.health, found.cause?.kind]).toEqual([health, cause]);
  });

  test.each([
    ['an init container that hangs', {}, 'init-container'],
    ['a sidecar that is not ready', { restartPolicy: 'Always' }, 'health-check'],
  ])('%s is named', (_case, container, kind) => {
    expect(judged([withInit(container)]).cause).toMatchObject({
      kind,
      statement: expect.stringContaining('Container first of web-0'),
    });
  });

  test.each([
    ['FailedMount', 'configmap "settings" not found', 'missing-config'],
    ['FailedAttachVolume', 'Multi-Attach error', 'volume'],
    ['FailedMount', 'failed to sync secret cache', undefined],
  ])('that is being created, %s: %s', (reason, message, kind) => {
    const warnings = [warning('web-0', reason, message)];
    expect(judged([pod(waiting('ContainerCreating'))], { warnings }).cause?.kind).toBe(kind);
  });

  test('that its liveness probe kills, the probe is the cause', () => {
    const killed = pod({
      ...crashed(3),
      lastState: { terminated: { exitCode: 137, startedAt: ago(30) } },
    });
    const warnings = [warning('web-0', 'Unhealthy', 'Liveness probe failed: 404')];
    expect(judged([killed], { warnings }).cause).toMatchObject({
      kind: 'health-check',
      detail: 'Liveness probe failed: 404',
    });
  });

  test.each([
    ['exceeded quota: small, requested: pods=1', 'quota'],
    ['violates PodSecurity "restricted:latest"', 'pods-refused'],
  ])('that is refused, as in "%s"', (detail, kind) => {
    expect(judged([], { warnings: [warning('web', 'FailedCreate', detail)] })).toMatchObject({
      health: 'down',
      cause: { kind, detail },
    });
  });

  test('that was evicted, the cause is that for ten minutes', () => {
    const causeAfter = (age: number) =>
      judged([], { evicted: [{ ...pod({}, { age }), status: { message: 'Too much disk.' } }] })
        .cause;
    expect(causeAfter(60)).toMatchObject({ kind: 'evicted', detail: 'Too much disk.' });
    expect(causeAfter(900)).toBeUndefined();
  });
});
