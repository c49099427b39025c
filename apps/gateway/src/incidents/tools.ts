import { z } from 'zod';
import { AppRef, type Diagnosis, IncidentFilter, PageQuery } from '#contracts';
import { sentences } from '#domain';
import { count, listed, whereAccessIsGiven } from '../tools/answers.js';
import { anApp, maybe } from '../tools/targets.js';
import { tool } from '../tools/tool.js';

const cannotTell = (checks: number): string | false =>
  checks > 0 && `${count(checks, 'check')} cannot tell right now: unknown does not mean healthy.`;

/** What a diagnosis says of the app's checks, if it has any. */
export function describeChecks({ checks = [], incidents = [] }: Diagnosis): string {
  return sentences(
    incidents.length > 0 &&
      `It has ${count(incidents.length, 'open incident')}: \`incidents\` has the changes just before.`,
    cannotTell(checks.filter(({ status }) => status === 'unknown').length),
  );
}

export const incidentTools = [
  tool({
    name: 'list_incidents',
    title: 'List incidents',
    description:
      'Lists incidents of one app, or of all granted apps: which uptime check or error-rate threshold failed, since when, and the changes just before. Only people set checks.',
    toolset: 'incidents',
    permission: 'read',
    input: z.strictObject({
      app: AppRef.optional(),
      status: IncidentFilter.shape.status,
      ...PageQuery.shape,
      limit: PageQuery.shape.limit.unwrap().default(10),
    }),
    target: maybe(anApp),
    async run({ status, limit, cursor }, found, context) {
      const { scope } = context.call;
      const appId = found?.app.id;
      const incidents = await context.incidents.list(scope, { appId, status, limit, cursor });
      const checks = await context.checks.count(scope, appId);
      const unwatched = found
        ? 'The app has no checks, so this says nothing of its health. A person can add some.'
        : `No granted app has checks, so this says nothing of their health. A person can add checks, or grant more apps at ${whereAccessIsGiven(context)}`;
      const answer = listed(
        incidents,
        'incident',
        sentences('No incident matches.', checks.total === 0 && unwatched),
      );
      return { ...answer, message: sentences(answer.message, cannotTell(checks.unknown)), checks };
    },
  }),
];
