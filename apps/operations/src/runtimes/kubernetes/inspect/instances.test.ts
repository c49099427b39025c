import { pod, tree, waiting, workload } from '../testing/objects.js';
import { instancesOf } from './instances.js';

test('an exit at a time that Kubernetes does not know has no time', () => {
  // As the API server sends it for a container that the kubelet has lost.
  const lost = JSON.parse('{"exitCode":137,"reason":"ContainerStatusUnknown","finishedAt":null}');
  const pods = [pod({ ...waiting('CrashLoopBackOff'), lastState: { terminated: lost } })];

  expect(instancesOf(tree(workload('Deployment'), pods), 'app')[0]?.lastExit).toEqual({
    code: 137,
    reason: 'ContainerStatusUnknown',
  });
});
