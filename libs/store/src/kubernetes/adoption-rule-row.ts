import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { AdoptionStatus, WorkloadSettings } from '#contracts';

@Entity('adoption_rules')
export class AdoptionRuleRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') organizationId!: string;
  @Column('text') environmentId!: string;
  @Column('text') cluster!: string;
  @Column('text') namespace!: string;
  @Column('text', { nullable: true }) selector!: string | null;
  @Column('jsonb') runtime!: WorkloadSettings;
  @Column('jsonb') exceptions!: string[];
  /** It rises with each change, so that no status is written for an earlier one. */
  @Column('integer') version!: number;
  @Column('jsonb', { nullable: true }) status!: AdoptionStatus | null;
  @Column('timestamptz') createdAt!: Date;
}
