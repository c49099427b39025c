import { type App, changesToApply, namesIn, placementOf } from '#domain';
import { belaySecretOf, collapsed } from '../workload/env-indirection.js';
import { imageOf, MARKS } from '../workload/marks.js';
import type { Workload } from '../kinds/index.js';
import { annotationsOf } from '../workload/metadata.js';
import { containerOf, isStopped, replicasOf, templateOf } from '../workload/workload.js';
import { movesOf } from './intent.js';

const IMAGE = 'the image';

/** What something else has taken back of the open job's patch, in words. */
export function undoneIn(workload: Workload, app: App): string | undefined {
  const { jobId, pods, takesBack } = movesOf(app);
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
  const overwritten = overwrittenIn(workload, app);
  if (!overwritten || takesBack?.[overwritten === IMAGE ? 'image' : 'env']) return undefined;
  return `Something else has overwritten Belay's change to ${overwritten}.`;
}

/** The image, or a variable, that the open job writes and that has another value. */
export function overwrittenIn(workload: Workload, app: App): string | undefined {
  const { image: wanted } = movesOf(app);
  const { env, image } = containerOf(templateOf(workload), placementOf(app).container) ?? {};
  if (wanted && imageOf(workload, { image }) !== wanted) return IMAGE;
  const entries = collapsed(env);
  return namesIn(changesToApply(app)).find((name) => {
    const entry = entries.findLast((each) => each.name === name);
    const variable = app.env.variables[name];
    if (!entry || !variable) return Boolean(entry ?? variable);
    return variable.inline ? entry.valueFrom !== undefined : !belaySecretOf(entry);
  });
}
