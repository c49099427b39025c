import { APPS } from '../apps/app-streams.js';
import { WALLETS } from '../billing/wallet-streams.js';
import { CONNECTIONS } from '../connections/connection-streams.js';
import { INCIDENTS } from '../incidents/incident-streams.js';
import { PLANS } from '../plans/plan-streams.js';
import type { AnyStreamKind } from './stream.js';

/** In the order in which commands lock them. */
export const STREAM_KINDS: AnyStreamKind[] = [CONNECTIONS, PLANS, WALLETS, APPS, INCIDENTS];

export const tablesOfKind = ({ table, views }: AnyStreamKind): string[] => [table, ...views];

export const VIEW_TABLES = STREAM_KINDS.flatMap(tablesOfKind);
