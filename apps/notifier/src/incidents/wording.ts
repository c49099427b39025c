import { Injectable } from '@nestjs/common';
import {
  type IncidentDetail,
  JOB_WORDS,
  type JobView,
  links,
  type Message,
  type NotificationOf,
  type NotifiedIncident,
  Refusal,
  type Resolution,
} from '#contracts';
import {
  actorName,
  alertQuote,
  connectionIdOf,
  count,
  endingWords,
  FINDING_WORDS,
  ownWords,
  PAGES_PER_HOUR,
  utcTime,
} from '#domain';
import { Incidents } from '#store';
import { Lookups } from '../lookups.js';

const APPS_LISTED = 15;

const CHECK_ENDINGS: Partial<Record<Resolution, string>> = {
  recovered: 'has recovered',
  'app-stopped': 'is paused',
  'check-deleted': 'is deleted',
};

@Injectable()
export class IncidentWording {
  constructor(
    private readonly incidents: Incidents,
    private readonly lookups: Lookups,
  ) {}

  async opened(
    organizationId: string,
    { appId, incident }: NotificationOf<'incident.opened'>,
  ): Promise<Message> {
    const path = await this.lookups.pathOf(organizationId, appId);
    const before = (await this.find(organizationId, incident))?.changes.jobs ?? [];
    const { headline, sentence } = troubleOf(incident, path);
    return {
      subject: `${path}: incident opened, ${headline}`,
      paragraphs: [
        sentence,
        ...(before.length > 0 ? [`The last changes before it: ${jobsInWords(before)}.`] : []),
      ],
      quotes: incident.alert && [alertQuote(incident.alert)],
      lastActions: await this.lookups.lastActions(organizationId, connectionIdOf(before[0]?.actor)),
      link: this.lookups.link('See the incident', links.incident(incident.id)),
    };
  }

  async escalated(
    organizationId: string,
    notification: NotificationOf<'incident.escalated'>,
    at: Date,
  ): Promise<Message> {
    const { appId, incident, actor, summary, findings, isLastPage } = notification;
    const path = await this.lookups.pathOf(organizationId, appId);
    const tried = (await this.find(organizationId, incident))?.tried ?? [];
    const paragraphs = [
      `At ${utcTime(at)} ${actorName(actor)} handed ${path} over to a person.`,
      incident.source !== 'agent' && troubleOf(incident, path).sentence,
      diagnosisInWords(findings),
      tried.length > 0
        ? `What was tried: ${jobsInWords(tried.toReversed())}.`
        : 'No job has been tried.',
      isLastPage &&
        `This agent has now paged ${PAGES_PER_HOUR} times in an hour, and its next escalations page nobody. Look for them among the incidents.`,
    ];
    return {
      subject: `${path}: ${actorName(actor)} needs a person`,
      paragraphs: paragraphs.filter((each) => each !== false),
      quotes: [
        ...ownWords(actor, summary),
        ...(incident.alert ? [alertQuote(incident.alert)] : []),
      ],
      lastActions: await this.lookups.lastActions(organizationId, connectionIdOf(actor)),
      link: this.lookups.link('Acknowledge or answer', links.incident(incident.id)),
    };
  }

  async resolved(
    organizationId: string,
    { appId, incident }: NotificationOf<'incident.resolved'>,
    at: Date,
  ): Promise<Message> {
    const { id, source = 'check', check, alert, failingSince } = incident;
    const resolution = incident.resolution ?? 'closed';
    const path = await this.lookups.pathOf(organizationId, appId);
    const tried = (await this.find(organizationId, incident))?.tried ?? [];
    const why = endingWords(source, resolution);
    const ofCheck = check && CHECK_ENDINGS[resolution];
    return {
      subject: `${path}: incident closed, ${ofCheck ? `"${check.name}" ${ofCheck}` : why}`,
      paragraphs: [
        `The incident of ${path} that began at ${utcTime(failingSince)} was closed at ${utcTime(at)}: ${why}.`,
        ...(tried.length > 0 ? [`What was done: ${jobsInWords(tried.toReversed())}.`] : []),
      ],
      quotes: [
        ...tried
          .toReversed()
          .flatMap(({ actor, note, kind }) => ownWords(actor, note, `the ${JOB_WORDS[kind].noun}`)),
        ...(alert ? [alertQuote(alert)] : []),
      ],
      lastActions: [],
      link: this.lookups.link('See the incident', links.incident(id)),
    };
  }

  async gathered(
    organizationId: string,
    { apps, alerts }: NotificationOf<'incidents.gathered'>,
  ): Promise<Message> {
    const lines: string[] = [];
    for (const { appId, ...counts } of apps.slice(0, APPS_LISTED))
      lines.push(`${await this.lookups.pathOf(organizationId, appId)}: ${countsInWords([counts])}`);
    if (apps.length > APPS_LISTED)
      lines.push(`And ${count(apps.length - APPS_LISTED, 'more app')}.`);
    const names = alerts.map((alert) => `${alert.count}× ${alert.name}`).join('\n');
    return {
      subject: `${countsInWords(apps)}, in ${count(apps.length, 'app')}`,
      paragraphs: [
        'Incidents are coming fast, so Belay gathers them into a few messages. An escalation is still sent at once.',
        lines.join('\n'),
      ],
      quotes: names ? [{ label: "The alerts' own names", text: names }] : [],
      lastActions: [],
      link: this.lookups.link('See the incidents', links.incidents()),
    };
  }

  private async find(
    organizationId: string,
    { id }: NotifiedIncident,
  ): Promise<IncidentDetail | undefined> {
    const found = await this.incidents.find({ organizationId }, id);
    return found instanceof Refusal ? undefined : found;
  }
}

/** An alert's name is untrusted text, so it appears only in a quote. */
function troubleOf(
  { check, alert, detail, failingSince }: NotifiedIncident,
  path: string,
): Record<'headline' | 'sentence', string> {
  const since = utcTime(failingSince);
  if (check) {
    return {
      headline: `"${check.name}" is failing`,
      sentence: `The check "${check.name}" of ${path} has been failing since ${since}. ${detail}`,
    };
  }
  return alert
    ? {
        headline: 'an alert is firing',
        sentence: `An alert about ${path} has been firing since ${since}.`,
      }
    : {
        headline: 'the app is down',
        sentence: `${path} has been down since ${since}, though it should run.`,
      };
}

function diagnosisInWords(findings: NotificationOf<'incident.escalated'>['findings']): string {
  if (!findings) return 'Belay could not diagnose the app.';
  const causes = findings.map(({ cause, app }) => FINDING_WORDS[cause] + (app ? ` (${app})` : ''));
  return causes.length > 0
    ? `Belay's diagnosis: ${causes.join('; ')}. The evidence is on the incident's page.`
    : "Belay's diagnosis finds no fault.";
}

const jobsInWords = (jobs: JobView[]): string =>
  jobs
    .map(
      ({ kind, actor, createdAt, status }) =>
        `${JOB_WORDS[kind].noun} by ${actorName(actor)} at ${utcTime(createdAt)} (${status})`,
    )
    .join('; ');

function countsInWords(apps: Record<'opened' | 'resolved', number>[]): string {
  const total = (key: 'opened' | 'resolved'): number =>
    apps.reduce((sum, app) => sum + app[key], 0);
  const [opened, closed] = [total('opened'), total('resolved')];
  if (opened === 0) return `${count(closed, 'incident')} closed`;
  return `${count(opened, 'incident')} opened${closed > 0 ? ` and ${closed} closed` : ''}`;
}
