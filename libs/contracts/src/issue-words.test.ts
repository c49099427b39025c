import { z } from 'zod';
import './issue-words.js';

const kinds = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('uptime') }),
  z.object({ kind: z.literal('threshold') }),
]);

test.each<[z.ZodType, unknown, string]>([
  [z.int().min(1), 0, 'Must be 1 or more'],
  [z.number().positive(), 0, 'Must be more than 0'],
  [z.int().max(100), 101, 'Must be 100 or less'],
  [z.int(), 1.5, 'Must be a whole number'],
  [z.number(), '1', 'Must be a number'],
  [z.string(), undefined, 'Is required'],
  [z.string().min(1), '', 'Must not be empty'],
  [z.string().min(12), 'short', 'Must have at least 12 characters'],
  [z.string().length(3), 'EURO', 'Must have exactly 3 characters'],
  [z.array(z.string()).max(1), ['a', 'b'], 'Must have at most 1 item'],
  [z.enum(['owner', 'admin']), 'root', 'Must be one of owner, admin'],
  [kinds, { kind: 'ping' }, 'Must be one of uptime, threshold'],
  [z.url(), 'example.com', 'Must be a whole address, such as https://example.com/path'],
  [z.record(z.string().max(2), z.string()), { long: '' }, 'Must have at most 2 characters'],
  [z.strictObject({}), { colour: 1, 'sk-1234': 1 }, 'Unknown field colour'],
  [z.string().regex(/^a$/, 'Must be a'), 'b', 'Must be a'],
])('%#: a person reads what the field must be', (schema, value, words) => {
  expect(schema.safeParse(value).error?.issues[0]?.message).toBe(words);
});
