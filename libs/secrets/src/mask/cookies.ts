import { isPlaceholder } from './named-secrets.js';
import type { Span } from './view.js';

// Each pattern must stay linear on a line of megabytes.

const NAME = String.raw`[\w.$%|-]{1,128}`;
/** A shorter one is a setting, such as `theme=dark`. */
const VALUE = String.raw`[^ \t\n"',;\\)\]}]{6,}`;
/** Programs also put JSON and lists there, and the cookies after those must still be found. */
const ANY_VALUE = String.raw`(?:"?${VALUE}"?|\{[^;\n]{0,512}|[^;\n"']{0,512})`;

/** As a header, and as a field in JSON, logfmt, and the literals of Node, Python, Ruby and Go. */
const BEFORE_PAIRS = String.raw`cookie(?:["']?(?: ?=>|[:=])|["'],\n? {0,32}) ?(?:\[\n? {0,32})?(?:b?["'])?`;

const HEADER = new RegExp(
  String.raw`${BEFORE_PAIRS}((?:${NAME}=${ANY_VALUE}; ?){0,128}${NAME}="?(?:${VALUE})?)`,
  'dgi',
);
const PAIR = new RegExp(String.raw`(?:^|; ?)(?<name>${NAME})="?(?<value>${VALUE})`, 'dg');

/** Attributes give a cookie away also where its header is some lines above it. */
const BEFORE_ATTRIBUTES = new RegExp(
  String.raw`; (?=[Pp]ath=/|[Ee]xpires=\w{3},|Max-Age=\d|HttpOnly|SameSite=)(?<=(?<name>${NAME})=(?<value>${VALUE}); )`,
  'dg',
);

const ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|priority)$/i;

/** Where the text holds the value of a cookie. Names and attributes are left. */
export const cookiesIn = (text: string): Span[] => [
  ...[...text.matchAll(HEADER)].flatMap(({ 1: pairs = '', indices }) =>
    valuesOf(PAIR, pairs, indices?.[1]?.[0]),
  ),
  ...valuesOf(BEFORE_ATTRIBUTES, text),
];

const valuesOf = (form: RegExp, text: string, offset = 0): Span[] =>
  [...text.matchAll(form)].flatMap(({ groups: { name = '', value = '' } = {}, indices }) => {
    const [start, end] = indices?.groups?.value ?? [0, 0];
    const isShown = ATTRIBUTE.test(name) || isPlaceholder(value);
    return isShown ? [] : [{ start: offset + start, end: offset + end }];
  });
