import { type App, openJob } from '../apps/app.js';
import type { PastChange } from '../diagnosis/finding.js';
import type { History } from '../diagnosis/suspects.js';
import { topicOf } from '../diagnosis/topics.js';
import { writes } from '../jobs/kinds/index.js';
import { lastGoodPoint } from '../repairs/restore-point.js';
import { kindOf } from '../timeline/snapshot.js';

/** What a rollback goes back from. While a deploy is open that is no version that has succeeded. */
export function rolledBackFrom(app: App): string | undefined {
  const open = openJob(app);
  return open && writes(open, 'release') ? undefined : (app.release?.artifact ?? undefined);
}

/** The images or commits that broke the app when they came, and never proved good. One that was not judged is not among them. */
export function failedArtifacts({ changes }: History): string[] {
  const wereGood = changes.flatMap(({ from, to, wasGood, good }) => [
    wasGood && from?.artifact,
    good && to?.artifact,
  ]);
  return changes
    .filter(
      ({ replacedArtifact, healthAfter }) =>
        replacedArtifact && ['down', 'degraded'].includes(healthAfter),
    )
    .flatMap(({ to }) => to?.artifact ?? [])
    .filter((artifact) => !wereGood.includes(artifact));
}

/** The latest change that put something else in the place of this image or commit. */
export const changeThatReplaced = (
  { changes }: History,
  artifact: string | null,
): PastChange | undefined =>
  changes.find(({ replacedArtifact, reverted }) => !reverted && replacedArtifact === artifact);

/** A rollback changes only the image, which may not be all that has been changed since that last ran. */
export function rollbackWarning(history: History, artifact: string | null): string | undefined {
  const first = changeThatReplaced(history, artifact);
  const others = history.changes
    .slice(0, first ? history.changes.indexOf(first) + 1 : 0)
    .flatMap(({ byJob, differences }) => (byJob ? [] : differences))
    .filter(
      (each) =>
        kindOf(each.object) !== 'secret' && !['image', 'annotations'].includes(topicOf(each)),
    );
  if (!first || others.length === 0) return undefined;
  const objects = [...new Set(others.map(({ object }) => object))].join(', ');
  const before = lastGoodPoint(history, first.id)?.id ?? first.id;
  return `More than the image differs from when that version last ran, in ${objects}, and stays as it is. restore_app with before "${before}" puts all of it back.`;
}
