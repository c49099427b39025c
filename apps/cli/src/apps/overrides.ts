import {
  listOverrides,
  listPausedSyncs,
  type OverrideView,
  type PausedSync,
  resumeSync,
} from '#contracts';
import { askApi, withQuery } from '../api.js';
import { by, diffText, lines, type Output, pathOf, print, section } from '../output.js';

const overrideText = ({
  since,
  appPath,
  source,
  job,
  actor,
  differences,
  more,
}: OverrideView): string =>
  lines([
    lines([since, appPath, `${job.kind} by ${by(actor)}`, `overrides ${source}`], '  '),
    diffText(differences, more),
  ]);

const pauseText = ({
  since,
  appPath,
  source,
  object,
  holdsBackRevision,
  resuming,
}: PausedSync): string =>
  lines(
    [
      since,
      appPath,
      source,
      object,
      holdsBackRevision && 'holds back a new revision',
      resuming && 'resuming',
    ],
    '  ',
  );

export async function overrides(app: string | undefined, output: Output): Promise<void> {
  const query = { app, limit: '200' };
  const { items, next } = await askApi(listOverrides.output, 'GET', withQuery('/overrides', query));
  const paused = await askApi(listPausedSyncs.output, 'GET', withQuery('/paused-syncs', query));
  const parts = [
    ...(items.length > 0 ? items.map(overrideText) : ['No overrides.']),
    section('Paused syncs', paused.items.map(pauseText)),
    (next ?? paused.next) !== null && 'There are more: name an app.',
  ];
  print(output, { overrides: items, pausedSyncs: paused.items }, lines(parts, '\n\n'));
}

export async function resume(app: string, output: Output): Promise<void> {
  const answer = await askApi(resumeSync.output, 'POST', `${pathOf(app)}/resume-sync`);
  print(output, answer, answer.summary);
}
