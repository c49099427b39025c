import { encodingProblem, type EnvPreview } from '#contracts';
import { nameProblem } from './rules.js';

export interface DotenvFile extends Pick<EnvPreview, 'problems' | 'warnings'> {
  variables: { name: string; value: string; line: number }[];
}

// Written here because the dotenv libraries skip a line that they cannot read, and say nothing.
const SPACE = String.raw`[^\S\n]*`;
const END = String.raw`${SPACE}(?:#[^\n]*)?(?:\n|$)`;
const BLANK = new RegExp(END, 'y');
const NAME = new RegExp(String.raw`${SPACE}(?:export[^\S\n]+)?([^\s=]+)${SPACE}=`, 'y');
const QUOTED = new RegExp(
  String.raw`${SPACE}(?:"((?:\\[^]|[^"\\])*)"|'([^']*)'|\x60([^\x60]*)\x60)${END}`,
  'y',
);
const REST = /[^\n]*\n?/y;

/** What a shell or Docker Compose would replace: `${NAME}`, `$NAME` and `$(command)`. */
const REFERENCE = /(?<!\\)\$[{(A-Za-z_]/;
/** The last line of wrapped base64 reads like a name with no value. */
const END_OF_BASE64 =
  /(?<=[\w+/]{40}\n)(?=\w*[a-z])(?:[A-Za-z\d]{4})*(?:[A-Za-z\d]{3}=|[A-Za-z\d]{2}==)$/my;

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\', $: '$' };

/** Reads a `.env` file. `$NAME` is never expanded. No problem quotes the file, which holds secrets. */
export function parseDotenv(file: string): DotenvFile {
  const text = file.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const parsed: DotenvFile = { variables: [], problems: [], warnings: [] };
  // Then no line of it can be read.
  if (/^[^\n]{0,8}\0|\n\0/.test(text)) {
    return { ...parsed, problems: [{ line: 1, message: `The file ${encodingProblem(text)}` }] };
  }
  const firstSeen = new Map<string, number>();
  let [offset, line] = [0, 1];
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = offset;
    const match = pattern.exec(text);
    offset += match?.[0].length ?? 0;
    line += (match?.[0].split('\n').length ?? 1) - 1;
    return match;
  };

  while (offset < text.length) {
    const at = line;
    if (take(BLANK)) continue;
    const name = take(END_OF_BASE64) ? undefined : take(NAME)?.[1];
    const quoted = name === undefined ? null : take(QUOTED);
    const value = quoted ? unquote(quoted) : bare(take(REST)?.[0] ?? '');
    const message = problemWith(name, value, name === undefined ? undefined : firstSeen.get(name));
    if (message) parsed.problems.push({ line: at, message });
    if (message || name === undefined || value === undefined) continue;
    firstSeen.set(name, at);
    parsed.variables.push({ name, value, line: at });
    if (REFERENCE.test(quoted ? (quoted[1] ?? '') : value)) {
      parsed.warnings.push({
        line: at,
        message: `${name} seems to refer to another variable with "$". Belay does not expand that, and saves the text as it is written.`,
      });
    }
  }
  return parsed;
}

const unquote = ([, double, single, backtick]: RegExpExecArray): string | undefined =>
  double?.replace(/\\([^])/g, (escape, letter: string) => ESCAPES[letter] ?? escape) ??
  single ??
  backtick;

/** A comment starts at a `#` after a space, so that a password or a URL may hold one. */
function bare(rest: string): string | undefined {
  const value = (rest.split(/\s#/, 1)[0] ?? '').trim();
  return /^["'`“”‘’]/.test(value) ? undefined : value;
}

function problemWith(name?: string, value?: string, firstLine?: number): string | undefined {
  if (name === undefined) return 'It is not of the form NAME=value.';
  const [misread, invalid] = [encodingProblem(name + (value ?? '')), nameProblem(name)];
  if (misread) return `It ${misread}`;
  if (invalid) return invalid;
  if (value === undefined)
    return `The value of ${name} needs straight quotes that close, with nothing after them.`;
  return firstLine === undefined ? undefined : `${name} is set on line ${firstLine} already.`;
}
