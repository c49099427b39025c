import { z } from 'zod';

/** What people call the thing that has this id. */
export const Named = z
  .object({
    id: z.string(),
    name: z.string(),
    /** Only an app keeps its name once it is deleted. */
    deleted: z.boolean(),
    /** The app that a job, a change, a check or an incident belongs to. */
    appId: z.string().nullable(),
  })
  .meta({ id: 'Named' });
export type Named = z.infer<typeof Named>;

export const NamesQuery = z.object({
  ids: z
    .string()
    .regex(/^\w{1,40}(,\w{1,40}){0,99}$/, 'Must be at most 100 ids, with commas between them')
    .describe('At most 100 ids, with commas between them'),
});
