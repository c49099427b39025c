import { AgentUndoAnswer, ConnectionView } from '#contracts';
import { StartupError } from '#settings';
import { askApi, listAll } from '../api.js';
import { lines, pathOf, print, section } from '../output.js';
import { type JobOptions, noticeText, reportJob } from './jobs.js';

export type UndoOptions = JobOptions & { connection: string; since: string; dryRun?: boolean };

export async function undo(
  app: string,
  { wait, json, connection, ...request }: UndoOptions,
): Promise<void> {
  const answer = await askApi(AgentUndoAnswer, 'POST', `${pathOf(app)}/undo`, {
    ...request,
    connection: await idOf(connection),
  });
  if (answer.warning) console.error(answer.warning);
  if (!answer.job) {
    const outcome = request.dryRun
      ? 'Nothing was changed.'
      : 'It applies when the app next starts.';
    return print({ json }, answer, lines([effectsText(answer), outcome]));
  }
  // With `--json` too: what stays is in no job.
  if (json) answer.leftOut.forEach((sentence) => console.error(sentence));
  else print({}, answer, effectsText(answer));
  await reportJob(answer.job, { wait, json });
}

/** `belay history` shows a connection by its name. */
async function idOf(ref: string): Promise<string> {
  const all = await listAll(ConnectionView, '/connections');
  const ids = all.filter(({ id, name }) => [id, name].includes(ref)).map(({ id }) => id);
  const [id, another] = ids;
  if (id && !another) return id;
  throw new StartupError(
    `--connection: ${id ? `several have that name. Give one of ${ids.join(', ')}` : 'none has that id or name'}`,
  );
}

const effectsText = ({ set, removed, action, version, repair, leftOut }: AgentUndoAnswer): string =>
  lines([
    set.length > 0 && `Puts back ${set.join(', ')}.`,
    removed.length > 0 && `Removes ${removed.join(', ')}.`,
    action &&
      { rollback: `Runs ${version} again.`, start: 'Starts the app.', stop: 'Stops the app.' }[
        action
      ],
    repair && noticeText(repair),
    section('Not undone', leftOut),
  ]);
