import { Column, Entity, PrimaryColumn } from 'typeorm';
import type {
  ChannelKind,
  DeliveryStatus,
  Message,
  Notification,
  NotificationType,
} from '#contracts';

@Entity('channels')
export class ChannelRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') organizationId!: string;
  @Column('text') kind!: ChannelKind;
  @Column('text') name!: string;
  @Column('jsonb') events!: NotificationType[];
  @Column('jsonb') to!: string[];
  @Column('text', { nullable: true }) host!: string | null;
  @Column('text', { nullable: true }) sealed!: string | null;
  /** It has answered 429, and is sent nothing until then. */
  @Column('timestamptz', { nullable: true }) quietUntil?: Date | null;
  @Column('timestamptz') createdAt!: Date;
}

/** One message to one recipient. Its id stays the same through every attempt. */
@Entity('deliveries')
export class DeliveryRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') organizationId!: string;
  @Column('text', { nullable: true }) channelId!: string | null;
  @Column('text') kind!: ChannelKind;
  @Column('text') recipient!: string;
  @Column('jsonb') notification!: Notification;
  @Column('text', { nullable: true }) trace!: string | null;
  @Column('jsonb') message!: Message;
  /** The ids of the things that it is about. */
  @Column('text', { array: true, default: [] }) topics!: string[];
  /** The deliveries that must have ended before it is tried. */
  @Column('text', { array: true, default: [] }) follows!: string[];
  /** For PagerDuty: the delivery whose page it ends. */
  @Column('text', { nullable: true }) resolves!: string | null;
  @Column('text') status!: DeliveryStatus;
  /** It failed because it was no longer to be sent. */
  @Column('boolean', { default: false }) cancelled?: boolean;
  @Column('text', { nullable: true }) deletedChannelName?: string | null;
  @Column('integer') attempts!: number;
  @Column('text', { nullable: true }) lastError!: string | null;
  @Column('timestamptz') dueAt!: Date;
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz', { nullable: true }) deliveredAt!: Date | null;
}
