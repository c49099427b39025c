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
  @Column('boolean') healthIncidents!: boolean;
  @Column('integer') openPlans!: number;
  @Column('timestamptz') createdAt!: Date;
}
