import type { Harness } from './harness.js';
import type { Json } from './json.js';
import type { Account, OpenIdProvider } from './openid-provider.js';
import type { Person } from './person.js';
import { Visitor } from './visitor.js';

export const HOUR = 3_600_000;

export const tokenOf = ({ link }: Json): string => link.split('#')[1];

export const reasonOf = async (person: Person, method: string, path: string, body?: object) =>
  (await person.request(method, path, body)).body?.reason;

/** What the tests of single sign-on share. */
export function singleSignOn(belay: Harness, provider: OpenIdProvider) {
  const visitor = (claims?: Partial<Account>) => new Visitor(belay, provider.add(claims));

  async function signedIn(claims?: Partial<Account>) {
    const person = visitor(claims);
    expect(await person.signOn()).toBe('/');
    return Object.assign(person, { id: (await person.get('/session')).user.id as string });
  }

  /** Newest first. */
  const audit = async (filter: Record<string, string>): Promise<Json[]> =>
    (await belay.owner.get(`/audit?${new URLSearchParams(filter).toString()}`)).items;

  return { visitor, signedIn, audit };
}
