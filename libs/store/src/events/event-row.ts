import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Actor, DomainEvent } from '#contracts';

@Entity('events')
export class EventRow {
  @PrimaryColumn('text') streamId!: string;
  @PrimaryColumn('integer') version!: number;
  @Column('text') organizationId!: string;
  @Column('text') type!: DomainEvent['type'];
  @Column('integer') schemaVersion!: number;
  @Column('jsonb') data!: object;
  @Column('jsonb') actor!: Actor;
  @Column('text') callId!: string;
  @Column('text', { nullable: true }) trace!: string | null;
  @Column('timestamptz') at!: Date;
}
