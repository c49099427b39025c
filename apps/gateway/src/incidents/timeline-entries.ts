import {
  Action,
  type ChangeView,
  type IncidentEntry,
  type IncidentView,
  JOB_WORDS,
  type JobView,
  links,
} from '#contracts';
import {
  actorName,
  alertQuote,
  endingWords,
  FINDING_WORDS,
  ownWords,
  type Plan,
  sentences,
} from '#domain';
import type { CallRecord, IncidentRecord } from '#store';

const BELAY = { type: 'system' } as const;

/** When these succeed, an entry of another kind says so. */
const HAVE_OWN_ENTRY = [
  'escalate',
  'acknowledge_incident',
  'answer_incident',
  'close_incident',
  'request_plan',
];

const ACTS: Record<string, string> = {
  pause_agents: 'paused all agents',
  resume_agents: 'resumed all agents',
  apply_plan: 'applied the plan',
  dismiss_plan: 'dismissed the plan',
  reveal_plan: "read the plan's values",
  cancel_deployment: 'cancelled the job',
  create_app: 'added the app',
  update_app: "changed the app's settings",
  mark_env_var: 'changed who may see or set a variable',
  reveal_env_var: 'revealed a variable',
  create_check: 'added a check',
  update_check: 'changed a check',
  delete_check: 'deleted a check',
  resume_sync: 'resumed the sync',
};

const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function changeEntry({
  at,
  appId,
  actor,
  via,
  release,
  job,
  reverts,
}: ChangeView): IncidentEntry {
  const entry = {
    at,
    kind: 'change',
    actor,
    quotes: [],
    link: links.timeline(appId),
  } satisfies Partial<IncidentEntry>;
  if (job && actor.type !== 'external') {
    const what = `${JOB_WORDS[job.kind].noun} by ${actorName(actor)}`;
    return {
      ...entry,
      text: reverts ? `Belay took back the ${what}.` : `The ${what} changed the app.`,
    };
  }
  const how = release
    ? `Helm, to revision ${release.revision} of the release ${release.name}`
    : via;
  return { ...entry, text: `The app was changed outside Belay${how ? `, by ${how}` : ''}.` };
}

export function eventEntries(
  { incident, event }: IncidentRecord['events'][number],
  shown: IncidentView,
): IncidentEntry[] {
  const isOwn = incident.id === shown.id;
  const which = isOwn ? 'the incident' : 'another incident of the app';
  const { at, actor } = event;
  const who = actorName(actor);
  const entry = { at, actor, quotes: [], link: isOwn ? undefined : links.incident(incident.id) };
  const { source, alert, check, detail, failingSince } = incident;

  switch (event.type) {
    case 'incident.opened': {
      const opened: IncidentEntry = {
        ...entry,
        kind: 'incident',
        actor: BELAY,
        text: `Belay opened ${which}.`,
      };
      const began = { ...entry, at: failingSince };
      if (alert) {
        const fired: IncidentEntry = {
          ...began,
          kind: 'alert',
          text: `An alert from ${alert.source.name} began to fire.`,
          quotes: [alertQuote(alert)],
        };
        return isOwn ? [fired, opened] : [fired];
      }
      const text = check
        ? `The check "${check.name}" began to fail. ${detail}`
        : 'The app went down.';
      return source === 'agent' ? [opened] : [{ ...began, kind: 'incident', text }, opened];
    }
    case 'incident.escalated': {
      const { summary, findings, pages } = event;
      const diagnosis = (findings ?? []).map(({ cause, evidence }) => ({
        label: `Belay's diagnosis: ${FINDING_WORDS[cause]}`,
        text: evidence,
      }));
      const text = sentences(
        `${who} escalated ${which}.`,
        pages ? 'People were paged.' : 'Nobody was paged for this.',
      );
      return [
        { ...entry, kind: 'escalation', text, quotes: [...ownWords(actor, summary), ...diagnosis] },
      ];
    }
    case 'incident.acknowledged':
      return [{ ...entry, kind: 'act', text: `${who} acknowledged ${which}.` }];
    case 'incident.answered':
      return [
        {
          ...entry,
          kind: 'act',
          text: `${who} answered ${which}.`,
          quotes: ownWords(actor, event.text),
        },
      ];
    case 'incident.resolved': {
      if (event.resolution === 'closed')
        return [{ ...entry, kind: 'act', text: `${who} closed ${which}.` }];
      const text = `${capital(which)} was closed: ${endingWords(source, event.resolution)}.`;
      return [{ ...entry, kind: alert ? 'alert' : 'incident', text }];
    }
  }
}

export const planEntry = ({
  id,
  createdAt: at,
  requestedBy: actor,
  steps,
  note,
}: Plan): IncidentEntry => ({
  at,
  kind: 'plan',
  actor,
  text: `${actorName(actor)} proposed a plan: ${steps.map(({ action, app }) => `${JOB_WORDS[action].noun} of ${app.path}`).join(', ')}.`,
  quotes: ownWords(actor, note),
  link: links.plan(id),
});

export function jobEntries(job: JobView): [IncidentEntry, ...IncidentEntry[]] {
  const { id, appId, kind, actor, approval, createdAt, endedAt, status, summary, note } = job;
  const { noun } = JOB_WORDS[kind];
  const entry = {
    kind: 'job',
    actor,
    quotes: [],
    link: links.job(appId, id),
  } satisfies Partial<IncidentEntry>;
  const approved = approval ? `, which ${approval.by.name} had approved` : '';
  const ending = status === 'reverted' || status === 'cancelled' ? `was ${status}` : status;
  return [
    {
      ...entry,
      at: createdAt,
      text: `${actorName(actor)} began the ${noun}${approved}.`,
      quotes: ownWords(actor, note),
    },
    ...(endedAt
      ? [
          {
            ...entry,
            at: endedAt,
            actor: BELAY,
            text: sentences(`The ${noun} ${ending}.`, summary),
          },
        ]
      : []),
  ];
}

export function needsEntry({ actor, tool, outcome, jobId }: CallRecord): boolean {
  if (outcome !== 'succeeded' || tool in ACTS) return true;
  // The console asks for a dry run whenever a repair's dialog opens.
  const isDryRun =
    actor.type === 'member' && Action.options.some((action) => tool === `${action}_app`);
  return !(jobId || isDryRun || HAVE_OWN_ENTRY.includes(tool));
}

export function callEntry({ at, actor, tool, outcome, reason }: CallRecord): IncidentEntry {
  const did =
    outcome === 'succeeded'
      ? (ACTS[tool] ?? `called ${tool}`)
      : `called ${tool}, which ${outcome === 'refused' ? 'was refused' : 'failed'} (${reason})`;
  return {
    at: at.toISOString(),
    kind: actor.type === 'agent' ? 'call' : 'act',
    actor,
    text: `${actorName(actor)} ${did}.`,
    quotes: [],
  };
}
