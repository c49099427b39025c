import { z } from 'zod';
import type { MetricsSource, NamedQuery, Series } from '#contracts';
import type { QueryRange } from '#domain';
import { callOut, failureCode, readUpTo } from '#service';
import { apiUrl, statusProblem } from '../incidents/prometheus.js';

const TIMEOUT_SECONDS = 10;
const MAX_BYTES = 1024 * 1024;
const DIGITS = 4;

const Matrix = z.object({
  data: z.object({
    resultType: z.literal('matrix'),
    result: z.array(z.object({ values: z.array(z.tuple([z.number(), z.string()])).default([]) })),
  }),
});

/** Returns only numbers: labels and Prometheus's own messages could reveal other apps. */
export async function readSeries(
  { url, header }: MetricsSource,
  { name, unit, query }: NamedQuery,
  range: QueryRange,
): Promise<Series> {
  const without = (problem: string): Series => ({ name, unit, values: [], problem });
  try {
    const response = await callOut(
      apiUrl(url, 'query_range', { query, ...range, timeout: `${TIMEOUT_SECONDS}s` }),
      {
        headers: header ? { [header.name]: header.value } : {},
        signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
      },
    );
    const { text, cut } = await readUpTo(response, MAX_BYTES);
    const problem = statusProblem(response.status) ?? (cut && 'Prometheus answered over 1 MiB.');
    if (problem) return without(problem);
    const values = highest(Matrix.parse(JSON.parse(text)), range);
    return values.some((value) => value !== null)
      ? { name, unit, values }
      : without('The query has no data.');
  } catch (error) {
    const isMalformed = error instanceof SyntaxError || error instanceof z.ZodError;
    return without(
      isMalformed
        ? "The answer is not Prometheus's."
        : `Prometheus gave no answer (${failureCode(error)}).`,
    );
  }
}

/** Of several series, the highest at each step. */
function highest(
  { data }: z.infer<typeof Matrix>,
  { start, end, step }: QueryRange,
): Series['values'] {
  const values: Series['values'] = Array.from({ length: (end - start) / step + 1 }, () => null);
  for (const [time, text] of data.result.flatMap((series) => series.values)) {
    const [index, value] = [
      Math.round((time - start) / step),
      Number(Number(text).toPrecision(DIGITS)),
    ];
    if (index in values && Number.isFinite(value))
      values[index] = Math.max(values[index] ?? value, value);
  }
  return values;
}
