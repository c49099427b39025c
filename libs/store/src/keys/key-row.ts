import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A connection's key, or a member's personal one. */
@Entity('keys')
export class KeyRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') organizationId!: string;
  @Column('text', { nullable: true }) connectionId!: string | null;
  @Column('text', { nullable: true }) userId!: string | null;
  /** Who added it to a connection, and so has seen it. That may be another member than the connection's maker. */
  @Column('text', { nullable: true }) madeBy!: string | null;
  @Column('text', { nullable: true }) name!: string | null;
  @Column('text') hash!: string;
  @Column('text') hint!: string;
  @Column('boolean') readOnly!: boolean;
  /** Whether a personal key may loosen a guard. No agent's may, whatever this says. */
  @Column('boolean', { default: true }) guards!: boolean;
  @Column('text') status!: 'active' | 'disabled' | 'revoked';
  @Column('timestamptz', { nullable: true }) expiresAt!: Date | null;
  @Column('timestamptz') createdAt!: Date;
}
