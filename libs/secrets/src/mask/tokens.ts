import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import { TOKEN_PREFIX } from '../tokens.js';
import type { Span } from './view.js';

const UNUSED_RULES = [
  'filter-comments', // lets the text itself say "secretlint-disable"
  'gcp', // reads key files from disk
  'basicauth', // these two hide a whole URL, where its password is enough
  'database-connection-string',
].map((name) => `@secretlint/secretlint-rule-${name}`);

const RULES = rules.filter(({ meta }) => !UNUSED_RULES.includes(meta.id));

const OWN_TOKEN = new RegExp(`(?:${Object.values(TOKEN_PREFIX).join('|')})[\\w-]{6,}`, 'dg');

/**
 * What secretlint lacks. Each must stay linear on a line of megabytes.
 * Where there is a group, only that is hidden.
 */
const FORMATS = [
  OWN_TOKEN,
  /(?<![\w-])eyJ[\w-]{10,}(?:\.[\w-]*){1,4}/dg, // JWT and JWE
  /\b(?:[sr]k_(?:live|test)_|whsec_|AIza|ya29\.|GOCSPX-)[\w+/-]{16,}/dg, // Stripe and Google
  /\b(?:gh[pousr]_|github_pat_|glpat-)[\w-]{6,}/dg,
  /authorization["']?[:=] ?\[?["']?(?:basic|bearer|token|apikey) ([\w.~+/=-]{8,})/dgi,
  // A private key with a prefix on each line; then one that lacks its end; then its start.
  /-----BEGIN [A-Z ]{0,12}PRIVATE KEY(?: BLOCK)?-----(?:(?!-----)[^]){0,16384}-----END [A-Z ]{0,30}-----/dg,
  /-----BEGIN [A-Z ]{0,12}PRIVATE KEY(?: BLOCK)?-----(?:\s{1,16}[\w+/=]{16,}){1,256}(?:\n[\w+/=]+$)?/dg,
  /-----END [A-Z ]{0,12}PRIVATE KEY(?<=((?:(?:^[\w+/=]+|[\w+/=]{16,})\n){1,256})-----END [A-Z ]{0,23})/dgm,
];

/** Where the text holds credentials that their format gives away. */
export const tokensIn = async (text: string): Promise<Span[]> => [
  ...(await secretlint(text)),
  ...FORMATS.flatMap((format) => spansOf(format, text)),
];

/** Belay's own are worth looking for in base64 and hex too. */
export const ownTokensIn = (text: string): Span[] => spansOf(OWN_TOKEN, text);

const spansOf = (format: RegExp, text: string): Span[] =>
  Array.from(text.matchAll(format), ({ indices }) => {
    const [start, end] = indices?.at(-1) ?? [0, 0];
    return { start, end };
  });

/** Runs the rules without @secretlint/core, whose profiler keeps entries of every call for ever. */
async function secretlint(content: string): Promise<Span[]> {
  const spans: Span[] = [];
  const context: SecretLintRuleContext = {
    sharedOptions: {},
    createTranslator: () => (id, data) => ({ message: '', messageId: String(id), data }),
    ignore: () => undefined,
    report({ message, range: [start, end] }) {
      // Some rules give the token's length but the start of the name before it.
      const token = Object.values(message.data as object).find(
        (value): value is string => typeof value === 'string' && value.length === end - start,
      );
      const shift = token === undefined ? 0 : Math.max(content.indexOf(token, start) - start, 0);
      spans.push({ start: start + shift, end: end + shift });
    },
  };
  // The rules in use read nothing else of their source.
  const source = { content, filePath: '', ext: '' } as SecretLintSourceCode;
  for (const rule of RULES) {
    await rule.create(context, { enableIDScanRule: true }).file?.(source);
  }
  return spans;
}
