import { ago, crashed, NOW, pod, tree, waiting, workload } from '../testing/objects.js';
import type { WorkloadTree } from '../workload/tree.js';
import { blockingPods, isRolledOut, judgeRollout, judgeStop } from './rollout.js';

const judge = (shown: WorkloadTree) => judgeRollout(shown, NOW);
const deployment = (status: object = {}) => workload('Deployment', { status });
const partitioned = { updateStrategy: { rollingUpdate: { partition: 1 } } };
const exceeded = [{ type: 'Progressing', status: 'False', reason: 'ProgressDeadlineExceeded' }];
const two = [pod(), pod({}, { name: 'web-1' })];

test.each([
  ['all new and available', deployment(), true],
  ['generation 8, observed 7, all available', deployment({ observedGeneration: 7 }), false],
  ['a replica not yet updated', deployment({ updatedReplicas: 1 }), false],
  ['an old replica still there', deployment({ replicas: 3 }), false],
  ['a new replica not yet available', deployment({ availableReplicas: 1 }), false],
  ['a StatefulSet, all new and ready', workload('StatefulSet'), true],
  [
    'a StatefulSet, ready but old',
    workload('StatefulSet', { status: { updatedReplicas: 1 } }),
    false,
  ],
  [
    'a StatefulSet, new but unready',
    workload('StatefulSet', { status: { readyReplicas: 1 } }),
    false,
  ],
  [
    'a StatefulSet, new down to its partition',
    workload('StatefulSet', { spec: partitioned, status: { updatedReplicas: 1 } }),
    true,
  ],
])('rolled out? %s', (_case, subject, expected) => {
  expect(isRolledOut(subject)).toBe(expected);
});

describe('a rollout', () => {
  const underWay = deployment({ updatedReplicas: 1, replicas: 3 });

  test.each([
    ['is unobserved, with every pod ready', tree(deployment({ observedGeneration: 7 }), two)],
    [
      'is unobserved, with the last one crashing',
      tree(deployment({ observedGeneration: 7 }), [pod(crashed(5))]),
    ],
    [
      'has an old ProgressDeadlineExceeded',
      tree(deployment({ updatedReplicas: 1, conditions: exceeded }), [pod()]),
    ],
    ['has a status ahead of its pods', tree(deployment(), [pod()])],
    ['has only old pods crashing', tree(underWay, [pod()], [pod(crashed(9))])],
    [
      'is observed, and has yet to get its ReplicaSet, while the last one crashes',
      tree(deployment({ updatedReplicas: undefined }), [pod(crashed(9))]),
    ],
    ['has crashed once', tree(underWay, [pod(crashed(0))], two)],
    ['has failed one pull', tree(underWay, [pod(waiting('ErrImagePull'))], two)],
    [
      'backs off from a registry that answered 503',
      tree(underWay, [pod(waiting('ImagePullBackOff', '503 Service Unavailable'), { age: 40 })]),
    ],
    [
      'waits for the kubelet',
      tree(underWay, [pod(waiting('CreateContainerConfigError', 'timed out'))]),
    ],
  ])('is still in progress when it %s', (_case, shown) => {
    expect(judge(shown).phase).toBe('moving');
  });

  test.each([
    ['crash-loop', crashed(2)],
    ['out-of-memory', crashed(2, 'OOMKilled')],
    ['cannot-start', crashed(2, 'StartError')],
    ['image-pull', waiting('ErrImagePull', 'code = NotFound desc = web:2: not found')],
    ['image-pull', waiting('ImagePullBackOff', 'ErrImagePull: pull access denied')],
    ['missing-config', waiting('CreateContainerConfigError', 'secret "db" not found')],
  ])('is stuck on %s, though the old pods keep it available', (kind, container) => {
    const judged = judge(tree(underWay, [pod(container)], two));
    expect(judged).toMatchObject({ phase: 'stuck', cause: { kind } });
  });

  test('is stuck once the retries of a pull have failed too', () => {
    const failing = pod(waiting('ImagePullBackOff', '503 Service Unavailable'), { age: 61 });
    expect(judge(tree(underWay, [failing])).phase).toBe('stuck');
  });

  test('says how many pods a partition leaves as they were', () => {
    const set = workload('StatefulSet', { spec: partitioned, status: { updatedReplicas: 1 } });
    expect(judge(tree(set, [two[1]!], [two[0]!]))).toMatchObject({
      phase: 'ready',
      note: expect.stringContaining('leaves 1 of its 2 pods'),
    });
  });

  test.each([
    [-600, true],
    [1, false],
  ])('with a pod whose grace period ended %d seconds ago, draining is %s', (seconds, draining) => {
    const leaving = { ...pod(), metadata: { deletionTimestamp: ago(seconds) } };
    expect(judge(tree(underWay, [], [leaving]))).toMatchObject({ draining });
    expect(judgeStop(tree(underWay, [], [leaving]), NOW)).toMatchObject({ draining });
  });

  test('names the quota that keeps its pods from being made', () => {
    const conditions = [
      { type: 'ReplicaFailure', status: 'True', message: 'exceeded quota: pods' },
    ];
    expect(judge(tree(deployment({ conditions }), []))).toMatchObject({
      phase: 'moving',
      cause: { kind: 'quota', detail: 'exceeded quota: pods' },
    });
  });

  test('settles afresh when a container restarts', () => {
    const after = judge(tree(deployment(), [pod({ restartCount: 1 }), two[1]!]));
    expect(after.phase).toBe('ready');
    expect(after).not.toEqual(judge(tree(deployment(), two)));
  });
});

test('a stop is over only when the last pod is gone', () => {
  const stopped = workload('Deployment', { spec: { replicas: 0 }, status: { replicas: 0 } });
  expect(judgeStop(tree(stopped, [], [pod()]), NOW).phase).toBe('moving');
  expect(judgeStop(tree(stopped, []), NOW).phase).toBe('ready');
});

describe("a StatefulSet's pod blocks it", () => {
  const statefulSet = workload('StatefulSet', { spec: partitioned });
  const old = (state: object, age = 1) => pod(state, { name: 'web-1', age });

  test.each([
    ['if it crash-loops', statefulSet, old(crashed(3)), false, true],
    ['if it has long been unready', statefulSet, old({ ready: false }, 60), false, true],
    ['not if it has only just failed a probe', statefulSet, old({ ready: false }), false, false],
    [
      'if it is at all unready on the way back',
      statefulSet,
      old(waiting('ContainerCreating')),
      true,
      true,
    ],
    ['not if it serves', statefulSet, old({}, 60), true, false],
    ['not below the partition', statefulSet, pod(crashed(3)), true, false],
    ["and a Deployment's never does", deployment(), old(crashed(3)), true, false],
  ])('%s', (_case, subject, oldPod, goingBack, blocks) => {
    const shown = tree(subject, [pod(crashed(3), { name: 'web-2' })], [oldPod]);
    expect(blockingPods(shown, { goingBack, now: NOW })).toEqual(blocks ? [oldPod] : []);
  });
});

test('a DaemonSet that fits no node has not rolled out, though nothing is left to do', () => {
  const nowhere = workload('DaemonSet', { status: { desiredNumberScheduled: 0 } });
  expect(judgeRollout(tree(nowhere, []), NOW)).toMatchObject({
    phase: 'stuck',
    cause: { kind: 'unschedulable' },
  });
});
