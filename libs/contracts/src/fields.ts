import { z } from 'zod';

/** One line of a person's or an agent's text. PostgreSQL stores neither NUL nor a lone surrogate. */
export const line = (max: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1)
    .max(max)
    .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), 'Must not hold control characters');

/** A few lines of a person's or an agent's text. */
export const prose = (max: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1)
    .max(max)
    .refine(
      (text) => !/[^\P{Cc}\t\r\n]|\p{Cs}/u.test(text),
      'Must not hold control characters, but for tabs and line breaks',
    );

export const Id = line(200);
/** Several ids in one parameter of a query. */
export const IdList = z
  .string()
  .regex(/^\w{1,40}(,\w{1,40}){0,99}$/, 'Must be at most 100 ids, with commas between them')
  .describe('At most 100 ids, with commas between them');

export const Time = z.iso.datetime({ offset: true });
const Ago = z.string().regex(/^\d{1,6}[smhd]$/);
const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };

export const Since = z
  .string()
  .refine(
    (since) => z.union([Ago, Time]).safeParse(since).success,
    'Must be an ISO 8601 time, or an age such as 15m',
  )
  .describe('ISO time, or an age: 30s, 15m, 2h, 1d');

/** The time that a `Since` stands for. */
export function timeOf(since: string, now: number): Date {
  const unit = UNIT_SECONDS[since.slice(-1)];
  return new Date(unit ? Math.max(now - Number.parseInt(since, 10) * unit * 1000, 0) : since);
}

export const HttpUrl = z
  .url({ protocol: /^https?$/ })
  .max(2048)
  .refine((url) => !/[\p{Cc}\p{Cs}]/u.test(url), 'Must not hold control characters')
  .refine((url) => !/^\w+:\/\/[^/?#]*@/.test(url), 'Must not hold a user name or password');
export const Done = z.object({});

/** A project's, an environment's or an app's name: one segment of an app's path. */
export const Name = line(63).refine((name) => !name.includes('/'), 'Must not hold "/"');

export const Note = z.string().max(200).describe('Why, for people, in at most 200 characters');

export const PageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: line(64).optional(),
});
export type PageQuery = z.infer<typeof PageQuery>;

/** For lists that are ordered by a number, which is then the cursor. */
export const NumberedPageQuery = PageQuery.extend({
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, 'Must be the `next` of an earlier page')
    .optional(),
});

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export const pageOf = <Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> =>
  z.object({ items: z.array(item), next: z.string().nullable() });

/** The input of an operation that names one thing and nothing else. */
export const ById = z.strictObject({ id: Id });
