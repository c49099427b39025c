import type { z } from 'zod';
import { type Page, pageOf, Problem } from '#contracts';
import { DEFAULT_PORTS, StartupError } from '#settings';

/** Belay's origin. An address that ends in `/mcp` does as well. */
export function belayUrl(given?: string): string {
  const url = given ?? (process.env.BELAY_URL || `http://127.0.0.1:${DEFAULT_PORTS.gateway}`);
  if (/^https?:\/\//.test(url) && URL.canParse(url)) return new URL(url).origin;
  throw new StartupError(
    `${given ? '--url' : 'BELAY_URL'}: must be a URL such as https://belay.example.com`,
  );
}

/** For an error of `fetch`, which refuses the same ports as a browser does. */
export const blockedPort = (url: string, error: unknown): string | undefined =>
  error instanceof Error && error.cause instanceof Error && error.cause.message === 'bad port'
    ? `browsers and this command refuse port ${new URL(url).port}. Serve Belay on another port`
    : undefined;

/** Calls the REST API with the personal key in `BELAY_TOKEN`, at `BELAY_URL`. */
export async function callApi(method: string, path: string, body?: object): Promise<Response> {
  const [token, url] = [process.env.BELAY_TOKEN?.trim(), belayUrl()];
  if (!token) throw new StartupError('BELAY_TOKEN: must be set to a personal key (belay_pk_…)');

  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const response = await fetch(`${url}/api/v1${path}`, {
    method,
    headers,
    body: JSON.stringify(body),
  }).catch((cause) => {
    throw new StartupError(`BELAY_URL: ${blockedPort(url, cause) ?? `nothing answers at ${url}`}`, {
      cause,
    });
  });
  if (response.ok) return response;
  const problem = Problem.safeParse(await response.json().catch(() => undefined));
  throw new StartupError(problem.data?.detail ?? `${url} answered HTTP ${response.status}`);
}

export async function askApi<Answer>(
  answer: z.ZodType<Answer>,
  method: string,
  path: string,
  body?: object,
): Promise<Answer> {
  return answer.parse(await (await callApi(method, path, body)).json());
}

type Query = Record<string, string | number | boolean | null | undefined>;

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  return `${path}?${new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)])).toString()}`;
}

export async function listAll<Item>(
  item: z.ZodType<Item>,
  path: string,
  filter: Query = {},
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | null = null;
  do {
    const page: Page<Item> = await askApi(
      pageOf(item),
      'GET',
      withQuery(path, { ...filter, limit: 200, cursor }),
    );
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}
