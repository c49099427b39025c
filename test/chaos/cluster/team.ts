import type { Dice } from '../dice.js';
import type { Stage } from '../stage.js';
import { FIELD_NAMES, FIELDS } from './fields.js';
import type { Workload } from './workload.js';

/** What a fault has spoiled is left at that. The witness knows what was written. */
const ignore = () => undefined;

export function editByHand(workload: Workload, dice: Dice) {
  const isStrict = workload.sort.tool === 'Helm 4';
  return workload.edit(
    dice.pick(FIELD_NAMES.filter((name) => !(isStrict && FIELDS[name].isCharted))),
  );
}

/** The people and the controllers that work on the cluster beside Belay, until the run is over. */
export function workBesideBelay(stage: Stage, workloads: Workload[], seeds: Dice) {
  const every = (
    seconds: number,
    all: Workload[],
    act: (workload: Workload, dice: Dice) => Promise<unknown>,
  ) => {
    const dice = seeds.fork();
    const pauseMs = () => dice.between(0, 2000 * seconds);
    return all.length > 0 && stage.repeat(pauseMs, () => act(dice.pick(all), dice));
  };
  const lasting = workloads.filter(({ isPassing }) => !isPassing);
  const synced = workloads.filter(({ isSynced }) => isSynced);
  return Promise.all([
    every(2, lasting, (workload, dice) => editByHand(workload, dice).catch(ignore)),
    every(8, lasting, (workload) => workload.release().catch(ignore)),
    every(5, lasting, () => undoLatestRepair(stage, lasting)),
    ...synced.map((each) => every(2, [each], () => each.sync().catch(ignore))),
    every(
      8,
      synced,
      async ({ id }) => stage.isCurrent && stage.ask('POST', `/apps/${id}/resume-sync`),
    ),
    every(
      15,
      workloads.filter(({ isPassing }) => isPassing),
      (workload) => adoptAnew(stage, workload),
    ),
  ]);
}

async function adoptAnew(stage: Stage, workload: Workload) {
  if (!stage.isCurrent) return;
  const { status, body } = await stage.ask('DELETE', `/apps/${workload.id}`);
  if (status >= 300) return;
  await stage.ended(body);
  await workload.adopt();
  await workload.configure();
}

/** With all else that its agent has done to the app since. */
async function undoLatestRepair(stage: Stage, workloads: Workload[]) {
  if (!stage.isCurrent) return;
  const [job] = await stage.sql(
    `SELECT app_id, created_at, state #>> '{actor,connection,id}' AS connection FROM jobs
     WHERE app_id = ANY ($1) AND created_at > now() - interval '15 seconds'
       AND state ->> 'kind' IN ('restore', 'scale', 'resize') AND state ->> 'status' = 'succeeded'
     ORDER BY created_at DESC LIMIT 1`,
    [workloads.map(({ id }) => id)],
  );
  if (!job) return;
  const since = new Date(job.created_at.getTime() - 1).toISOString();
  await stage.ask('POST', `/apps/${job.app_id}/undo`, { connection: job.connection, since });
}
