import { Refusal } from '#contracts';
import { namesInWords } from '#domain';
import { nameOf } from '../workload/metadata.js';
import { isLeaving } from '../workload/tree.js';
import type { Situation, Solution } from './situation.js';

export function eviction({ tree }: Situation, name: string): Solution | Refusal {
  const staying = tree.pods.filter((pod) => !isLeaving(pod));
  const pod = staying.find((each) => nameOf(each) === name);
  if (!pod) {
    const known = namesInWords(staying.map(nameOf), 10) || 'none';
    return new Refusal('invalid-arguments', `instance: Not one of the app's, which has ${known}.`);
  }
  if (!tree.newPods.includes(pod)) {
    const message =
      'That instance runs an earlier template than the workload has now, so what takes its place would not be the same.';
    return new Refusal('wrong-state', message, {
      advice: 'diagnose_app says why the rollout has not reached it.',
    });
  }
  return { edits: [], evicts: { name, uid: pod.metadata?.uid ?? '' } };
}
