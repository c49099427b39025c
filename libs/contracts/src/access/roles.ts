import { z } from 'zod';

export const AgentRole = z.enum([
  'reader',
  'operator',
  'deployer',
  'maintainer',
  'responder',
  'caller',
]);
export type AgentRole = z.infer<typeof AgentRole>;

export const MemberRole = z.enum(['owner', 'admin', 'restricted']);
export type MemberRole = z.infer<typeof MemberRole>;

export const Permission = z.enum([
  'read',
  'plan',
  'escalate',
  'operate',
  'env',
  'deploy',
  'repair',
  'models',
  // The rest are never an agent's.
  'configure',
  'guards',
  'billing',
  'manage-access',
  'own-account',
  'alerts',
  'system',
]);
export type Permission = z.infer<typeof Permission>;
