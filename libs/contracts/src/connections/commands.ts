import { z } from 'zod';
import { AgentRole } from '../access/roles.js';
import { ById, Id, line, Time } from '../fields.js';
import { type Operation, operation } from '../operation.js';
import { Grant, KeyView, Limits, OAuthRequest } from './views.js';

/** The gateway mints a key and shows it once. Nobody else sees more of it than this. */
export const MintedKey = z.strictObject({ hash: z.string(), hint: z.string() });
export type MintedKey = z.infer<typeof MintedKey>;

export const KeyOptions = z.strictObject({
  name: line(100).optional(),
  readOnly: z.boolean().default(false),
  expiresAt: Time.nullish(),
});
export type KeyOptions = z.infer<typeof KeyOptions>;

export const createConnection = operation({
  name: 'create_connection',
  permission: 'manage-access',
  input: z.strictObject({
    agent: line(100),
    name: line(100),
    role: AgentRole.default('reader'),
    grant: Grant.prefault({}),
    limits: Limits.partial().default({}),
    minted: MintedKey,
    oauth: OAuthRequest.optional(),
  }),
  output: ById.extend({ keyId: Id }),
});

export const updateConnection = operation({
  name: 'update_connection',
  permission: 'manage-access',
  input: ById.extend({
    name: line(100).optional(),
    role: AgentRole.optional(),
    grant: Grant.optional(),
    limits: Limits.partial().optional(),
  }),
  output: ById,
});

export type StatusCommand = Operation<typeof ById, typeof ById>;

const statusCommand = (name: string): StatusCommand =>
  operation({ name, permission: 'manage-access', input: ById, output: ById });

export const suspendConnection = statusCommand('suspend_connection');
export const resumeConnection = statusCommand('resume_connection');
export const revokeConnection = statusCommand('revoke_connection');
export const liftFreeze = statusCommand('lift_freeze');

export const createAgentKey = operation({
  name: 'create_agent_key',
  permission: 'manage-access',
  input: KeyOptions.extend({ connectionId: Id, minted: MintedKey }),
  output: KeyView,
});

export const updateAgentKey = operation({
  name: 'update_agent_key',
  permission: 'manage-access',
  input: z.strictObject({
    connectionId: Id,
    id: Id,
    status: z.enum(['active', 'disabled', 'revoked']),
  }),
  output: KeyView,
});
