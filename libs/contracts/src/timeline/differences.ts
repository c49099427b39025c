import { z } from 'zod';

const Value = z.union([z.string(), z.number(), z.boolean()]).nullable();

export const DifferenceView = z
  .object({
    /** Such as `deployment/web` or `configmap/settings`. */
    object: z.string(),
    /** Such as `containers/web/image`. Empty if the object itself came or went. */
    path: z.string(),
    /** Null where there was no value. Of a file, only the lines that went. */
    from: Value,
    to: Value,
    /** Given where `from` and `to` do not show it. */
    what: z.enum(['added', 'removed', 'changed']).optional(),
  })
  .meta({ id: 'Difference' });
export type DifferenceView = z.infer<typeof DifferenceView>;
