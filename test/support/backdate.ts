import type { Harness } from './harness.js';

/** Makes a billed app look stopped for this many days already. Resolves to since when. */
export async function backdateStop(belay: Harness, app: { id: string }, days: number) {
  const since = new Date(Date.now() - days * 86_400_000).toISOString();
  const update = `UPDATE apps SET state = jsonb_set(state, '{billing,pausedAt}', to_jsonb($1::text))
    WHERE id = $2 AND state #>> '{billing,pausedAt}' IS NOT NULL`;
  await belay.withDatabase((sql) => sql(update, [since, app.id]));
  return since;
}
