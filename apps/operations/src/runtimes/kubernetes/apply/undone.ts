import { type App, changesToApply, namesIn, placementOf } from '#domain';
import { belaySecretOf, collapsed } from '../workload/env-indirection.js';
import { imageOf, MARKS } from '../workload/marks.js';
import type { Workload } from '../kinds/index.js';
import { annotationsOf } from '../workload/metadata.js';
import { containerOf, isStopped, replicasOf, templateOf } from '../workload/workload.js';
import { movesOf } from './intent.js';

/** What something else has taken back of the open job's patch, in words. */
export function undoneIn(workload: Workload, app: App): string | undefined {
  const { jobId, pods, image: wanted } = movesOf(app);
  const running = app.state === 'running';
  if (running === isStopped(workload)) {
    return workload.kind === 'CronJob'
      ? `Something else has ${running ? 'suspended' : 'resumed'} it.`
      : `Something else has set the replica count to ${replicasOf(workload)}.`;
  }
  if (!running) return undefined;

  const template = templateOf(workload);
  if (pods === 'replace' && annotationsOf(template)[MARKS.restartedBy] !== jobId) {
    return "Something else has overwritten Belay's change to the pod template.";
  }
  const { env, image } = containerOf(template, placementOf(app).container) ?? {};
  if (wanted && imageOf(workload, { image }) !== wanted)
    return "Something else has overwritten Belay's change to the image.";
  const entries = collapsed(env);
  const overwritten = namesIn(changesToApply(app)).find((name) => {
    const entry = entries.findLast((each) => each.name === name);
    const variable = app.env.variables[name];
    if (!entry || !variable) return Boolean(entry ?? variable);
    return variable.inline ? entry.valueFrom !== undefined : !belaySecretOf(entry);
  });
  return overwritten && `Something else has overwritten Belay's change to ${overwritten}.`;
}
