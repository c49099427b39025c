import {
  type Action,
  ActionAnswer,
  type ActionOptions,
  type ActorView,
  AppView,
  JobView,
  LogsAnswer,
  pageOf,
} from '#contracts';
import { askApi, listAll, withQuery } from '../api.js';

interface Output {
  json?: boolean;
}

const pathOf = (app: string): string => `/apps/${encodeURIComponent(app)}`;

function print({ json }: Output, data: unknown, text: string): void {
  console.log(json ? JSON.stringify(data, null, 2) : text);
}

function table(rows: string[][]): string {
  const width = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]?.map((_cell, column) => width(column)) ?? [];
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

function by(actor: ActorView): string {
  if (actor.type === 'agent')
    return `"${actor.agent}" (${actor.connection.name})${actor.revoked ? ' (revoked)' : ''}`;
  if (actor.type === 'member') return actor.name;
  return actor.type === 'system' ? 'Belay' : 'another source';
}

export async function apps(output: Output): Promise<void> {
  const all = (await listAll(AppView, '/apps')).sort((one, other) =>
    one.path.localeCompare(other.path),
  );
  const rows = all.map(({ path, state, health, version, job }) => [
    path,
    state,
    health,
    version ?? '',
    job ? `${job.kind} ${job.status}` : '',
  ]);
  print(output, all, table([['APP', 'STATE', 'HEALTH', 'VERSION', 'LATEST JOB'], ...rows]));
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
  const rows = items.map(({ createdAt, kind, status, version, actor, approval, id }) => [
    createdAt,
    kind,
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

export type ActOptions = Output & ActionOptions & { wait?: boolean; note?: string };

export async function act(
  action: Action,
  app: string,
  { wait, json, ...request }: ActOptions,
): Promise<void> {
  const { job, billing } = await askApi(ActionAnswer, 'POST', `${pathOf(app)}/actions`, {
    action,
    ...request,
  });
  if (billing) console.error(billing.summary);
  if (!wait) return print({ json }, job, `Accepted: ${job.id}`);
  const ended = await follow(job.id);
  print({ json }, ended, `${ended.status}: ${ended.summary}`);
  if (ended.status !== 'succeeded') process.exitCode = 1;
}

/** Progress goes to standard error, which leaves `--json` whole. */
async function follow(id: string): Promise<JobView> {
  for (let shown = 0; ;) {
    const job = await askApi(JobView, 'GET', `/deployments/${id}?waitSeconds=1`);
    for (const { name } of job.steps.slice(shown)) console.error(`${name}…`);
    shown = job.steps.length;
    if (job.endedAt) return job;
  }
}
