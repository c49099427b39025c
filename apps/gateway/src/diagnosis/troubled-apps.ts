import { type FindingCause, type Page, type PageQuery, Refusal, screenApps } from '#contracts';
import type { AppFilter, Apps, FoundApp } from '#store';
import type { CallContext } from '../calls/call-context.js';

const PER_BATCH = 100;
/** One call looks at no more apps than this. Its `next` goes on from there. */
const MOST_SCREENED = 500;

export type ScreenedApp = FoundApp & { cause?: FindingCause };

/** With `troubled`, only the apps that have a finding that needs no logs. */
export async function listApps(
  apps: Apps,
  call: CallContext,
  { troubled, ...query }: PageQuery & AppFilter & { troubled?: boolean },
): Promise<Page<ScreenedApp> | Refusal> {
  if (!troubled) return apps.list(call.scope, query);
  const items: ScreenedApp[] = [];
  for (let { cursor } = query, screened = PER_BATCH; ; screened += PER_BATCH) {
    const { items: batch, next } = await apps.list(call.scope, {
      ...query,
      cursor,
      limit: PER_BATCH,
    });
    const answer = await call.send(screenApps, { apps: batch.map(({ app }) => app.id) });
    if (answer instanceof Refusal) return answer;
    items.push(
      ...batch
        .map((found) => ({ ...found, cause: answer.causes[found.app.id] }))
        .filter(({ cause }) => cause),
    );

    if (items.length > query.limit)
      return { items: items.slice(0, query.limit), next: items[query.limit - 1]?.app.id ?? null };
    if (next === null || screened >= MOST_SCREENED) return { items, next };
    cursor = next;
  }
}
