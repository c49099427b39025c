import { z } from 'zod';
import { Quantity } from './quantity.js';

export const Replicas = z
  .int()
  .min(1, 'Must be 1 or more: to run nothing, stop the app')
  .max(10_000);

export const Bounds = z
  .strictObject({
    minReplicas: Replicas,
    maxReplicas: Replicas,
    maxCpu: Quantity,
    maxMemory: Quantity,
  })
  .partial()
  .refine(({ minReplicas = 0, maxReplicas = Infinity }) => minReplicas <= maxReplicas, {
    path: ['minReplicas'],
    message: 'Must not be above maxReplicas',
  })
  .describe(
    'How far an agent may scale and resize. Where one is missing: half, or twice, what a person or the manifest last set',
  );
export type Bounds = z.infer<typeof Bounds>;

/** The room that an agent has for one number. */
export const Range = z.object({
  path: z.string(),
  min: z.union([z.number(), z.string()]),
  max: z.union([z.number(), z.string()]),
});
export type Range = z.infer<typeof Range>;
