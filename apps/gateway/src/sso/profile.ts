import { z } from 'zod';
import { Email, line } from '#contracts';

/** What the provider says of a person. */
export interface Profile {
  subject: string;
  groups: string[];
  name?: string;
  /** As claimed. Only for the record of a refusal. */
  email?: string;
  verifiedEmail?: string;
}

type Claims = Record<string, unknown>;

const Groups = z.union([z.array(z.string()), z.string().transform((group) => [group])]);

/**
 * @param sources the claims from UserInfo and from the ID token. Providers differ in which of the
 * two holds what, so each claim is taken from the first that has it
 */
export function profileOf(
  subject: string,
  sources: Claims[],
  claimNames: { groups: string; emailVerified: string },
): Profile {
  const first = <Value>(
    schema: z.ZodType<Value>,
    claim: string,
    from = sources,
  ): Value | undefined =>
    from.map((claims) => schema.safeParse(claims[claim]).data).find((value) => value !== undefined);
  // An address and the word that it is verified count only if they come together.
  const vouching = sources.filter((claims) => isTrue(claims[claimNames.emailVerified]));
  return {
    subject,
    groups: first(Groups, claimNames.groups) ?? [],
    name: first(line(100), 'name'),
    email: first(Email, 'email'),
    verifiedEmail: first(Email, 'email', vouching),
  };
}

const isTrue = (claim: unknown): boolean => claim === true || claim === 'true';
