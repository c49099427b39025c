import type { BlockContent, ListItem, Paragraph, PhrasingContent, Text } from 'mdast';
import { toMarkdown } from 'mdast-util-to-markdown';
import { type IncidentEntry, type IncidentTimeline, type IncidentView, links } from '#contracts';
import { actorName, endingWords, utcTime } from '#domain';

const text = (value: string): Text => ({ type: 'text', value });

const paragraph = (...children: PhrasingContent[]): Paragraph => ({ type: 'paragraph', children });

const list = (items: BlockContent[][], spread: boolean): BlockContent => ({
  type: 'list',
  spread,
  children: items.map((children): ListItem => ({ type: 'listItem', spread, children })),
});

/** For a review. Others' words stand in code, where no renderer makes a link, a mention or HTML of them. */
export function incidentMarkdown(
  incident: IncidentView,
  { items, incomplete }: IncidentTimeline,
  publicUrl: string,
): string {
  const { id, appId, appPath, title } = incident;
  const url = publicUrl + links.incident(id);
  const children: BlockContent[] = [
    {
      type: 'heading',
      depth: 1,
      children: [text(`Incident in ${appPath ?? appId}: `), { type: 'inlineCode', value: title }],
    },
    list(
      [
        ...factsOf(incident).map((fact) => [paragraph(text(fact))]),
        [paragraph({ type: 'link', url, children: [text(url)] })],
      ],
      false,
    ),
    { type: 'heading', depth: 2, children: [text('Timeline')] },
    list(items.map(blocksOf), true),
    ...(incomplete
      ? [paragraph(text('There was too much to show all of it. The audit log has the rest.'))]
      : []),
  ];
  return toMarkdown({ type: 'root', children }, { bullet: '-' });
}

function factsOf({
  source,
  failingSince,
  acknowledged,
  resolvedAt,
  resolution,
}: IncidentView): string[] {
  return [
    `Source: ${source}`,
    `Began: ${utcTime(failingSince)}`,
    ...(acknowledged
      ? [`Acknowledged: ${utcTime(acknowledged.at)}, by ${actorName(acknowledged.by)}`]
      : []),
    resolvedAt && resolution
      ? `Closed: ${utcTime(resolvedAt)}, because ${endingWords(source, resolution)}`
      : 'Still open',
  ];
}

function blocksOf(entry: IncidentEntry): BlockContent[] {
  const diff = diffOf(entry);
  return [
    paragraph(
      { type: 'strong', children: [text(utcTime(entry.at))] },
      text(` ${entry.text}${entry.suspect ? ' This came shortly before the trouble.' : ''}`),
    ),
    ...(diff ? [{ type: 'code', lang: 'diff', value: diff } as const] : []),
    ...entry.quotes.flatMap((quote): BlockContent[] => [
      paragraph(text(`${quote.label}:`)),
      { type: 'code', lang: 'text', value: quote.text },
    ]),
  ];
}

function diffOf({ change }: IncidentEntry): string {
  const marked = (mark: string, value: string | number | boolean | null): string[] =>
    value === null ? [] : [String(value).replace(/^/gm, `${mark} `)];
  const lines = change?.differences.flatMap(({ object, path, what, from, to }) => [
    `${object} ${path}${what ? ` (${what})` : ''}`,
    ...marked('-', from),
    ...marked('+', to),
  ]);
  return [...(lines ?? []), ...(change?.more ? [`and ${change.more} more`] : [])].join('\n');
}
