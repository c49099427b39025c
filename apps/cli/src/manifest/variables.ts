import { z } from 'zod';

const AS_VARIABLE = '{ env: NAME }';

export const Secret = z
  .strictObject(
    { env: z.string().regex(/^[A-Za-z_]\w*$/, 'Must be the name of an environment variable') },
    {
      error: ({ code }) =>
        code === 'invalid_type'
          ? `It is secret, so write ${AS_VARIABLE}, and set that variable`
          : undefined,
    },
  )
  .describe('A secret: the environment variable that holds it when the file is applied');
export type Secret = z.infer<typeof Secret>;

/** The values that have been read, which nothing may print. */
const read = new Map<string, string>();

/** An empty variable counts as unset, as one does that a CI job was not given. */
export function valueOf({ env }: Secret): string | undefined {
  const value = process.env[env]?.replace(/[\r\n]+$/, '') || undefined;
  if (value) read.set(env, value);
  return value;
}

export const isUnset = ({ env }: Secret): string => `The variable ${env} must be set`;

/** The variable that this text came from, if any. */
export const variableOf = (text: unknown): string | undefined =>
  [...read].find(([, value]) => value === text)?.[0];

/** Text that Belay shows, and that may still be kept out of the file. It is compared, so its variable is always needed. */
export const Text = z
  .union([z.string(), Secret], `Must be text, or ${AS_VARIABLE}`)
  .transform((text, context) => {
    const value = typeof text === 'string' ? text : valueOf(text);
    if (value === undefined) context.addIssue({ code: 'custom', message: isUnset(text as Secret) });
    return value ?? z.NEVER;
  });
