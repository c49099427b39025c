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

  /** Writes the streams' pending events, with their views and their notifications. They are of one organization. */
  async append(streams: Stream<Owned, DomainEvent>[], callId: string): Promise<void> {
    const applied = streams.flatMap(({ kind, pending }) =>
      pending.map((each) => ({ ...each, kind })),
    );
    const [first] = applied;
    if (!first) return;
    const rows = applied.map(({ event: { type, actor, at, ...data }, version, state, kind }) => {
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
    for (const { kind, pending, state } of streams.filter((stream) => stream.pending.length > 0)) {
      for (const statement of kind.project(pending)) await this.database.write(prepared(statement));
      this.database.announce(kind.table, state.id);
    }
    const notifications = applied.flatMap(
      ({ kind, state, event }) => kind.notification(state, event) ?? [],
    );
    await this.outbox.add(first.state.organizationId, ...notifications);
  }
}
