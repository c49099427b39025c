import { createServer } from 'node:http';
import { listen } from '../support/listen.js';

/** Stands in for Prometheus. A series rises to 3 MiB, has a gap, and ends at 2 MiB. A query that holds `absent` has no data. */
export function usePrometheus() {
  const prometheus = {
    url: '',
    asked: [] as { query: string; seconds: number; authorization?: string }[],
  };
  const server = createServer((request, response) => {
    const { searchParams } = new URL(request.url!, prometheus.url);
    const read = (name: string) => Number(searchParams.get(name));
    const [start, end, step] = [read('start'), read('end'), read('step')];
    const query = searchParams.get('query') ?? '';
    const { authorization } = request.headers;
    prometheus.asked.push({ query, seconds: end - start, authorization });

    const point = (time: number, mebibytes: number) => [time, String(mebibytes * 1024 ** 2)];
    const rise = Array.from({ length: 21 }, (_, index) =>
      point(start + index * step, 1 + index / 10),
    );
    const values = [...rise, point(end - step, 2.5), point(end, 2)];
    const result = query.includes('absent') ? [] : [{ metric: {}, values }];
    response.end(JSON.stringify({ status: 'success', data: { resultType: 'matrix', result } }));
  });
  beforeAll(async () => {
    prometheus.url = `http://${await listen(server)}`;
  });
  afterAll(() => server.close().closeAllConnections());
  return prometheus;
}
