import { z } from 'zod';
import { ById, Done, HttpUrl, Id, line, Time } from '../fields.js';
import { operation } from '../operation.js';

const BaseUrl = HttpUrl.refine((url) => !/[?#]/.test(url), 'Must have no query').describe(
  'What comes before /chat/completions, such as https://api.openai.com/v1',
);

/** The mask hides nothing shorter. */
const ApiKey = z
  .string()
  .trim()
  .regex(/^[!-~]{6,4096}$/, 'Must be 6 to 4096 ASCII characters, with no space')
  .nullable()
  .describe("The upstream's secret, or null if it needs none");

const fields = {
  name: line(100).describe('What callers pass as `model`'),
  baseUrl: BaseUrl,
  upstreamModel: line(200).describe('What the upstream is asked for. Default: the name'),
};

export const NewModel = z
  .strictObject({ ...fields, apiKey: ApiKey.default(null) })
  .partial({ upstreamModel: true });
export type NewModel = z.infer<typeof NewModel>;

/** Or whoever may change a model could have its secret sent to a server of their own. */
export const ModelChanges = z
  .strictObject({ ...fields, apiKey: ApiKey })
  .partial()
  .refine(({ baseUrl, apiKey }) => baseUrl === undefined || apiKey !== undefined, {
    path: ['apiKey'],
    message: 'Must be given again with a baseUrl: a stored secret never goes to a new address',
  });
export type ModelChanges = z.infer<typeof ModelChanges>;

export const ModelView = z
  .object({
    id: z.string(),
    name: z.string(),
    baseUrl: z.string(),
    upstreamModel: z.string(),
    hasApiKey: z.boolean(),
    createdAt: Time,
  })
  .meta({ id: 'Model' });
export type ModelView = z.infer<typeof ModelView>;

/** What one connection has spent on one model. */
export const SpendView = z
  .object({
    connection: z.object({ id: z.string(), agent: z.string(), name: z.string() }),
    model: z.object({ id: z.string(), name: z.string() }),
    calls: z.int(),
    /** Calls that are under way, or ended before the upstream said what they had used. */
    unmeteredCalls: z.int(),
    promptTokens: z.int(),
    completionTokens: z.int(),
  })
  .meta({ id: 'Spend' });
export type SpendView = z.infer<typeof SpendView>;

export const SpendFilter = z.object({
  since: z.iso.date().optional().describe('The first day, in UTC'),
  until: z.iso.date().optional().describe('The last day, in UTC'),
});
export type SpendFilter = z.infer<typeof SpendFilter>;

/** The gateway seals the secret: operations never sees it. */
const Stored = z.strictObject({ ...fields, id: Id, sealed: z.string().nullable() });

export const createModel = operation({
  name: 'create_model',
  permission: 'configure',
  input: Stored,
  output: ModelView,
});

export const updateModel = operation({
  name: 'update_model',
  permission: 'configure',
  input: Stored.partial().extend({ id: Id }),
  output: ModelView,
});

export const deleteModel = operation({
  name: 'delete_model',
  permission: 'configure',
  input: ById,
  output: Done,
});
