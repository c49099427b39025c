import { z } from 'zod';
import { AgentRole } from '../access/roles.js';
import { Id, Time } from '../fields.js';

const Ids = z.array(Id).max(1000).default([]);

export const Grant = z.strictObject({ projects: Ids, environments: Ids, apps: Ids, models: Ids });
export type Grant = z.infer<typeof Grant>;

const Limit = z.int().min(1).max(1_000_000_000);

export const Limits = z.strictObject({
  callsPerMinute: Limit,
  readsPerMinute: Limit,
  readBurst: Limit,
  writesPerMinute: Limit,
  writeBurst: Limit,
  changesPerHour: Limit,
});
export type Limits = z.infer<typeof Limits>;

export const DEFAULT_LIMITS: Limits = {
  callsPerMinute: 120,
  readsPerMinute: 120,
  readBurst: 60,
  writesPerMinute: 10,
  writeBurst: 5,
  changesPerHour: 10,
};

export const ConnectionStatus = z.enum(['active', 'frozen', 'suspended', 'revoked']);
export type ConnectionStatus = z.infer<typeof ConnectionStatus>;

/** What an OAuth client asked for is the most that its connection can ever be given. */
export const OAuthRequest = z.strictObject({
  operateRequested: z.boolean(),
  repairRequested: z.boolean().optional(),
});
export type OAuthRequest = z.infer<typeof OAuthRequest>;

export const ConnectionView = z
  .object({
    id: z.string(),
    agent: z.string(),
    name: z.string(),
    role: AgentRole,
    grant: Grant,
    limits: Limits,
    oauth: OAuthRequest.nullable(),
    status: ConnectionStatus,
    /** Set until a person lifts the freeze, also while the status reads `suspended`. */
    frozenAt: Time.nullable(),
    /** While it is frozen: the `changesPerHour` that it went past, whatever its limit is now. */
    passedLimit: z.int().nullable(),
    /** The status reads `suspended` until the member who made it signs in again. */
    makerSuspended: z.boolean(),
    changesLastHour: z.int(),
    rateLimitedLastHour: z.int(),
    createdBy: z.string(),
    createdAt: Time,
  })
  .meta({ id: 'Connection' });
export type ConnectionView = z.infer<typeof ConnectionView>;

export const KeyView = z
  .object({
    id: z.string(),
    name: z.string().nullable(),
    /** The key's last characters, to tell it from others. */
    hint: z.string(),
    readOnly: z.boolean(),
    /** For a personal key: whether it may loosen a guard. */
    guards: z.boolean().optional(),
    status: z.enum(['active', 'disabled', 'expired', 'revoked']),
    expiresAt: Time.nullable(),
    createdAt: Time,
  })
  .meta({ id: 'Key' });
export type KeyView = z.infer<typeof KeyView>;
