import { z } from 'zod';

const ATOM = String.raw`[\p{L}\p{M}\p{N}!#$%&'*+/=?^_\x60{|}~-]+`;
const LOCAL_PART = new RegExp(String.raw`^${ATOM}(?:\.${ATOM})*$`, 'u');
const DOMAIN = /^(?:[a-z\d][a-z\d-]*\.)+(?:[a-z]{2,}|xn--[a-z\d-]+)$/;
/** Catalan, Japanese and Persian domains have a sign inside a word, and Chinese keyboards type "。" for a dot. */
const INTERNATIONAL_DOMAIN = /^[\p{L}\p{M}\p{N}·・\u200C。.-]+$/u;

/** The Kelvin sign is a "k" in lower case, so an address with it would pass for somebody else's. */
const hasDisguisedLetter = (text: string): boolean =>
  (text.match(/\P{ASCII}/gu) ?? []).some(
    (character) =>
      /\p{Default_Ignorable_Code_Point}/u.test(character) ||
      /^\p{ASCII}+$/u.test(character.normalize('NFKC')),
  );

function inPunycode(domain: string): string {
  const url = `http://${domain}`;
  const isInternational = /\P{ASCII}/u.test(domain) && INTERNATIONAL_DOMAIN.test(domain);
  return isInternational && URL.canParse(url) ? new URL(url).hostname : domain.toLowerCase();
}

/** Empty, unless it is an address. */
function canonical(address: string): string {
  const [local = '', written = '', ...more] = address.split('@');
  const domain = inPunycode(written);
  const isValid =
    more.length === 0 &&
    LOCAL_PART.test(local) &&
    !hasDisguisedLetter(local) &&
    DOMAIN.test(domain);
  return isValid ? `${local.toLowerCase().normalize()}@${domain}` : '';
}

/**
 * An address has one spelling in Belay, so that it is one account however it is typed:
 * `Team@Bücher.example` is `team@xn--bcher-kva.example`.
 */
export const Email = z
  .string()
  .trim()
  .max(254, { abort: true })
  .overwrite(canonical)
  .refine(
    (address) => address !== '' && address.length <= 254,
    'Must be an e-mail address, such as ann@example.com',
  )
  .describe('An e-mail address. An international domain is kept in punycode');
