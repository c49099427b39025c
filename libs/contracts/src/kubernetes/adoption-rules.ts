import { z } from 'zod';
import { KubernetesName, WorkloadRef, WorkloadSettings } from '../apps/runtime.js';
import { ById, Done, Id, line, Time } from '../fields.js';
import { operation } from '../operation.js';
import { EnvironmentToCreate } from '../projects/projects.js';
import { LabelSelector, LeftOutWorkload } from './workloads.js';

/** For one organization. */
export const MAX_ADOPTION_RULES = 200;

export const AdoptionRuleChanges = z.strictObject({
  runtime: WorkloadSettings.optional().describe('For the workloads that it adopts from now on'),
  except: z
    .array(WorkloadRef)
    .max(1000)
    .optional()
    .describe('Workloads that it leaves alone. Deleting an app adds its workload'),
});
export type AdoptionRuleChanges = z.infer<typeof AdoptionRuleChanges>;

export const NewAdoptionRule = z.strictObject({
  cluster: line(253).optional().describe('Default: the default cluster'),
  namespace: KubernetesName,
  selector: LabelSelector.optional(),
  ...AdoptionRuleChanges.shape,
});
export type NewAdoptionRule = z.infer<typeof NewAdoptionRule>;

export const AdoptionStatus = z.object({
  /** Of the workloads that match: how many are apps, and how many are about to be. */
  adopted: z.int(),
  waiting: z.int(),
  /** 50 at most. */
  leftOut: z.array(LeftOutWorkload),
  /** What keeps it from seeing the namespace, or some kinds of workload there. */
  problems: z.array(z.string()),
});
export type AdoptionStatus = z.infer<typeof AdoptionStatus>;

export const AdoptionRuleView = z
  .object({
    id: z.string(),
    environmentId: z.string(),
    cluster: z.string(),
    namespace: z.string(),
    selector: z.string().nullable(),
    runtime: WorkloadSettings,
    except: z.array(z.string()),
    /** Null until Belay has looked at the namespace with this version of the rule. */
    status: AdoptionStatus.nullable(),
    createdAt: Time,
  })
  .meta({ id: 'AdoptionRule' });
export type AdoptionRuleView = z.infer<typeof AdoptionRuleView>;

export const hasCaughtUp = ({ status }: AdoptionRuleView): boolean => status?.waiting === 0;

export const createAdoptionRule = operation({
  name: 'create_adoption_rule',
  permission: 'configure',
  input: NewAdoptionRule.extend({
    environmentId: Id,
    createEnvironment: EnvironmentToCreate.optional(),
  }),
  output: AdoptionRuleView,
});

export const updateAdoptionRule = operation({
  name: 'update_adoption_rule',
  permission: 'configure',
  input: AdoptionRuleChanges.extend({ id: Id }),
  output: AdoptionRuleView,
});

export const deleteAdoptionRule = operation({
  name: 'delete_adoption_rule',
  permission: 'configure',
  input: ById,
  output: Done,
});
