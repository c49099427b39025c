import { z } from 'zod';
import { line } from '../fields.js';
import { HttpHost } from '../http-header.js';
import { Bounds } from '../repairs/bounds.js';

export const PROVEN_SECONDS = 60;
export const SETTLE_SECONDS = 3;
export const UNPROBED_SETTLE_SECONDS = 30;

const SettleSeconds = z.number().min(0).max(600);

const timing = {
  settleSeconds: SettleSeconds.default(SETTLE_SECONDS),
  deadlineSeconds: z.number().min(1).max(3600).default(300),
  provenSeconds: z
    .number()
    .min(0)
    .max(86_400)
    .default(PROVEN_SECONDS)
    .describe('How long the app must be healthy before its spec counts as good'),
  watchSeconds: z
    .number()
    .min(0)
    .max(3600)
    .default(0)
    .describe("How long a job goes on watching the app's checks and alerts after its rollout"),
};
export type Timing = Record<keyof typeof timing, number>;

const Argument = z
  .string()
  .max(65_536)
  .refine((text) => text.isWellFormed() && !text.includes('\0'), 'Must not hold a NUL');

const Command = z
  .array(Argument)
  .min(1)
  .max(256)
  .refine(([program]) => program !== '', 'Must start with a program');

const Repository = line(2048)
  .refine(
    (address) =>
      /^(https?|ssh|git|file):\/\//.test(address)
        ? URL.canParse(address)
        : /^(\/|\w[\w.-]*@\w[\w.-]*:)/.test(address),
    'Must be a git address (https, ssh, user@host:path) or an absolute path',
  )
  .refine(
    (address) => !/^(ssh|git|file):\/\/[^/@]*:[^/@]*@/.test(address),
    'Only an http or https address can hold a password',
  )
  .describe('Credentials in an https address are taken out of it, and sealed');

const isInsideCheckout = (path = ''): boolean => !/^\/|(^|\/)\.\.(\/|$)/.test(path);

export const ProcessRuntime = z
  .strictObject({
    kind: z.literal('process'),
    command: Command,
    cwd: line(4096).optional(),
    port: z.int().min(1).max(65_535).optional(),
    healthPath: line(1024).startsWith('/').optional(),
    healthHost: HttpHost.optional().describe(
      'The Host header of the health check. Default: localhost and the port',
    ),
    healthTimeoutSeconds: z
      .number()
      .min(1)
      .max(60)
      .optional()
      .describe('How long the health check waits for an answer. Default: 5'),
    repository: Repository.optional(),
    build: Command.optional(),
    ...timing,
  })
  .refine(({ port, healthPath }) => healthPath === undefined || port !== undefined, {
    path: ['healthPath'],
    message: 'Needs a port',
  })
  .refine(({ healthPath, healthHost }) => healthHost === undefined || healthPath !== undefined, {
    path: ['healthHost'],
    message: 'Needs a health path',
  })
  .refine(({ repository, build }) => build === undefined || repository !== undefined, {
    path: ['build'],
    message: 'Needs a repository',
  })
  .refine(({ repository, cwd }) => repository === undefined || isInsideCheckout(cwd), {
    path: ['cwd'],
    message: 'With a repository, it must be a folder inside that, such as services/web',
  });
export type ProcessRuntime = z.infer<typeof ProcessRuntime>;

export const KubernetesName = z
  .string()
  .regex(/^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/, 'Must be a Kubernetes name, such as "shop"');

/** The kinds of workload that can be an app. */
export const WORKLOAD_KINDS = ['Deployment', 'StatefulSet', 'DaemonSet', 'CronJob'] as const;
export type WorkloadKind = (typeof WORKLOAD_KINDS)[number];

const prefixes = WORKLOAD_KINDS.map((kind) => kind.toLowerCase());

/** These replace pods by steps of their own, which a job could neither judge nor take back. */
const RELEASERS = new Map([
  ['rollout', 'A Rollout is released by Argo Rollouts, and cannot be an app'],
  ['canary', 'A Canary is released by Flagger, and cannot be an app'],
]);

export const whyNoWorkload = (reference: string): string =>
  RELEASERS.get(reference.toLowerCase().split(/[./]/, 1)[0] ?? '') ??
  `Must be one of ${prefixes.map((prefix) => `${prefix}/NAME`).join(', ')}`;

export const WorkloadRef = z
  .string()
  .regex(new RegExp(`^(${prefixes.join('|')})/[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?$`), {
    error: ({ input }) => whyNoWorkload(String(input)),
  });

export const KubernetesRuntime = z.strictObject({
  kind: z.literal('kubernetes'),
  cluster: line(253).optional().describe('Default: the default cluster'),
  namespace: KubernetesName,
  workload: WorkloadRef,
  container: KubernetesName.optional().describe('Default: the annotated default, else the first'),
  allowManaged: z.boolean().optional().describe('Act even where a controller may undo it'),
  gitops: z
    .enum(['refuse', 'pause'])
    .optional()
    .describe('What a job does if Argo CD or Flux would undo it. Default: refuse'),
  bounds: Bounds.optional(),
  allowPastMigrations: z
    .boolean()
    .optional()
    .describe('An agent may restore a spec from before an image or a migration that has run'),
  ...timing,
  unprobedSettleSeconds: SettleSeconds.default(UNPROBED_SETTLE_SECONDS).describe(
    'In place of `settleSeconds`, if a container has no readiness probe. If only that is given, this is the same',
  ),
});
export type KubernetesRuntime = z.infer<typeof KubernetesRuntime>;

const WithSettleSeconds = z.looseObject({
  kind: z.literal('kubernetes').optional(),
  settleSeconds: SettleSeconds,
});

/** Once the defaults are filled in, nothing would show that a person chose `settleSeconds`. */
export function withChosenSettling(runtime: unknown): unknown {
  const { data } = WithSettleSeconds.safeParse(runtime);
  return data ? { unprobedSettleSeconds: data.settleSeconds, ...data } : runtime;
}

const AnyRuntime = z.discriminatedUnion('kind', [ProcessRuntime, KubernetesRuntime]);

export const RuntimeConfig = z.preprocess(
  (runtime: z.input<typeof AnyRuntime>) => withChosenSettling(runtime),
  AnyRuntime,
);
export type RuntimeConfig = z.infer<typeof RuntimeConfig>;

const Settings = KubernetesRuntime.omit({ cluster: true, namespace: true, workload: true }).partial(
  { kind: true },
);

/** A Kubernetes runtime, without the place of its workload. */
export const WorkloadSettings = z.preprocess(
  (settings: z.input<typeof Settings>) => withChosenSettling(settings),
  Settings,
);
export type WorkloadSettings = z.infer<typeof WorkloadSettings>;
