import assert from 'node:assert/strict';
import { eventually } from '../../support/wait.js';
import type { Stage } from '../stage.js';
import type { Witness } from './witness.js';
import type { Workload } from './workload.js';

/** Ends a run as a team would: it resumes every sync that Belay lists, and releases each workload once more. */
export async function finish(
  stage: Stage,
  workloads: Workload[],
  witness: Witness,
  settle: () => Promise<unknown>,
) {
  await Promise.all(workloads.map((each) => mend(stage, each)));
  const listed = await stage.list('/paused-syncs');
  for (const id of new Set(listed.map(({ appId }) => appId)))
    await stage.ask('POST', `/apps/${id}/resume-sync`);
  await settle();
  const stillPaused = witness.paused;

  const releases = new Map<Workload, string | undefined>();
  for (const workload of workloads) {
    // One that is still paused takes no release, and has a check of its own.
    if (!stillPaused.some((object) => object.endsWith(`/${workload.name}`)))
      releases.set(workload, await release(stage, workload).catch(String));
  }
  await settle();

  return {
    since: stage.currentSince,
    pauses: witness.pauses,
    stillPaused,
    workloads: await Promise.all(
      workloads.map(async (workload) => ({
        id: workload.id,
        name: workload.name,
        ...workload.sort,
        writes: witness.writes.filter(({ name }) => name === workload.name),
        timeline: await stage.list(`/apps/${workload.id}/changes`),
        releaseFailure: releases.get(workload),
      })),
    ),
  };
}

/** The manual asks for a restart of a workload that version 0.1 has patched, unless a job has replaced its pods since. */
async function mend(stage: Stage, { id }: Workload) {
  const [{ isDue }] = await stage.sql(
    `SELECT bool_or(created_at < $2) AND NOT bool_or(created_at > $2 AND state ->> 'status' = 'succeeded'
       AND state ->> 'kind' IN ('deploy', 'env')) AS "isDue"
     FROM jobs WHERE app_id = $1 AND state #>> '{actor,type}' <> 'external'`,
    [id, new Date(stage.currentSince)],
  );
  if (!isDue) return;
  for (const action of ['start', 'restart']) {
    const { body } = await stage.ask('POST', `/apps/${id}/actions`, { action });
    if (body.job) await stage.ended(body);
  }
}

async function release(stage: Stage, workload: Workload): Promise<undefined> {
  const image = await workload.release();
  assert.equal(await workload.image(), image);
  // Whether the timeline has it is for another check to say.
  await eventually(async () => {
    const { items } = await stage.demand('GET', `/apps/${workload.id}/changes`);
    assert.ok(JSON.stringify(items).includes(image));
  }, 20).catch(() => undefined);
}
