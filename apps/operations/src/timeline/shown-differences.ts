import { diffArrays } from 'diff';
import type { DifferenceView } from '#contracts';
import { type Leaf, type RawDifference, withoutQuery } from '#domain';
import { HIDDEN, type Masker } from '#secrets';
import { commandLine } from '../runtimes/command-line.js';

const LONGEST_VALUE = 300;
const MOST_LINES = 10;
/** Beyond so many edits a file counts as rewritten, which bounds the time that comparing takes. */
const MOST_EDITS = 500;

export interface Reader {
  isAgent: boolean;
  /** Asked for only if there is text to mask. */
  mask: () => Promise<Masker>;
}

export const shortened = (text: string, most = LONGEST_VALUE): string =>
  text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;

/** A difference, with as much of its values as their visibility allows. */
export async function shownDifference(
  { object, path, from, to }: RawDifference,
  reader: Reader,
): Promise<DifferenceView> {
  const what = from && to ? 'changed' : to ? 'added' : 'removed';
  const values = [from, to].some((leaf) => leaf?.visibility === 'lines')
    ? await changedLines(textOf(from), textOf(to), await reader.mask())
    : { from: await valueOf(from, reader), to: await valueOf(to, reader) };
  const isPlain =
    path !== '' && values.from !== values.to && ![values.from, values.to].includes(HIDDEN);
  return { object, path, ...values, ...(!isPlain && { what }) };
}

function textOf(leaf: Leaf | undefined): string | undefined {
  const { value } = leaf ?? {};
  if (value === undefined || typeof value === 'string') return value;
  const isWords =
    Array.isArray(value) && value.length > 0 && value.every((each) => typeof each === 'string');
  return isWords ? commandLine(value) : JSON.stringify(value);
}

async function valueOf(
  leaf: Leaf | undefined,
  { isAgent, mask }: Reader,
): Promise<DifferenceView['to']> {
  if (!leaf) return null;
  const { value, visibility } = leaf;
  if (visibility === 'hidden' || (visibility === 'shared' && isAgent)) return HIDDEN;
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  const whole = textOf(leaf) ?? '';
  const text = visibility === 'address' ? withoutQuery(whole) : whole;
  return shortened(
    visibility === 'name' ? text : await (await mask()).text(text, { isSettings: true }),
  );
}

/** Each file is masked whole, since a secret may span lines, and its name may stand on a line that is not shown. */
async function changedLines(
  from: string | undefined,
  to: string | undefined,
  mask: Masker,
): Promise<Pick<DifferenceView, 'from' | 'to'>> {
  const [before, after] = [from?.split('\n') ?? [], to?.split('\n') ?? []];
  const parts = diffArrays(before, after, { maxEditLength: MOST_EDITS }) ?? [
    { removed: true, added: false, count: before.length },
    { removed: false, added: true, count: after.length },
  ];
  const linesOf = async (
    text: string | undefined,
    side: 'removed' | 'added',
  ): Promise<string | null> => {
    const isChanged = parts
      .filter((part) => part[side] || !(part.added || part.removed))
      .flatMap((part) => Array.from({ length: part.count }, () => part[side]));
    if (text === undefined || !isChanged.includes(true)) return null;
    const lines = (await mask.text(text, { isSettings: true }))
      .split('\n')
      .filter((_line, index) => isChanged[index]);
    const rest = lines.length > MOST_LINES ? [`… and ${lines.length - MOST_LINES} more lines`] : [];
    return [...lines.slice(0, MOST_LINES).map((line) => shortened(line)), ...rest].join('\n');
  };
  return { from: await linesOf(from, 'removed'), to: await linesOf(to, 'added') };
}
