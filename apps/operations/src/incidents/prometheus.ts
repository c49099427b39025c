import { z } from 'zod';
import type { NewCheck, Reading } from '#contracts';

/** A time, and a value as text: Prometheus writes NaN and +Inf, which JSON has no numbers for. */
const Sample = z
  .tuple([z.number(), z.string()])
  .transform(([, value]) => Number(value.replace('Inf', 'Infinity')));

const Answer = z.object({
  data: z.union([
    z.object({ resultType: z.literal('scalar'), result: Sample.transform((value) => [value]) }),
    z.object({
      resultType: z.literal('vector'),
      result: z.array(z.object({ value: Sample }).transform(({ value }) => value)),
    }),
  ]),
});

const unknown = (detail: string): Reading => ({ status: 'unknown', detail });

export function apiUrl(
  prometheus: string,
  endpoint: 'query' | 'query_range',
  parameters: Record<string, string | number>,
): URL {
  const url = new URL(prometheus);
  url.pathname = `${url.pathname.replace(/\/$/, '')}/api/v1/${endpoint}`;
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, String(value));
  return url;
}

export const queryUrl = ({
  url,
  query,
  timeoutSeconds,
}: Extract<NewCheck, { kind: 'threshold' }>): URL =>
  apiUrl(url, 'query', { query, timeout: `${timeoutSeconds}s` });

export function statusProblem(status: number): string | undefined {
  if (status === 400 || status === 422) return `Prometheus refused the query (HTTP ${status}).`;
  return status === 200 ? undefined : `Prometheus answered HTTP ${status}.`;
}

/** The highest series decides. Whatever is not a number is unknown, and never healthy. */
export function judgeQuery(status: number, body: string, threshold: number): Reading {
  const problem = statusProblem(status);
  if (problem) return unknown(problem);
  const values = valuesIn(body)?.filter((value) => !Number.isNaN(value));
  if (!values) return unknown('The answer is not an instant vector or a scalar.');
  if (values.length === 0) return unknown('The query has no data.');

  const highest = values.reduce((one, other) => Math.max(one, other));
  const gives = `The query gives ${Number(highest.toPrecision(6))}`;
  return highest > threshold
    ? { status: 'failing', detail: `${gives}, which is above ${threshold}.` }
    : { status: 'passing', detail: `${gives}, which is not above ${threshold}.` };
}

function valuesIn(body: string): number[] | undefined {
  try {
    return Answer.parse(JSON.parse(body)).data.result;
  } catch {
    return undefined;
  }
}
