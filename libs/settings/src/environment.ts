import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { Email, KubernetesName } from '#contracts';
import { StartupError } from './startup-error.js';

const url = (protocol: RegExp, example: string): z.ZodURL =>
  z.url({ protocol, error: `must be a URL such as ${example}` });

const wholeNumber = (min: number, max: number): z.ZodCoercedNumber =>
  z.coerce.number(`must be a whole number from ${min} to ${max}`).int().min(min).max(max);

const list = z.string().transform((text) => text.split(',').map((item) => item.trim()));

const Origin = url(/./, 'https://app.example.com').transform((text) => {
  const { protocol, host } = new URL(text);
  return `${protocol}//${host}`;
});

const Address = z
  .string()
  .regex(/^[^\s/]+:\d{1,5}$/, 'must be host:port')
  .transform((text) => ({
    host: text.slice(0, text.lastIndexOf(':')).replace(/^\[(.*)\]$/, '$1'),
    port: Number(text.slice(text.lastIndexOf(':') + 1)),
  }))
  .refine(({ port }) => port <= 65_535, 'must have a port up to 65535');
export type Address = z.infer<typeof Address>;

const Key = z.string().min(32, 'must have at least 32 characters: try `openssl rand -base64 32`');

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

const Issuer = url(/^https?$/, 'https://id.example.com').pipe(
  z
    .string()
    .refine((text) => {
      const { protocol, hostname } = new URL(text);
      return protocol === 'https:' || LOOPBACK.test(hostname);
    }, 'must start with https://, unless the provider is on this machine')
    .refine(
      (text) => !/[?#@]|\/\.well-known\//.test(text),
      'must be the issuer alone, with no /.well-known/, query or password',
    )
    .transform((text) => new URL(text).href),
);

const Groups = list.pipe(z.array(z.string().min(1, 'must be names with commas between them')));

const Scopes = z
  .string()
  .transform((text) => text.split(/[\s,]+/).filter(Boolean))
  .refine((scopes) => scopes.includes('openid'), 'must include openid');

const Environment = z.object({
  BELAY_HOST: z.string().default('127.0.0.1'),
  BELAY_PORT: wholeNumber(1, 65_535).optional(),
  BELAY_PUBLIC_URL: url(/^https?$/, 'https://belay.example.com')
    .pipe(z.string().refine((text) => new URL(text).pathname === '/', 'must have no path'))
    .pipe(Origin)
    .optional(),
  BELAY_DATA_DIR: z
    .string()
    .default(envPaths('belay', { suffix: '' }).data)
    .transform((path) => resolve(path)),
  BELAY_OWNER_EMAIL: Email.optional(),
  BELAY_OWNER_PASSWORD: z.string().min(8, 'must have at least 8 characters').max(1024).optional(),
  BELAY_PASSWORD_SIGN_IN: z.stringbool('must be true or false').default(true),
  BELAY_OIDC_ISSUER: Issuer.optional(),
  BELAY_OIDC_CLIENT_ID: z.string().optional(),
  BELAY_OIDC_CLIENT_SECRET: z.string().optional(),
  BELAY_OIDC_AUTH_METHOD: z
    .enum(
      ['client_secret_basic', 'client_secret_post'],
      'must be client_secret_basic or client_secret_post',
    )
    .default('client_secret_basic'),
  BELAY_OIDC_OWNER_GROUPS: Groups.optional(),
  BELAY_OIDC_ADMIN_GROUPS: Groups.optional(),
  BELAY_OIDC_RESTRICTED_GROUPS: Groups.optional(),
  BELAY_OIDC_GROUPS_CLAIM: z.string().default('groups'),
  BELAY_OIDC_EMAIL_VERIFIED_CLAIM: z.string().default('email_verified'),
  BELAY_OIDC_SCOPES: Scopes.optional(),
  BELAY_OIDC_PROMPT_CONSENT: z.stringbool('must be true or false').default(true),
  BELAY_OIDC_ORGANIZATION: z.string().optional(),
  BELAY_ENCRYPTION_KEY: Key.optional(),
  BELAY_INTEGRATIONS_KEY: Key.optional(),
  BELAY_NEW_KEY: Key.optional(),
  DATABASE_URL: url(/^postgres(ql)?$/, 'postgres://user:password@host/belay').optional(),
  REDIS_URL: url(/^rediss?$/, 'redis://host:6379').optional(),
  SMTP_URL: url(/^smtps?$/, 'smtp://user:password@host:587').optional(),
  BELAY_MAIL_FROM: z.string().includes('@', 'must be an e-mail address').optional(),
  BELAY_SERVICE_TOKEN: z.string().min(16, 'must have at least 16 characters').optional(),
  BELAY_OPERATIONS_ADDRESS: list.pipe(z.tuple([Address], Address)).optional(),
  BELAY_SERVICE_TLS_DIR: z.string().optional(),
  BELAY_PROCESS_RUNTIME: z.stringbool('must be true or false').optional(),
  KUBECONFIG: z.string().optional(),
  BELAY_ARGOCD_NAMESPACE: KubernetesName.default('argocd'),
  BELAY_METRICS_PORT: wholeNumber(1, 65_535).optional(),
  OTEL_EXPORTER_OTLP_ENDPOINT: url(/^https?$/, 'http://collector:4318').optional(),
  BELAY_MCP_ALLOWED_ORIGINS: list.pipe(z.array(Origin)).default([]),
  BELAY_OAUTH_CLIENT_DOCUMENTS: z.stringbool('must be true or false').default(true),
  BELAY_TRUSTED_PROXIES: list
    .pipe(z.array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], 'must be IPs or CIDRs')))
    .default([]),
  BELAY_CALL_TIMEOUT_SECONDS: wholeNumber(1, 600).default(30),
  BELAY_AUDIT_RETENTION_DAYS: wholeNumber(1, 36_500).default(400),
  BELAY_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error']).default('info'),
});
export type Environment = z.infer<typeof Environment>;

/** Names every bad setting at once, and quotes none: most are secrets. An empty one is unset. */
export function parseEnvironment(variables: NodeJS.ProcessEnv): Environment {
  const given = Object.entries(variables).filter(([, value]) => value !== '');
  const { data, error } = Environment.safeParse(Object.fromEntries(given));
  if (data) return data;
  throw new StartupError(
    error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`).join('\n'),
  );
}
