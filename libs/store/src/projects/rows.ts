import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('projects')
export class ProjectRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') organizationId!: string;
  @Column('text') name!: string;
  @Column('timestamptz') createdAt!: Date;
}

@Entity('environments')
export class EnvironmentRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') organizationId!: string;
  @Column('text') projectId!: string;
  @Column('text') name!: string;
  @Column('boolean') protected!: boolean;
  @Column('boolean', { default: false }) healthIncidents!: boolean;
  @Column('integer', { default: 1 }) openPlans!: number;
  @Column('timestamptz') createdAt!: Date;
}
