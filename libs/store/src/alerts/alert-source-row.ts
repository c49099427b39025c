import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('alert_sources')
export class AlertSourceRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') organizationId!: string;
  @Column('text') name!: string;
  @Column('jsonb', { nullable: true }) environments!: string[] | null;
  @Column('text', { nullable: true }) cluster!: string | null;
  /** Of its key. */
  @Column('text') hash!: string;
  @Column('text') hint!: string;
  @Column('timestamptz', { nullable: true }) lastHeardAt!: Date | null;
  @Column('timestamptz') createdAt!: Date;
}
