import { z } from 'zod';
import { AppRef } from '../apps/commands.js';
import { AppStatus, Health } from '../apps/status.js';
import { Time } from '../fields.js';
import { OverrideView, PausedSync } from '../kubernetes/overrides.js';
import { operation } from '../operation.js';

const Quantities = z.record(z.string(), z.string());

export const InstanceView = z
  .object({
    name: z.string(),
    ready: z.boolean(),
    restarts: z.int(),
    ageSeconds: z.int(),
    node: z.string().optional(),
    /** The runtime's number for the template that it was made from, or else its version. */
    revision: z.string().optional(),
    /** It is of an older template, or is on its way out. */
    outdated: z.literal(true).optional(),
    lastExit: z
      .object({ code: z.int().optional(), reason: z.string(), at: Time.optional() })
      .optional(),
  })
  .meta({ id: 'Instance' });
export type InstanceView = z.infer<typeof InstanceView>;

const Container = z.object({
  name: z.string(),
  role: z.enum(['init', 'sidecar']).optional(),
  image: z.string().optional(),
  /** Its command and its arguments, as one masked line. */
  arguments: z.string().optional(),
  ports: z.array(z.int()).optional(),
  /** By kind: `readiness`, `liveness` or `startup`. Masked, and without headers. */
  probes: z.record(z.string(), z.string()).optional(),
  resources: z
    .object({ requests: Quantities.optional(), limits: Quantities.optional() })
    .optional(),
  /** That of the instance that uses the most. */
  usage: Quantities.optional(),
});

/** A CronJob's. */
const Schedule = z.object({
  cron: z.string(),
  timeZone: z.string().optional(),
  /** Those whose Jobs are kept, newest first, and 10 at most. `instance` is the last pod, for its logs. */
  runs: z.array(
    z.object({
      name: z.string(),
      startedAt: Time,
      outcome: z.enum(['running', 'succeeded', 'failed']),
      instance: z.string().optional(),
    }),
  ),
});

export const Description = z
  .object({
    state: AppStatus,
    health: Health,
    /** Whether the spec that it runs has proved good, and when the last good one did. */
    spec: z.object({ good: z.boolean(), lastGoodAt: Time.nullable() }),
    /** How many should run, and how many are ready. */
    replicas: z.object({ wanted: z.int(), ready: z.int() }),
    /** Those that are not ready come first, and there are 20 at most. */
    instances: z.array(InstanceView),
    schedule: Schedule.optional(),
    containers: z.array(Container),
    services: z.array(
      z.object({
        name: z.string(),
        type: z.string(),
        /** Each as `port → target port`. */
        ports: z.array(z.string()),
        /** The app's own ready pods that it leads to. */
        readyEndpoints: z.int(),
        missing: z.literal(true).optional(),
      }),
    ),
    /** Each as `ingress/NAME: host/path → service:port`. */
    routes: z.array(z.string()),
    config: z.array(
      z.object({
        object: z.string(),
        keys: z.array(z.string()),
        changedAt: Time.nullable(),
        missing: z.literal(true).optional(),
      }),
    ),
    volumes: z.array(
      z.object({ name: z.string(), source: z.string(), mountedAt: z.array(z.string()) }),
    ),
    policies: z.array(
      z.object({ name: z.string(), ingress: z.string().optional(), egress: z.string().optional() }),
    ),
    autoscaler: z.object({ name: z.string(), min: z.int(), max: z.int() }).optional(),
    /** The latest warning events. Their messages are masked. */
    warnings: z.array(
      z.object({
        at: Time,
        object: z.string(),
        reason: z.string(),
        message: z.string(),
        count: z.int(),
      }),
    ),
    managedBy: z.array(z.string()),
    /** Belay's changes that the next upgrade or sync would undo. */
    overrides: z.array(OverrideView).optional(),
    pausedSyncs: z.array(PausedSync).optional(),
    dependsOn: z.array(
      z.object({
        appId: z.string(),
        path: z.string(),
        state: AppStatus,
        health: Health,
        /** What names it: a variable, a ConfigMap's key, `arguments` or `dependsOn`. */
        namedIn: z.string(),
      }),
    ),
    /** Something outside the caller's grant that the app depends on is down. */
    hiddenDependencyDown: z.literal(true).optional(),
    /** What could not be looked at, and why. */
    notSeen: z.array(z.string()).optional(),
  })
  .meta({ id: 'Description' });
export type Description = z.infer<typeof Description>;

export const describeApp = operation({
  name: 'describe_app',
  permission: 'read',
  input: z.strictObject({ app: AppRef }),
  output: Description,
});
