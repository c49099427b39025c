import type { NextCall } from './next-call.js';
import type { FieldProblem } from './problem.js';
import type { Range } from './repairs/bounds.js';
import type { LeftOut } from './repairs/repair.js';

interface Kind {
  /** The HTTP status under which the REST API reports it. */
  status: number;
  retry?: 'later';
  code?: 'failed';
}

const KINDS = {
  unauthenticated: { status: 401 },
  'credential-expired': { status: 401 },
  'wrong-password': { status: 403 },
  'passwords-off': { status: 403 },
  'confirmation-required': { status: 403 },
  'foreign-origin': { status: 403 },
  suspended: { status: 403 },
  frozen: { status: 403 },
  'agents-paused': { status: 403 },
  permission: { status: 403 },
  grant: { status: 404 },
  'not-found': { status: 404 },
  'rate-limit': { status: 429, retry: 'later' },
  'change-limit': { status: 403 },
  'batch-refused': { status: 409 },
  'unknown-tool': { status: 404 },
  'unsupported-revision': { status: 400 },
  'invalid-request': { status: 400, code: 'failed' },
  'invalid-arguments': { status: 400, code: 'failed' },
  timeout: { status: 504, retry: 'later', code: 'failed' },
  internal: { status: 500, retry: 'later', code: 'failed' },
  unavailable: { status: 503, retry: 'later', code: 'failed' },
  'idempotency-conflict': { status: 422 },
  'name-taken': { status: 409 },
  'runtime-unavailable': { status: 422 },

  busy: { status: 409, retry: 'later' },
  'already-running': { status: 409 },
  'already-stopped': { status: 409 },
  stopped: { status: 409 },
  'not-deployed': { status: 409 },
  expired: { status: 409 },
  unpaid: { status: 409 },
  deleting: { status: 409 },
  held: { status: 409 },
  'approval-required': { status: 403 },
  'managed-elsewhere': { status: 409 },
  paused: { status: 409 },
  'wrong-state': { status: 409 },
  'out-of-bounds': { status: 403 },
  'never-good': { status: 409 },
  contested: { status: 409 },

  'name-invalid': { status: 422 },
  'name-repeated': { status: 422 },
  'empty-change': { status: 422 },
  'name-reserved': { status: 422 },
  'name-attached': { status: 422 },
  'value-too-large': { status: 422 },
  'value-invalid': { status: 422 },
  'env-too-large': { status: 422 },
  'undo-conflict': { status: 409 },

  'version-invalid': { status: 422 },
  'plan-closed': { status: 409 },
  'plan-stale': { status: 409 },
  'plan-limit': { status: 409 },
  'metrics-off': { status: 409 },
  'previews-off': { status: 409 },
  'preview-limit': { status: 409, code: 'failed' },

  'upstream-refused': { status: 400, code: 'failed' },
  'upstream-busy': { status: 429, retry: 'later', code: 'failed' },
  'upstream-misconfigured': { status: 502, code: 'failed' },
  'upstream-failed': { status: 502, retry: 'later', code: 'failed' },
  'client-gone': { status: 499, code: 'failed' },
} as const satisfies Record<string, Kind>;

export type Reason = keyof typeof KINDS;

export interface RefusalDetails {
  /** What an agent should do instead. People get the message alone. */
  advice?: string;
  retryAfterSeconds?: number;
  /** The env vars at fault. */
  names?: string[];
  /** The fields at fault, so that a form can name them by its own labels. */
  fields?: FieldProblem[];
  /** The room that the call went beyond. */
  bounds?: Range;
  /** What a restore cannot put back. */
  leftOut?: LeftOut[];
  /** A call that would be accepted in its place. */
  next?: NextCall;
  auditId?: string;
}

/** An expected "no". It is returned, never thrown, and is the same over MCP and REST. */
export class Refusal {
  constructor(
    readonly reason: Reason,
    readonly message: string,
    readonly details: RefusalDetails = {},
  ) {}

  get code(): 'refused' | 'failed' {
    return this.kind.code ?? 'refused';
  }

  get retry(): 'never' | 'later' {
    return this.kind.retry ?? 'never';
  }

  get status(): number {
    return this.kind.status;
  }

  private get kind(): Kind {
    return KINDS[this.reason];
  }
}

export const notFound = (what: string): Refusal =>
  new Refusal('not-found', `There is no such ${what}.`);

export const nameTaken = (what: string): Refusal =>
  new Refusal('name-taken', `There is already ${what} of that name.`);

export const internalError = (auditId: string): Refusal =>
  new Refusal('internal', `Belay met an internal error. Its audit id is ${auditId}.`, {
    advice: 'Read the status before you try a change again. If it persists, give a person that id.',
    auditId,
  });

export const timedOut = (auditId: string): Refusal =>
  new Refusal('timeout', `The call took too long, and may still finish. Audit id: ${auditId}.`, {
    advice: 'Read the status with get_app first: send the call again only if nothing happened.',
    auditId,
  });
