import { hashPassword, randomToken } from '#secrets';
import type { Settings } from '#settings';
import type { Founded, Organizations } from '#store';

export interface NewOwner extends Founded {
  email: string;
  /** Set if it was generated, and so must be shown. */
  password?: string;
}

export const generatePassword = (): string => randomToken(15);

/** Makes the first organization and its owner, unless there is one. */
export async function createFirstOwner(
  organizations: Organizations,
  { env }: Settings,
): Promise<NewOwner | undefined> {
  if (await organizations.first()) return undefined;
  const { BELAY_OWNER_EMAIL: email = 'owner@belay.test', BELAY_OWNER_PASSWORD: given } = env;
  const password = given ?? generatePassword();
  const founded = await organizations.foundFirst('Default', email, await hashPassword(password));
  return founded && { ...founded, email, password: given ? undefined : password };
}
