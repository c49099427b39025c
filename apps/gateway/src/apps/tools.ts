import { z } from 'zod';
import { AppRef, type AppSummary, Health, line, PageQuery, Refusal } from '#contracts';
import { count, sentences } from '#domain';
import { appSummary, type FoundApp, mapPage } from '#store';
import { listApps } from '../diagnosis/troubled-apps.js';
import { describeJob } from '../jobs/tools.js';
import { listed, nothingGranted, unlessUngranted } from '../tools/answers.js';
import { anApp, maybe } from '../tools/targets.js';
import { tool } from '../tools/tool.js';

export const appLine = ({
  app,
  path,
  health,
}: FoundApp): Pick<AppSummary, 'id' | 'name' | 'path' | 'state' | 'health' | 'gone'> => ({
  id: app.id,
  name: app.name,
  path,
  state: app.state,
  health,
  ...(app.workload?.lost && { gone: true }),
});

/** Leads with a job that went wrong, so that a healthy app is never taken for a successful change. */
function describeApp({ state, health, gone, readOnly, held, job }: AppSummary): string {
  const unwell = state === 'running' && (health === 'down' || health === 'degraded');
  return sentences(
    job && job.status !== 'succeeded' && describeJob(job, 'The latest'),
    gone
      ? "The app's workload is gone."
      : state === 'running'
        ? `The app is running, and its health is ${health}.`
        : `The app is ${state}.`,
    readOnly && 'Belay may only read it.',
    held && 'A person has put it on hold.',
    job?.status === 'succeeded' &&
      (job.actor.type === 'external'
        ? 'Its latest change was made outside Belay.'
        : `Its latest ${job.kind} job succeeded.`),
    (unwell || state === 'not_deployed') && 'diagnose_app says why.',
  );
}

function whenNoneMatches({
  search,
  health,
  troubled,
}: {
  search?: string;
  health?: Health;
  troubled?: boolean;
}): string | undefined {
  if (troubled)
    return 'No app that was looked at has such a finding. diagnose_app also reads logs.';
  if (health) return `No granted app${search ? ' with that in its path' : ''} is ${health}.`;
  return search && 'No granted app has that in its path.';
}

export const appTools = [
  tool({
    name: 'list_apps',
    title: 'List apps',
    description:
      'Lists the granted apps with their state (what each should be) and health (what it is).',
    toolset: 'apps',
    permission: 'read',
    input: z.strictObject({
      search: line(200).optional().describe('Part of the path'),
      health: Health.optional(),
      troubled: z.boolean().optional().describe('Only those with a finding that needs no logs'),
      ...PageQuery.shape,
    }),
    async run(query, _found, context) {
      const apps = await listApps(context.apps, context.call, query);
      if (apps instanceof Refusal) return apps;
      const lines = mapPage(apps, (found) => ({
        ...appLine(found),
        ...(found.cause && { cause: found.cause }),
      }));
      const none = whenNoneMatches(query) ?? nothingGranted('apps', context);
      return listed(lines, 'app', unlessUngranted(none, context));
    },
  }),
  tool({
    name: 'get_app',
    title: 'Get an app',
    description:
      "Shows an app's state (what it should be), health (what it is) and latest job. Check the job's status too: a change that broke the app is reverted, which leaves it healthy.",
    toolset: 'apps',
    permission: 'read',
    input: z.strictObject({ app: AppRef }),
    target: anApp,
    run(_args, found, { call }) {
      const app = appSummary(call.scope, found);
      return { message: describeApp(app), app };
    },
  }),
  tool({
    name: 'list_domains',
    title: 'List domains',
    description:
      'Lists the domains that lead to one app, or to each granted app. Only people change them.',
    toolset: 'apps',
    permission: 'read',
    input: z.strictObject({ app: AppRef.optional(), ...PageQuery.shape }),
    target: maybe(anApp),
    async run({ limit, cursor }, found, context) {
      const { scope } = context.call;
      const apps = found
        ? { items: [found], next: null }
        : await context.apps.list(scope, { limit, cursor });
      const items = apps.items
        .map((each) => appSummary(scope, each))
        .flatMap(({ id, path, domains }) =>
          domains.map((domain) => ({ domain, app: { id, path } })),
        );
      const none = `No domain is known for ${count(apps.items.length, 'app')} looked at.`;
      return listed(
        { items, next: apps.next },
        'domain',
        apps.items.length > 0 ? none : nothingGranted('apps', context),
      );
    },
  }),
];
