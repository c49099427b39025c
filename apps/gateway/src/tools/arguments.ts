import { Refusal } from '#contracts';
import { describeIssues } from '../calls/refusals.js';
import { type Flat, inputSchema, shapeOf } from './input-schema.js';
import type { Tool } from './tool.js';

export function readArguments(tool: Tool, sent: unknown): Record<string, unknown> | Refusal {
  const schema = inputSchema(tool);
  const { data, error } = tool.input.safeParse(coerce(sent ?? {}, schema));
  if (data) return data;
  return new Refusal('invalid-arguments', `Invalid arguments: ${describeIssues(error.issues)}`, {
    advice: `Call again with arguments of this shape: ${shapeOf(schema)}.`,
  });
}

/** Mends the slips that models make, where there is one reading. The rest is left to be refused. */
function coerce(value: unknown, schema: Flat): unknown {
  if (schema.type === 'string') {
    // Not a fraction: "1.10" and "1.1" are the same number and different text.
    return Number.isSafeInteger(value) || typeof value === 'boolean' ? String(value) : value;
  }
  const parsed = typeof value === 'string' ? parseJson(value) : value;
  const { items, properties, required = [] } = schema;
  if (items) {
    // Text that is broken JSON is no single item.
    if (typeof parsed === 'string' && /^\s*[[{]/.test(parsed)) return parsed;
    return (Array.isArray(parsed) ? parsed : [parsed]).map((item) => coerce(item, items));
  }
  if (!properties || typeof parsed !== 'object' || parsed === null || Array.isArray(parsed))
    return parsed;

  const given = Object.entries(parsed).filter(
    ([name, field]) => required.includes(name) || (field !== null && field !== ''),
  );
  return Object.fromEntries(
    given.map(([name, field]) => {
      const known = Object.hasOwn(properties, name) && properties[name];
      return [name, known ? coerce(field, known) : field];
    }),
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
