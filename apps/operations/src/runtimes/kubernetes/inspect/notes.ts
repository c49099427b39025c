import { namesInWords, timeInWords } from '#domain';
import { lastingProblemOf } from '../health/health.js';
import { lastSuccessOf } from '../health/runs.js';
import { startingUntil } from '../health/starting.js';
import { nameOf } from '../workload/metadata.js';
import { isReady } from '../workload/pods.js';
import type { WorkloadTree } from '../workload/tree.js';
import { isPaused, templateOf } from '../workload/workload.js';
import { sharingNotes } from './findings/endpoints.js';
import type { Facts } from './findings/facts.js';
import { missingConfig } from './findings/obstacles.js';

/** What is worth knowing about a workload, though it is not a finding. */
export function notesOn(facts: Facts): string[] {
  const { tree, moment, current } = facts;
  const starting = tree.newPods.filter(
    (pod) => !isReady(pod) && !lastingProblemOf(pod, tree, moment),
  );
  const missing = missingConfig(templateOf(tree.workload).spec, current);
  const until = timeInWords(Math.max(moment.now, ...starting.map(startingUntil)));
  return [
    starting.length > 0 &&
      `Still starting, which may take until ${until}: ${namesInWords(starting.map(nameOf))}.`,
    tree.runs && runsNote(tree),
    isPaused(tree.workload) && 'Its rollout is paused.',
    missing && `${missing.statement} No new pod can start.`,
    ...sharingNotes(facts),
  ].filter((note) => typeof note === 'string');
}

function runsNote(tree: WorkloadTree): string {
  const at = lastSuccessOf(tree);
  return at > 0 ? `Its last good run began at ${timeInWords(at)}.` : 'It has had no good run yet.';
}
