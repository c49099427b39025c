import { z } from 'zod';
import { NextCall } from './next-call.js';

/** What is wrong with one field of a request. The path has dots, and is empty for the whole. */
const FieldProblem = z.object({ path: z.string(), message: z.string() });
export type FieldProblem = z.infer<typeof FieldProblem>;

/** How the REST API reports a refusal: RFC 9457, with the same reasons as the tools give. */
export const Problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string(),
    reason: z.string(),
    retry: z.enum(['never', 'later']),
    retryAfterSeconds: z.int().optional(),
    names: z.array(z.string()).optional(),
    fields: z.array(FieldProblem).optional(),
    next: NextCall.optional(),
    auditId: z.string().optional(),
  })
  .meta({ id: 'Problem' });
export type Problem = z.infer<typeof Problem>;
