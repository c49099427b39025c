import type { Harness } from '../support/harness.js';
import type { Json } from '../support/json.js';
import { routesOf } from '../support/routes.js';

export type Answers = Record<string, { status: number; body: Json }>;

/** These tell of a cluster, a pending consent, a running app, the last 30 days, or the very calls that read them. */
const LEFT_OUT =
  /^\/(workloads|consents|audit)|^\/apps\/.*\/metrics$|\/(logs|diagnosis|description|changes|timeline|markdown)$|^\/changes/;

/** These fields tell of the present, and not of what is stored. */
const withoutLiveFields = (key: string, value: unknown) =>
  ['health', 'checkedAt', 'instance'].includes(key) ? undefined : value;

/** How the ids begin that each collection's routes take. */
const ID_PREFIXES: Record<string, string> = {
  'adoption-rules': 'rule',
  apps: 'app',
  checks: 'chk',
  connections: 'con',
  deployments: 'job',
  environments: 'env',
  incidents: 'inc',
  plans: 'plan',
  projects: 'prj',
};

/** What the owner is told at each of these paths. */
export async function answersAt({ owner }: Harness, paths: string[]) {
  const answers: Answers = {};
  for (const path of paths) {
    const { status, text } = await owner.request('GET', path);
    answers[path] = { status, body: JSON.parse(text, withoutLiveFields) };
  }
  return answers;
}

/** An earlier release's answers, without what it had wrong: a revoked connection's key was active. */
export function corrected(released: Answers): Answers {
  const answers = structuredClone(released);
  for (const [path, { body }] of Object.entries(answers)) {
    if (body?.status !== 'revoked') continue;
    for (const key of answers[`${path}/keys`]?.body.items ?? []) key.status = 'revoked';
  }
  return answers;
}

/** Reads every GET route, with every id that an answer has named. */
export async function allAnswers(belay: Harness) {
  const routes = (await routesOf(belay))
    .filter(({ method, path }) => method === 'GET' && !LEFT_OUT.test(path))
    .map(({ path }) => path);
  const answers: Answers = {};
  for (;;) {
    const paths = [...routes.flatMap((route) => pathsOf(route, answers)), ...keptLogs(answers)];
    const unread = [...new Set(paths)].filter((path) => !(path in answers));
    if (unread.length === 0) return answers;
    Object.assign(answers, await answersAt(belay, unread));
  }
}

function pathsOf(route: string, known: Answers) {
  if (!route.includes('{id}')) return [route];
  const prefix = ID_PREFIXES[route.split('/')[1]!];
  if (!prefix) throw new Error(`Which ids does ${route} take?`);
  const ids = JSON.stringify(known).match(new RegExp(`(?<=")${prefix}_\\w{26}(?=")`, 'g')) ?? [];
  return ids.map((id) => route.replace('{id}', id));
}

/** The log of a job that went wrong is stored with it. */
const keptLogs = (known: Answers) =>
  Object.entries(known)
    .filter(([path, { body }]) => /^\/deployments\/\w+$/.test(path) && body.cause)
    .map(([path]) => `${path}/logs`);
