import { z } from 'zod';
import { Time } from '../fields.js';

/**
 * Why a member's sessions have ended, and their keys and connections are suspended: the provider
 * refused them, they are in no group that has a role, or Belay had no way to ask for too long.
 */
export const Suspension = z.enum(['refused', 'no-group', 'lapsed']);
export type Suspension = z.infer<typeof Suspension>;

export const SingleSignOnStatus = z.object({
  checkedAt: Time.describe('When the provider last vouched for them'),
  hourly: z.boolean().describe('False if Belay has no refresh token to ask the provider with'),
  suspension: Suspension.nullable().describe('Set until they sign in again'),
});
export type SingleSignOnStatus = z.infer<typeof SingleSignOnStatus>;
