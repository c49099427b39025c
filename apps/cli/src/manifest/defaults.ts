import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';

/** The value as a person would write it: without the fields that the schema would fill in just so. */
export function withoutDefaults<Value extends object>(schema: z.ZodType, value: Value): Value {
  const meaning = schema.safeParse(value).data;
  if (meaning === undefined) return value;
  return Object.keys(value).reduce((kept, key) => {
    const shorter = Object.fromEntries(Object.entries(kept).filter(([other]) => other !== key));
    return isDeepStrictEqual(schema.safeParse(shorter).data, meaning) ? (shorter as Value) : kept;
  }, value);
}
