import { STATUS_CODES } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { type Problem, Refusal } from '#contracts';
import { MAX_BODY_BYTES } from '#service';
import { Log } from '#telemetry';
import { CallMetrics } from '../calls/call-metrics.js';
import { unavailable } from '../calls/refusals.js';

/** Carries a refusal out of a guard or a pipe, which have no other way to answer. */
export class RefusalException extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }
}

// Fixed words, because a parser's own message may quote the body.
const HTTP_FAULTS: Record<number, Refusal> = {
  404: new Refusal('not-found', 'There is no such route. /api/v1/openapi.json lists them.'),
  413: new Refusal('invalid-request', `The body is over ${MAX_BODY_BYTES} bytes.`),
  415: new Refusal('invalid-request', 'The body must be application/json.'),
};
const MALFORMED = new Refusal(
  'invalid-request',
  'The body is not valid JSON, or the address is malformed.',
);

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(
    private readonly metrics: CallMetrics,
    private readonly log: Log,
  ) {}

  catch(error: unknown, host: ArgumentsHost): void {
    this.answer(error, host.switchToHttp().getResponse<FastifyReply>());
  }

  private answer(error: unknown, reply: FastifyReply): FastifyReply {
    if (error instanceof RefusalException) return sendProblem(reply, error.refusal);

    const status =
      error instanceof HttpException
        ? error.getStatus()
        : (error as { statusCode?: number }).statusCode;
    if (status && status < 500) return sendProblem(reply, HTTP_FAULTS[status] ?? MALFORMED, status);
    // A route's own errors become audit ids. What is left is the sign-in or that row failing.
    this.log.error('A request could not be recorded', error);
    this.metrics.unrecorded.inc();
    return sendProblem(reply, unavailable());
  }
}

export function sendProblem(
  reply: FastifyReply,
  refusal: Refusal,
  status = refusal.status,
): FastifyReply {
  const { reason, message: detail, retry } = refusal;
  const { retryAfterSeconds, names, fields, next, auditId } = refusal.details;
  const title = STATUS_CODES[status] ?? 'Error';
  const problem: Problem = {
    type: 'about:blank',
    title,
    status,
    detail,
    reason,
    retry,
    retryAfterSeconds,
    names,
    fields,
    next,
    auditId,
  };
  if (retryAfterSeconds) reply.header('retry-after', retryAfterSeconds);
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  return reply.code(status).type('application/problem+json').send(JSON.stringify(problem));
}
