import type { FastifyInstance } from 'fastify';

/**
 * `/healthz` says that the process answers; `/readyz`, that it can do its work. Only PostgreSQL
 * decides that: every service carries on without Redis.
 */
export function serveHealth(http: FastifyInstance, probeDatabase: () => Promise<void>): void {
  http.get('/healthz', () => ({ status: 'ok' }));
  http.get('/readyz', async (_request, reply) => {
    try {
      await probeDatabase();
      return { status: 'ok' };
    } catch {
      return reply.code(503).send({ status: 'unavailable', failing: ['database'] });
    }
  });
}
