import { isPlaceholder } from './named-secrets.js';
import type { Span } from './view.js';

// Each pattern hides its one group, and must stay linear on a line of megabytes.
// They read bytes, where `\s` would also match half of a character such as "à".
const patterns = (...sources: string[]): RegExp[] =>
  sources.map((source) => new RegExp(source, 'dgim'));

const PASSWORD = String.raw`(?:passw(?:or)?d|pwd)`;
/** Punctuation at the end of a value may belong to the sentence around it. */
const upTo = (ends: string): string =>
  String.raw`(?!['{])[^ \t\n"${ends}]{0,255}[^ \t\n"${ends}',.:)\]}>\\]`;
const BRACED = String.raw`\{(?:[^}\n]|\}\}){1,256}\}`;
const QUOTED = String.raw`(?<=")[^"\n]{1,256}(?=")|(?<=')[^'\n]{1,256}(?=')`;
/** `PWD` is also the shell's name for the current folder. */
const FOLDER = String.raw`(?:~?/|[a-z]:)`;
const ODBC_KEY = String.raw`\b(?:uid|user id|server|database|dsn|driver)=`;
const NO_FOLDER = String.raw`(?<!(?<!${ODBC_KEY}[^\n]{1,128}; ?)pwd ?= ?(?=${FOLDER}))`;
const NEXT_KEY = String.raw`; ?(?:[a-z][\w ]{0,32}=|["']|$)`;
/** After a port, an "@" belongs to the path, the query or the next field. */
const NO_PORT = String.raw`(?!\d{0,5}/|\d{2,5}(?:\?\w{1,64}=|',))`;
const LIBPQ_KEY = String.raw`(?:host|hostaddr|port|user|dbname|sslmode)`;

/** Redis takes a user before the password, or the password alone. */
const REDIS_LOGIN = String.raw`(?:[\w.-]{1,64} )?([^ \t\n"']{1,256})(?=$|["'])`;
/** A list may be printed with one item on each line. */
const GAP = String.raw`[ \t\n]{0,32}`;
const QUOTED_LOGIN = String.raw`(?:b?["'][\w.-]{1,64}["'],?${GAP})?b?["']([^\n"']{1,256})["']`;

/** These all have an "@". They are the slowest to look for, and most texts have none. */
const LOGINS = patterns(
  // postgres://app:secret@db. People leave "@" unescaped in both parts, and "/" in the password.
  String.raw`://(?!\[)[^ \t\n:/"]{0,256}:${NO_PORT}([^ \t\n/"]{1,256})@(?!sha256:)`,
  String.raw`://[^ \t\n:/@"[]{0,256}:${NO_PORT}([^ \t\n@"]{1,256})(?<!/)@(?!sha256:)`,
  // Go's app:secret@tcp(db:3306)/shop, and Oracle's app/secret@db.
  String.raw`(?<![\w.-])[\w.-]{1,64}:(?!//)([^ \t\n"]{1,256})@(?:tcp[46]?|unix|cloudsql)\(`,
  String.raw`(?:jdbc:oracle:\w{1,8}:|\b(?:sqlplus|expdp|impdp) (?:-\w{1,8} )?)[\w$#]{1,128}/("[^"\n]{1,256}"|[^ \t\n"]{1,256})@`,
);

const CREDENTIALS = patterns(
  // In a query. These names say "secret" there, and may not elsewhere.
  String.raw`[?&](?:\w{0,32}${PASSWORD}|pass|pw|sig|(?:x-amz-|x-goog-|oauth_)?signature)=(${upTo('&')})`,
  // InfluxDB's ?u=app&p=secret, and a registry's line in .npmrc.
  String.raw`(?:[?&]u=[^ \t\n&]{1,128}&p|(?<![\w-])_auth ?)= ?(${upTo('&')})`,
  // ODBC, ADO.NET and JDBC: Server=db;UID=app;PWD=secret;. Only ";" ends a value.
  String.raw`${PASSWORD} ?= ?(${BRACED})(?=[;"' \t]|$)`,
  String.raw`; ?${PASSWORD} ?= ?${NO_FOLDER}((?!['{])[^;\n"]{1,128}(?=${NEXT_KEY})|${upTo(';')})`,
  String.raw`(?<![\w.-])${PASSWORD}=${NO_FOLDER}((?!['{])[^; \t\n"]{1,256})(?=${NEXT_KEY})`,
  String.raw`(?<![a-z\d])pwd(?:["']?[:=]| =) ?(?!["']?${FOLDER})["']?(${QUOTED}|(?<== ?)${upTo(';&,')})`,
  // libpq: host=db user=app password=secret. Only a space ends a value.
  String.raw`\b${LIBPQ_KEY}=[^ \t\n]{1,256} password=(${upTo('')})`,
  String.raw`\bpassword=((?!')[^ \t\n"]{1,256}) ${LIBPQ_KEY}=`,
  String.raw`\bpassword ?= ?'((?:\\.|''|[^'\\\n]){1,256})'`,
  // The statement that made the login, as a failed migration prints it.
  String.raw`(?:identified (?:with \w{1,64} )?by |(?:with|login|encrypted|(?:user|role) [\w"-]{1,64}) password |password ?= ?N)'((?:''|[^'\n]){1,256})'`,
  // A client's options: Node's auth: 'app:secret', and Python's auth=('app', 'secret').
  String.raw`auth(?<!oauth)(?:["']?(?: ?=>|[:=]| =) ?["']|=)[\w.@+-]{1,128}:(?!//|\d{1,5}\b)([^ \t\n"']{1,256})`,
  String.raw`auth(?:=?\(| = \()["'][\w.@+-]{1,128}["'], ?["']([^\n"']{1,256})["']\)`,
  // Redis's AUTH: in a client's error, in MONITOR, on the wire, and at a prompt.
  String.raw`(?:name|command)["']?: ?["']auth["'],${GAP}["']?args["']?: ?\[${GAP}${QUOTED_LOGIN}`,
  String.raw`(?:\] "auth"|"hello" "\d" "auth") ${QUOTED_LOGIN}`,
  String.raw`\$4\r?\nauth\r?\n(?:\$\d{1,3}\r?\n[\w.-]{1,64}\r?\n(?=\$))?\$\d{1,3}\r?\n([^\r\n"]{1,256})`,
  String.raw`(?:(?:redis|valkey)-cli(?: [^\n]{1,128}?)?|:\d{4,5}>) auth ${REDIS_LOGIN}`,
  String.raw`hello \d auth [\w.-]{1,64} ([^ \t\n"']{1,256})`,
  // Addresses whose path is the credential.
  String.raw`(?:discord(?:app)?\.com/api/webhooks/\d{1,24}/|api\.telegram\.org/bot\d{1,16}:)([\w-]{16,256})`,
);

/** In lower case the word is a logger's name or a part of a sentence, so only capitals count. */
const AUTH_COMMANDS = [
  String.raw`["']AUTH(?<=(?:[[(]|\d["']?,)${GAP}b?["']AUTH)["'],${GAP}${QUOTED_LOGIN}(?=${GAP}[\])]|,${GAP}["']SETNAME)`,
  String.raw`\bAUTH default ([^ \t\n"']{1,256})(?=$|["'])`,
  // One word with a digit in it, which is no version and no `key=value`.
  String.raw`\bAUTH (?=[^ \t\n"']{0,255}\d)(?!v?\d{1,9}[.a-z]|[\w.-]{1,64}=\w|[A-Z\d-]{1,16}(?![^ \t\n"']))([^ \t\n"':/]{6,256})(?=$|["'])`,
].map((source) => new RegExp(source, 'dgm'));
const AUTH_IF_RANDOM = /\bAUTH (?:[\w.-]{1,64} )?([\w+/!#$%&*@^~-]{8,256}={0,2})(?![\w=])/dg;

/** What stands in these places is as often a name: `ssh://git@host`, `?key=colour`. */
const LOGINS_IF_RANDOM = patterns(
  String.raw`://([^ \t\n:/?#@"]{8,1024})(?::(?:x-oauth-basic|x|api_token)?)?@`,
  // A password in base64 may end in "/", as the path before a package's scope does.
  String.raw`://[^ \t\n:/@"[]{0,256}:${NO_PORT}([a-z\d+/]{8,256}/)@`,
  // Go's app:secret@/shop and app:secret@(db:3306)/shop.
  String.raw`(?<![^ \t\n"'=])[\w.-]{1,64}:(?!//)([^ \t\n"]{8,256})@(?:/(?!/)|\()`,
  // A login with no scheme before it. An image's digest looks much the same.
  String.raw`(?<![^ \t\n"'=])[\w.-]{1,64}:([^ \t\n"/]{8,256})@(?!sha\d)[\w.-]{1,256}:\d{2,5}\b`,
);
const CREDENTIALS_IF_RANDOM = patterns(
  String.raw`[?&](?:[\w-]{0,32}key|auth|authorization|code|jwt|hmac|ticket|appid)=([\w.~%+/=-]{8,1024})`,
);

/** A name such as `deploy-bot-2024` or `ReadOnlyUser` seldom goes from one kind of character to another. */
const looksRandom = (text: string): boolean =>
  /[a-z\d]{24}/i.test(text) ||
  (text.match(/\d(?=[a-zA-Z])|[a-zA-Z](?=\d)|[a-z](?=[A-Z](?![a-z]{2}))/g) ?? []).length >= 4;

/** Where the text holds the credential of a URL, a connection string or a login. Hosts and users' names are left. */
export function credentialsIn(text: string): Span[] {
  const [logins, loginsIfRandom] = text.includes('@') ? [LOGINS, LOGINS_IF_RANDOM] : [[], []];
  return [
    ...spansOf(
      [...logins, ...CREDENTIALS, ...AUTH_COMMANDS],
      text,
      (value) => !isPlaceholder(value),
    ),
    ...spansOf([...loginsIfRandom, ...CREDENTIALS_IF_RANDOM, AUTH_IF_RANDOM], text, looksRandom),
  ];
}

const spansOf = (forms: RegExp[], text: string, isSecret: (value: string) => boolean): Span[] =>
  forms
    .flatMap((form) => [...text.matchAll(form)])
    .flatMap(({ 1: value = '', indices }) => {
      const [start, end] = indices?.[1] ?? [0, 0];
      return isSecret(value) ? [{ start, end }] : [];
    });
