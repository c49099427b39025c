import { z } from 'zod';
import {
  DependsOn,
  EnvironmentSettings,
  HttpHeader,
  HttpUrl,
  KubernetesRuntime,
  MetricsSource,
  Name,
  NewAdoptionRule,
  NewChannel,
  NewCheck,
  PAGERDUTY_URL,
  ProcessRuntime,
  withChosenSettling,
} from '#contracts';
import { MAX_CHECKS_PER_APP, nameProblem } from '#domain';
import { Secret, Text } from './variables.js';

const named = <Item extends z.ZodType<{ name: string }>>(item: Item): z.ZodArray<Item> =>
  z.array(item).superRefine((items, context) => {
    const names = items.map(({ name }) => name);
    for (const [index, name] of names.entries()) {
      if (names.indexOf(name) === index) continue;
      context.addIssue({
        code: 'custom',
        path: [index, 'name'],
        message: 'This name is used twice',
      });
    }
  });

const Address = Text.pipe(HttpUrl);
const Header = z.strictObject({ name: HttpHeader.shape.name, value: Secret });

const [uptime, threshold] = NewCheck.options;
const ofCheck = { url: Address, header: Header.optional() };
export const Check = z.discriminatedUnion('kind', [
  uptime.extend({ ...ofCheck, keyword: Secret.optional() }),
  threshold.extend(ofCheck),
]);

const [email, posted, pagerDuty] = NewChannel.options;
export const Channel = z.discriminatedUnion('kind', [
  email,
  posted.extend({ url: Secret }),
  pagerDuty.extend({ routingKey: Secret, url: Address.default(PAGERDUTY_URL) }),
]);

const Metrics = MetricsSource.extend({ url: Address, header: Header.optional() });

const ofProcess = z.strictObject({
  ...ProcessRuntime.shape,
  command: z.array(Text),
  build: z.array(Text).optional(),
  repository: Text.optional(),
});

const AnyRuntime = z.discriminatedUnion('kind', [
  ofProcess.transform((runtime): z.input<typeof ProcessRuntime> => runtime).pipe(ProcessRuntime),
  KubernetesRuntime,
]);
const Runtime = z.preprocess(
  (runtime: z.input<typeof AnyRuntime>) => withChosenSettling(runtime),
  AnyRuntime,
);

const VariableNames = z.array(
  z.string().superRefine((name, context) => {
    const message = nameProblem(name);
    if (message) context.addIssue({ code: 'custom', message });
  }),
);

const App = z.strictObject({
  name: Name,
  runtime: Runtime,
  dependsOn: DependsOn.optional(),
  plain: VariableNames.optional().describe('The env vars whose values agents may see in logs'),
  locked: VariableNames.optional().describe('The env vars that no agent may set or remove'),
  checks: z.array(Check).max(MAX_CHECKS_PER_APP).optional(),
});

const renamedFrom = Name.optional().describe('If Belay still has it by this name, it is renamed');

const Environment = z.strictObject({
  name: Name,
  renamedFrom,
  ...EnvironmentSettings.partial().shape,
  metrics: Metrics.optional(),
  adoptionRules: z.array(NewAdoptionRule).default([]),
  apps: named(App).default([]),
});

const Project = z.strictObject({
  name: Name,
  renamedFrom,
  environments: named(Environment).default([]),
});

export const Contents = z
  .strictObject({ projects: named(Project).default([]), channels: z.array(Channel).default([]) })
  .meta({ title: 'belay.yaml' });

export type ManifestApp = z.infer<typeof App>;
export type ManifestCheck = z.infer<typeof Check>;
export type ManifestChannel = z.infer<typeof Channel>;
export type ManifestEnvironment = z.infer<typeof Environment>;
export type ManifestInput = z.input<typeof Contents>;

/** For editors. They know draft 7 best. */
export const jsonSchema = (): object =>
  z.toJSONSchema(Contents, { io: 'input', target: 'draft-7' });
