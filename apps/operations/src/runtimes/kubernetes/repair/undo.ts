import type { KubernetesObject, V1ConfigMap } from '@kubernetes/client-node';
import { type LeftOut, Refusal } from '#contracts';
import { kindOf, sameData } from '#domain';
import type { Edit } from '../../repairer.js';
import { editable, edited, liveObject, withEdits } from './edits.js';
import type { Situation, Solution } from './situation.js';

/**
 * Joins the ways back from several repairs into one edit for each object, which is all that a job can write.
 * It deletes nothing: no rollout would show that a Service or a route is missed.
 *
 * @param steps in the order in which they apply
 */
export function undo({ contents, tree }: Situation, steps: Edit[]): Solution | Refusal {
  const leftOut: LeftOut[] = [];
  let after = contents;
  for (const step of steps) {
    const { object, from, to } = step;
    const live = liveObject(object, after);
    if (!to) leftOut.push({ object, path: '', why: 'It was made again, and is not deleted.' });
    else if (from ? live && edited(live, step).conflicts.length === 0 : !live)
      after = withEdits(after, [step]);
    else return new Refusal('wrong-state', `Somebody has changed ${object} since.`);
  }

  const edits = [...new Set(steps.map(({ object }) => object))].flatMap((object): Edit[] => {
    const [live, wanted] = [contents, after].map((each) => liveObject(object, each));
    if (!wanted) return [];
    if (!live) return [{ object, to: wanted }];
    const [from, to] = [live, wanted].map((each) => contentOf(editable(object, each)));
    const { autoscaled } = steps.find((step) => step.object === object && step.autoscaled) ?? {};
    return sameData(from, to) ? [] : [{ object, from, to, autoscaled }];
  });
  if (edits.length === 0)
    return new Refusal('wrong-state', 'It left nothing that an undo changes.');
  const restarts = !tree.runs && edits.some(({ object }) => kindOf(object) === 'configmap');
  return { edits, leftOut, ...(restarts && { restarts }) };
}

function contentOf(item: KubernetesObject): object {
  const { metadata, spec, data, binaryData } = item as V1ConfigMap & { spec?: object };
  return { metadata: { annotations: metadata?.annotations }, spec, data, binaryData };
}
