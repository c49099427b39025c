import { z } from 'zod';
import { Id } from '../fields.js';

/** Whom the gateway recognised. It holds no rights: operations looks those up afresh. */
export const Caller = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('agent'),
    organizationId: Id,
    connectionId: Id,
    keyId: Id,
  }),
  z.object({
    type: z.literal('member'),
    organizationId: Id,
    userId: Id,
    /** Absent for a signed-in session. */
    keyId: Id.optional(),
  }),
  /** An alert source has one key, which goes by the source's id. */
  z.object({ type: z.literal('alert-source'), organizationId: Id, keyId: Id }),
  z.object({ type: z.literal('system'), organizationId: Id }),
]);
export type Caller = z.infer<typeof Caller>;
