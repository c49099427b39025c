import { z } from 'zod';
import { IdList } from '../fields.js';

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

export const NamesQuery = z.object({ ids: IdList });
