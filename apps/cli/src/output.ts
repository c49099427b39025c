import { stripVTControlCharacters } from 'node:util';
import type { ActorView, DifferenceView } from '#contracts';

export interface Output {
  json?: boolean;
}

export const pathOf = (app: string): string => `/apps/${encodeURIComponent(app)}`;

/** Text may quote an app, which must not get to steer the terminal. */
export function print({ json }: Output, data: unknown, text: string): void {
  console.log(json ? JSON.stringify(data, null, 2) : stripVTControlCharacters(text));
}

export function table(rows: string[][]): string {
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

export function by(actor: ActorView): string {
  if (actor.type === 'agent')
    return `"${actor.agent}" (${actor.connection.name})${actor.revoked ? ' (revoked)' : ''}`;
  if (actor.type === 'member') return actor.name;
  return actor.type === 'system' ? 'Belay' : 'another source';
}

export const prefixed = (prefix: string, text: string): string => text.replace(/^/gm, prefix);

/** Those of the parts that are there, each on lines of its own. */
export const lines = (parts: (string | false | undefined)[], between = '\n'): string =>
  parts.filter(Boolean).join(between);

export const section = (title: string, parts: string[] = []): string | false =>
  parts.length > 0 && `${title}:\n${prefixed('  ', lines(parts))}`;

export const differenceText = ({ object, path, from, to, what }: DifferenceView): string =>
  lines([
    lines([object, path, what && `(${what})`], ' '),
    from !== null && prefixed('- ', String(from)),
    to !== null && prefixed('+ ', String(to)),
  ]);

/** Indented, to stand under a heading. */
export const diffText = (differences: DifferenceView[], more?: number): string =>
  lines(
    [...differences.map(differenceText), ...(more ? [`and ${more} more`] : [])].map((text) =>
      prefixed('  ', text),
    ),
  );
