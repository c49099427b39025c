import { raw } from 'sql-template-tag';
import type { Actor, AuditView, Call, Refusal } from '#contracts';
import { newId } from '../ids.js';

export interface AuditEntry extends Omit<AuditView, 'id' | 'actor'> {
  organizationId: string;
  actor: Actor;
}

/** What happened to a call. There is no place in it for a value. */
export interface Occurrence {
  actor: Actor;
  tool: string;
  target?: string;
  refusal?: Refusal;
  jobId?: string;
  detail?: string;
}

const MAX_DETAIL = 2000;

export function auditEntry({ id, caller, startedAt }: Call, occurrence: Occurrence): AuditEntry {
  const { actor, tool, target = null, refusal, jobId = null, detail } = occurrence;
  return {
    organizationId: caller.organizationId,
    callId: id,
    at: new Date().toISOString(),
    actor,
    connectionId: caller.type === 'agent' ? caller.connectionId : null,
    keyId: caller.type === 'system' ? null : (caller.keyId ?? null),
    tool,
    target,
    outcome: refusal?.code ?? 'succeeded',
    reason: refusal?.reason ?? null,
    durationMs: Math.max(0, Date.now() - startedAt),
    jobId,
    // An error may say anything, and one row that cannot be stored would fail its whole batch.
    detail: detail?.slice(0, MAX_DETAIL).replaceAll('\0', '').toWellFormed() ?? null,
    count: 1,
  };
}

export type SystemAction = Pick<Occurrence, 'tool' | 'target' | 'detail'>;

/** What Belay itself has done in an organization, as one call. */
export function systemEntries(organizationId: string, actions: SystemAction[]): AuditEntry[] {
  const caller = { type: 'system', organizationId } as const;
  const call = { id: newId('call'), caller, startedAt: Date.now() };
  return actions.map((action) => auditEntry(call, { actor: { type: 'system' }, ...action }));
}

/** A row's columns under the names of `AuditEntry`, but for `actor`. */
export const ENTRY_COLUMNS = raw(`
  audit.id, call_id AS "callId", at, connection_id AS "connectionId", key_id AS "keyId", tool,
  target, outcome, reason, duration_ms AS "durationMs", job_id AS "jobId", detail, count`);
