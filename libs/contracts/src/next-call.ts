import { z } from 'zod';

/** A call that its caller can send as it stands. */
export const NextCall = z
  .object({ tool: z.string(), arguments: z.record(z.string(), z.unknown()) })
  .meta({ id: 'NextCall' });
export type NextCall = z.infer<typeof NextCall>;
