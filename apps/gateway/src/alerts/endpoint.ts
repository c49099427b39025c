import { Injectable } from '@nestjs/common';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { receiveAlerts, Refusal } from '#contracts';
import { countOutcomes } from '#domain';
import { hashToken, TOKEN_PREFIX } from '#secrets';
import { Principals, type Recognised } from '#store';
import { Log } from '#telemetry';
import { sendProblem } from '../api/problems.js';
import { bearerToken } from '../calls/bearer.js';
import { CallMetrics } from '../calls/call-metrics.js';
import { Calls } from '../calls/calls.js';
import { unavailable } from '../calls/refusals.js';
import { Intake } from './intake.js';
import { BodyBudget } from './body-budget.js';
import { ALERTS_PATH, MAX_WEBHOOK_BYTES, readWebhook, type Receipt } from './webhook.js';

const NO_KEY = new Refusal(
  'unauthenticated',
  `Send the key of an alert source that still exists: "Authorization: Bearer ${TOKEN_PREFIX.alertSource}…".`,
);

/** Alertmanager tries again after a 5xx, and not after a 429. */
const OVERLOADED = new Refusal(
  'unavailable',
  'Too many alerts are waiting to be stored. Send these again.',
  {
    retryAfterSeconds: 1,
  },
);

// Fixed words, because a parser's own message may quote the body.
const BODY_FAULTS: Record<number, string> = {
  413: `The body is over ${MAX_WEBHOOK_BYTES} bytes. Group the alerts by more labels.`,
  415: 'The body must be application/json.',
};

/** `POST /alerts`. A Fastify plugin, because sign-in must come before the body. */
@Injectable()
export class AlertsEndpoint {
  private readonly bodies = new BodyBudget();

  constructor(
    private readonly principals: Principals,
    private readonly intake: Intake,
    private readonly calls: Calls,
    private readonly metrics: CallMetrics,
    private readonly log: Log,
  ) {}

  readonly plugin = async (http: FastifyInstance): Promise<void> => {
    http.decorateRequest('sender', null);
    http.setErrorHandler((error: FastifyError, request, reply) =>
      this.failure(error, request, reply),
    );
    http.addHook('onRequest', (request, reply) => this.admit(request, reply));
    http.post(ALERTS_PATH, { bodyLimit: MAX_WEBHOOK_BYTES }, (request, reply) =>
      this.receive(request, reply),
    );
  };

  private async admit(
    request: FastifyRequest,
    reply: FastifyReply,
  ): Promise<FastifyReply | undefined> {
    const token = bearerToken(request);
    const sender = token ? await this.principals.byAlertKeyHash(hashToken(token)) : undefined;
    if (sender?.principal.type !== 'alert-source') return sendProblem(reply, NO_KEY);
    request.setDecorator('sender', sender);

    const bytes = Number(request.headers['content-length'] ?? MAX_WEBHOOK_BYTES);
    // One that is too large is refused unread. One that has hung up would never give its room back.
    if (bytes > MAX_WEBHOOK_BYTES || reply.raw.closed) return undefined;
    const release = this.bodies.take(sender.principal.source.id, bytes);
    if (!release) return sendProblem(reply, OVERLOADED);
    reply.raw.once('close', release);
    return undefined;
  }

  private async receive(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const alerts = await readWebhook(request.body);
    if (alerts instanceof Refusal) return this.refuse(request, reply, alerts);
    const outcomes = await this.intake.take(
      request.getDecorator('sender'),
      alerts,
      () => !reply.raw.closed,
    );
    if (outcomes instanceof Refusal) return sendProblem(reply, outcomes);
    return reply.send({ received: outcomes.length, ...countOutcomes(outcomes) } satisfies Receipt);
  }

  /** Its sender will not try again, so the audit log must say what was lost, and why. */
  private async refuse(
    request: FastifyRequest,
    reply: FastifyReply,
    refusal: Refusal,
    status?: number,
  ): Promise<FastifyReply> {
    const { caller, principal } = request.getDecorator<Recognised>('sender');
    const call = this.calls.begin(caller, principal);
    try {
      await this.calls.record(call, receiveAlerts.name, {
        result: refusal,
        detail: refusal.message,
      });
    } catch (error) {
      return this.unrecorded(error, reply);
    }
    return sendProblem(reply, refusal, status);
  }

  private async failure(
    error: FastifyError,
    request: FastifyRequest,
    reply: FastifyReply,
  ): Promise<FastifyReply> {
    const { statusCode = 500 } = error;
    if (statusCode >= 500) return this.unrecorded(error, reply);
    // Fastify would hang up, and a sender that is still sending would never read the answer.
    reply.removeHeader('connection');
    const refusal = new Refusal(
      'invalid-request',
      BODY_FAULTS[statusCode] ?? 'The body is not valid JSON.',
    );
    return this.refuse(request, reply, refusal, statusCode);
  }

  private unrecorded(error: unknown, reply: FastifyReply): FastifyReply {
    this.log.error('Alerts could not be recorded', error);
    this.metrics.unrecorded.inc();
    return sendProblem(reply, unavailable());
  }
}
