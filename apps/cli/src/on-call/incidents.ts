import {
  AppMetrics,
  AppView,
  IncidentDetail,
  type IncidentEntry,
  IncidentReview,
  IncidentTimeline,
  IncidentView,
  pageOf,
  quoteText,
  type Series,
  UnmatchedAlert,
} from '#contracts';
import { askApi, withQuery } from '../api.js';
import { diffText, lines, type Output, pathOf, prefixed, print, table } from '../output.js';

export interface ListOptions extends Output {
  status?: string;
  source?: string;
  escalated?: boolean;
  limit: string;
}

const BARS = '▁▂▃▄▅▆▇█';

const incidentPath = (id: string): string => `/incidents/${encodeURIComponent(id)}`;

function stateOf({ resolution, answer, acknowledged, escalation }: IncidentView): string {
  if (resolution) return resolution;
  if (answer && answer.at >= (escalation?.at ?? '')) return 'answered';
  if (acknowledged) return 'acknowledged';
  return escalation ? 'escalated' : 'open';
}

const headline = (incident: IncidentView): string =>
  `${incident.id}  ${incident.appPath ?? incident.appId}  ${stateOf(incident)}  ${incident.title}`;

export async function list(
  app: string | undefined,
  { json, ...filter }: ListOptions,
): Promise<void> {
  const appId = app && (await askApi(AppView, 'GET', pathOf(app))).id;
  const page = await askApi(
    pageOf(IncidentView),
    'GET',
    withQuery('/incidents', { ...filter, appId }),
  );
  const rows = page.items.map((each) => [
    each.id,
    each.openedAt,
    each.appPath ?? each.appId,
    each.source,
    stateOf(each),
    each.title,
  ]);
  const text =
    rows.length > 0
      ? table([['ID', 'OPENED', 'APP', 'SOURCE', 'STATE', 'TITLE'], ...rows])
      : 'No incidents.';
  print(
    { json },
    page,
    lines([text, page.next !== null && 'There are more: raise --limit, or filter.']),
  );
}

const entryText = ({ at, text, suspect, change, quotes }: IncidentEntry): string =>
  lines([
    `${at}  ${text}${suspect ? ' (suspect)' : ''}`,
    change && diffText(change.differences, change.more),
    ...quotes.map((quote) => prefixed('  ', quoteText(quote))),
  ]);

export async function show(id: string, output: Output & { markdown?: boolean }): Promise<void> {
  if (output.markdown) {
    const review = await askApi(IncidentReview, 'GET', `${incidentPath(id)}/markdown`);
    return print(output, review, review.markdown.trimEnd());
  }
  const incident = await askApi(IncidentDetail, 'GET', incidentPath(id));
  const timeline = await askApi(IncidentTimeline, 'GET', `${incidentPath(id)}/timeline`);
  const parts = [
    headline(incident),
    lines(timeline.items.map(entryText)),
    timeline.incomplete && 'There was too much to show all of it.',
  ];
  print(output, { ...incident, timeline }, lines(parts, '\n\n'));
}

export async function act(
  id: string,
  verb: 'acknowledge' | 'answer' | 'close',
  output: Output,
  body?: object,
): Promise<void> {
  const incident = await askApi(IncidentDetail, 'POST', `${incidentPath(id)}/${verb}`, body);
  print(output, incident, headline(incident));
}

export async function unmatched({ json, limit }: Output & { limit: string }): Promise<void> {
  const page = await askApi(
    pageOf(UnmatchedAlert),
    'GET',
    withQuery('/unmatched-alerts', { limit }),
  );
  const texts = page.items.map(({ lastHeardAt, name, status, source, candidates, labels }) =>
    lines([
      `${lastHeardAt}  ${name}  ${status}  from ${source.name}`,
      `  fits ${candidates.length > 0 ? candidates.join(' and ') : 'no app'}`,
      `  ${Object.entries(labels)
        .map(([label, value]) => `${label}=${value}`)
        .join(' ')}`,
    ]),
  );
  print({ json }, page, lines(texts) || 'No unmatched alerts.');
}

function seriesRow({ name, unit = '', values, problem }: Series): string[] {
  if (problem) return [name, '', '', unit, problem];
  const known = values.filter((value) => value !== null);
  const [lowest, highest] = [Math.min(0, ...known), Math.max(...known)];
  const bar = (value: number | null): string =>
    value === null
      ? ' '
      : BARS.charAt(Math.round(((value - lowest) / (highest - lowest || 1)) * (BARS.length - 1)));
  return [name, String(known.at(-1)), String(highest), unit, values.map(bar).join('')];
}

export async function metrics(
  app: string,
  { json, since }: Output & { since?: string },
): Promise<void> {
  const answer = await askApi(AppMetrics, 'GET', withQuery(`${pathOf(app)}/metrics`, { since }));
  const rows = answer.series.map(seriesRow);
  const text =
    rows.length > 0
      ? table([['NAME', 'LATEST', 'HIGHEST', 'UNIT', `SINCE ${answer.from}`], ...rows])
      : 'No query applies to this app.';
  print({ json }, answer, text);
}
