import { Injectable } from '@nestjs/common';
import sql, { raw } from 'sql-template-tag';
import type { DomainEvent } from '#contracts';
import { currentTrace } from '#telemetry';
import { Database } from '../database/database.js';
import { json } from '../database/fragments.js';
import { prepared } from '../database/prepared.js';
import { Outbox } from '../notifications/outbox.js';
import { type Owned, Stream, type StreamKind } from './stream.js';
import { schemaVersionOf } from './upcast.js';

/** `lock` and `append` are called inside a transaction. */
@Injectable()
export class EventStore {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  async lock<State extends Owned, Event extends DomainEvent>(
    kind: StreamKind<State, Event>,
    organizationId: string,
    id: string,
  ): Promise<Stream<State, Event> | undefined> {
    const stored = await this.database.row<{ state: State; version: number; stateVersion: number }>(
      prepared(sql`
      SELECT state, version, state_version AS "stateVersion" FROM ${raw(kind.table)}
      WHERE id = ${id} AND organization_id = ${organizationId} FOR UPDATE`),
    );
    // In a rolling upgrade, replicas of two releases share the database for a moment.
    if (stored && stored.stateVersion !== kind.stateVersion) {
      throw new Error(
        `Another release has written ${id}: finish the upgrade, and run \`belay admin migrate\``,
      );
    }
    return stored && new Stream(kind, stored);
  }

  /** The trace of the call that a job was accepted in. */
  async traceOfJob(jobId: string): Promise<string | null> {
    const row = await this.database.row<{ trace: string | null }>(sql`
      SELECT trace FROM jobs JOIN events ON stream_id = app_id AND version = position
      WHERE jobs.id = ${jobId}`);
    return row?.trace ?? null;
  }

  /** Writes a stream's pending events, with their views and their notifications. */
  async append({ kind, pending }: Stream<Owned, DomainEvent>, callId: string): Promise<void> {
    if (pending.length === 0) return;
    const rows = pending.map(({ event: { type, actor, at, ...data }, version, state }) => {
      const { id, organizationId } = state;
      return {
        id,
        version,
        organizationId,
        type,
        data,
        actor,
        at,
        schemaVersion: schemaVersionOf(kind, type),
      };
    });
    await this.database.write(
      prepared(sql`
      INSERT INTO events
        (stream_id, version, organization_id, type, data, actor, at, schema_version, call_id, trace)
      SELECT event.*, ${callId}, ${currentTrace()}
      FROM jsonb_to_recordset(${json(rows)}) AS event (
        id text, version integer, "organizationId" text, type text, data jsonb, actor jsonb,
        at timestamptz, "schemaVersion" integer)`),
    );
    for (const statement of kind.project(pending)) await this.database.write(prepared(statement));
    this.database.announce(kind.table, rows[0]?.id);
    for (const { event, state } of pending) {
      const notification = kind.notification(state, event);
      if (notification) await this.outbox.add(state.organizationId, notification);
    }
  }
}
