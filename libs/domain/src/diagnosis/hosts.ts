/** A variable, a line of arguments or a config file. */
export interface Setting {
  /** What to call it in an answer, such as `DB_HOST` or `arguments`. */
  name: string;
  value: string;
}

export interface Host {
  host: string;
  port?: number;
}

const HOST = String.raw`(?<host>[a-z\d][a-z\d-]{0,62}(?:\.[a-z\d-]{1,63}){0,7})\.?`;
const PORT = String.raw`:(?<port>\d{1,5})(?![\w.])`;
const START = String.raw`(?<![\w./-])`;
const END = String.raw`(?![\w.-])`;
const HOST_NAME =
  /host(?:name)?s?|addr(?:ess)?(?:es)?|servers?|services?|endpoints?|upstreams?|backends?|brokers?|ur[il]s?/
    .source;

const ANYWHERE = [
  String.raw`(?<scheme>\w{1,20}):\/\/\/?${HOST}(?:${PORT}|${END})`,
  `${START}${HOST}${PORT}`,
  String.raw`${START}(?=[\w.-]{1,200}\.svc\b)${HOST}${END}`,
  String.raw`(?:${HOST_NAME})["']?(?:[ \t]*[:=][ \t]*|[ \t]+)["']?${HOST}${END}(?!:)`,
].map((source) => new RegExp(source, 'gi'));

const WHOLE = new RegExp(`^${HOST}$`, 'i');

/** A database, its user and its Service often have one name. Only the last is a dependency. */
const NAMES_NO_HOST =
  /(?:USER(?:NAME)?|PASS(?:WORD)?|SECRET|TOKEN|KEY|(?<!HOST_?)NAME|DATABASE|POSTGRES_DB|SCHEMA|QUEUE|TOPIC|BUCKET|DRIVER|DIALECT|ENGINE|TYPE|ENV|MODE|ROLE|LEVEL|NAMESPACE|PREFIX)$/i;

const DEFAULT_PORTS: Record<string, number> = { http: 80, https: 443 };
const READ_CHARACTERS = 256 * 1024;

/** What stands where a host name would. Most of it names no Service, and is then dropped. */
export function hostsIn({ name, value }: Setting): Host[] {
  const text = value.slice(0, READ_CHARACTERS).replace(/\/\/[^\s/]{1,1024}@/g, '//');
  const items = NAMES_NO_HOST.test(name) ? [] : text.trim().split(/\s?,\s?/, 20);
  const matches = [
    ...ANYWHERE.flatMap((pattern) => [...text.matchAll(pattern)]),
    ...items.map((item) => WHOLE.exec(item)).filter((match) => match !== null),
  ];
  return matches.map(({ groups: { host = '', port, scheme = '' } = {} }) => {
    return { host: host.toLowerCase(), port: port ? Number(port) : DEFAULT_PORTS[scheme] };
  });
}
