import {
  type Action,
  type ActionOptions,
  ActionOutcome,
  JobView,
  ListedApp,
  LogsAnswer,
  pageOf,
} from '#contracts';
import { askApi, listAll, withQuery } from '../api.js';
import { by, lines, type Output, pathOf, print, table } from '../output.js';
import { type JobOptions, noticeText, reportJob } from './jobs.js';

export async function apps({
  json,
  ...filter
}: Output & { health?: string; troubled?: boolean }): Promise<void> {
  const all = (await listAll(ListedApp, '/apps', filter)).sort((one, other) =>
    one.path.localeCompare(other.path),
  );
  const head = ['APP', 'STATE', 'HEALTH', 'VERSION', 'LATEST JOB', filter.troubled ? 'CAUSE' : ''];
  const rows = all.map(({ path, state, gone, health, version, job, cause }) => [
    path,
    gone ? 'gone' : state,
    health,
    version ?? '',
    job ? `${job.kind} ${job.status}` : '',
    cause ?? '',
  ]);
  print({ json }, all, table([head, ...rows]));
}

export async function history(
  app: string,
  { limit, ...output }: Output & { limit: string },
): Promise<void> {
  const { items } = await askApi(
    pageOf(JobView),
    'GET',
    withQuery(`${pathOf(app)}/deployments`, { limit }),
  );
  const rows = items.map(({ createdAt, kind, hold, status, version, actor, approval, id }) => [
    createdAt,
    hold ? `${kind}, hold` : kind,
    status,
    version ?? '',
    by(actor) + (approval ? `, approved by ${approval.by.name}` : ''),
    id,
  ]);
  print(output, items, table([['WHEN', 'KIND', 'STATUS', 'VERSION', 'BY', 'JOB'], ...rows]));
}

export async function logs(
  app: string,
  { json, ...query }: Output & Record<string, string | boolean | undefined>,
): Promise<void> {
  const answer = await askApi(LogsAnswer, 'GET', withQuery(`${pathOf(app)}/logs`, query));
  print({ json }, answer, answer.logs);
  if (answer.cut && !json) console.error('belay: earlier lines are left out');
}

export type ActOptions = ActionOptions & JobOptions;

export async function act(
  action: Action,
  app: string,
  { wait, json, ...request }: ActOptions,
): Promise<void> {
  const answer = await askApi(ActionOutcome, 'POST', `${pathOf(app)}/actions`, {
    action,
    ...request,
  });
  if (answer.warning) console.error(answer.warning);
  if ('dryRun' in answer) {
    const pods = `It would replace ${answer.replacesPods ? 'instances' : 'no instance'}.`;
    return print({ json }, answer, lines([noticeText(answer), `Nothing was changed. ${pods}`]));
  }
  const { job, billing } = answer;
  if (billing) console.error(billing.summary);
  if (!json && answer.differences?.length) print({ json }, answer, noticeText(answer));
  await reportJob(job, { wait, json });
}
