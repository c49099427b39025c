import type { Span } from './view.js';

/** How a name ends if its value is a secret. `token_count` and `secretName` do not. */
const SECRET_WORD = String.raw`(?:passw(?:or)?d|passphrase|(?<![a-z]|proxy_|fastcgi_|grpc_|uwsgi_)pass|requirepass|masterauth|[_.-]pwd|secret|token|credentials?|(?:api|access|secret|private|auth|licen[cs]e|encryption|signing|master|account)[_.-]?key)`;

const QUOTED = String.raw`"(?<double>(?:\\.|[^"\\\n]){1,4096})"|'(?<single>[^'\n]{1,4096})'`;
const valueOr = (bare: string): string => `(?:${QUOTED}|(?<bare>${bare}))`;

const ASSIGNS = String.raw`(?:["'][ \t]?(?:=>|[:=])[ \t]{0,8}|[ \t]{0,8}=[ \t]{0,8}|:[ \t]{1,8})`;
const FLAG = String.raw`(?<![\w-])--?[\w.-]{0,64}${SECRET_WORD}(?:[ \t]{1,8}|["'],[ \t]?)`;
const LINE_START = String.raw`^[ \t#]{0,64}(?:- |export )?(?!-)[\w.-]{0,64}`;

const WORD = String.raw`[^ \t\n"'=-][^ \t\n]{0,4095}`;
/** In a sentence or in JSON, punctuation ends it. */
const WORD_IN_TEXT = String.raw`[^ \t\n"'=,;&)}\]{[-][^ \t\n"',;&)}\]]{0,4095}`;
/** As in "failed to fetch token: unexpected status". */
const NO_SENTENCE = String.raw`(?!(?<=: )[a-z]{1,32}[:,]? [a-z])`;

const forms = (...sources: string[]): RegExp[] =>
  sources.map((source) => new RegExp(source, 'dgim'));

/** Programs that take a password after one letter. A probe calls them, and a log quotes a call that failed. */
const AFTER_ONE_LETTER = [
  String.raw`(?:redis|valkey)-cli [^\n]{0,256}?(?<= )-a ${valueOr(WORD)}`,
  String.raw`(?:mysql|mariadb)[\w-]{0,16} [^\n]{0,256}?(?<= )(?=-p\D)-p${valueOr(WORD)}`,
  String.raw`(?:sshpass|(?:docker|podman) login(?: [^\n]{1,256}?)??) -p ${valueOr(WORD)}`,
  String.raw`curl [^\n]{0,256}?(?<= )(?:-u|--user) ["']?[^ :\n]{1,256}:(?<bare>[^ \t\n]{1,4096})`,
];

const IN_ANY_TEXT = forms(
  `${SECRET_WORD}${ASSIGNS}${NO_SENTENCE}${valueOr(WORD_IN_TEXT)}`,
  `${FLAG}${valueOr(WORD_IN_TEXT)}`,
  String.raw`(?:requirepass|masterauth)[ \t]{1,8}${valueOr(WORD_IN_TEXT)}`,
  ...AFTER_ONE_LETTER,
);

/** A command line or a config file has no sentences, so more can be taken for a value there. */
const IN_SETTINGS = forms(
  `${SECRET_WORD}${ASSIGNS}${valueOr(String.raw`[^ \t\n"'][^ \t\n]{0,4095}`)}`,
  `${FLAG}${valueOr(WORD)}`,
  String.raw`(?:requirepass|masterauth)[ \t]{1,8}${valueOr(WORD)}`,
  String.raw`${LINE_START}${SECRET_WORD}(?:[ \t]{0,8}[:=])?[ \t]{1,8}(?![:=|>"'-])(?<bare>[^ \t\n][^\n]{0,4095})`,
  // A YAML block, and an entry of a list of variables.
  String.raw`^(?<indent>[ \t]{0,64})[\w.-]{0,64}${SECRET_WORD}:[ \t]{1,8}[|>][+-]?\n(?<bare>(?:\k<indent>[ \t][^\n]{0,4096}\n?){1,256})`,
  String.raw`name: ["']?[\w.-]{0,64}${SECRET_WORD}["']?\n[ \t]{0,64}value: ${valueOr(WORD)}`,
  String.raw`<[\w.-]{0,64}${SECRET_WORD}>(?<bare>[^<\n]{1,4096})<`,
  ...AFTER_ONE_LETTER,
);

const NO_VALUE =
  /^(?:[Tt]rue|[Ff]alse|null|nil|[Nn]one|undefined|yes|no|YES|NO|on|off|[|>][+-]?|\$[({]\w+[)}]?|\$[A-Z_]+);?$/;

/** It says whether there is a secret, or where it is kept. */
export const isPlaceholder = (value: string): boolean => NO_VALUE.test(value);

const ANY_SECRET_WORD =
  /pass|masterauth|pwd|secret|token|credential|key|-cli |mysql|mariadb|curl | login /i;

export interface Naming {
  /** The text is a command line or a config file. */
  isSettings?: boolean;
  /** Variables whose values a person has marked plain, whatever their names look like. */
  plain?: string[];
}

export const looksSecret = (name: string): boolean => new RegExp(SECRET_WORD, 'i').test(name);

/** Where the text holds the word or the argument after a secret-looking name. */
export function namedSecretsIn(text: string, { isSettings, plain = [] }: Naming = {}): Span[] {
  if (!ANY_SECRET_WORD.test(text)) return [];
  return (isSettings ? IN_SETTINGS : IN_ANY_TEXT)
    .flatMap((form) => [...text.matchAll(form)])
    .flatMap(({ indices }) => {
      const { double, single, bare } = indices?.groups ?? {};
      const [start, end] = double ?? single ?? bare ?? [0, 0];
      const isShown =
        isPlaceholder(text.slice(start, end)) || plain.includes(nameBefore(text, start));
      return isShown ? [] : [{ start, end }];
    });
}

/** The name that the value at this place is given to, as in `NAME=value` or `"NAME": "value"`. */
export const nameBefore = (text: string, index: number): string =>
  /(?<![\w.-])([\w.-]+)[\\"' ]{0,3}[:=][\\"' ]{0,3}$/.exec(
    text.slice(Math.max(index - 80, 0), index),
  )?.[1] ?? '';

/** The secrets that a command line or a config file holds, so that a mask can learn them. */
export const secretsInSettings = (text: string): string[] =>
  namedSecretsIn(text, { isSettings: true }).map(({ start, end }) => text.slice(start, end).trim());
