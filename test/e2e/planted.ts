import { randomBytes } from 'node:crypto';
import { OWNER } from '../support/belay.js';
import type { Json } from '../support/json.js';
import type { Person } from '../support/person.js';

/** Calls a route by its name, as the owner unless told. */
export type Call = (
  name: string,
  segments: string[],
  body?: object,
  person?: Person,
) => Promise<Json>;

/** By what it is. Those that Belay handed out are its own credentials. */
const planted = new Map<string, string>([[OWNER.password, "the owner's password"]]);
export const handedOut: string[] = [];

export function plant(what: string, secret = `Zq${randomBytes(12).toString('hex')}`) {
  planted.set(secret, what);
  return secret;
}

export function given(what: string, credential: string) {
  expect([what, credential.length >= 32]).toEqual([what, true]);
  handedOut.push(credential);
  return plant(what, credential);
}

/** What of the planted secrets a text holds: as they are, in hex, or in base64 at any alignment. */
export function foundIn(text: string | Buffer) {
  const holds = (secret: string) =>
    [
      secret,
      Buffer.from(secret).toString('hex'),
      ...[0, 1, 2].map((skip) => btoa(secret.slice(skip)).slice(0, -4)),
    ].some((form) => text.includes(form));
  return [...planted].filter(([secret]) => holds(secret)).map(([, what]) => what);
}
