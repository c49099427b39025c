import type { V1PodTemplateSpec } from '@kubernetes/client-node';
import type { WorkloadKind } from '#contracts';

/** The `spec` of any workload, or of its manifest. A CronJob has its pod template within that of its Jobs. */
export interface WorkloadSpec {
  replicas?: number;
  suspend?: boolean;
  template?: V1PodTemplateSpec;
  jobTemplate?: { spec?: { template?: V1PodTemplateSpec } };
}

export const templatePathOf = (kind: WorkloadKind): string[] =>
  kind === 'CronJob' ? ['spec', 'jobTemplate', 'spec', 'template'] : ['spec', 'template'];

export const templateIn = (spec: WorkloadSpec | undefined): V1PodTemplateSpec =>
  (spec?.jobTemplate?.spec ?? spec)?.template ?? {};

export function withTemplate<Spec extends WorkloadSpec>(spec: Spec, template: object): Spec {
  const { jobTemplate } = spec;
  return jobTemplate
    ? { ...spec, jobTemplate: { ...jobTemplate, spec: { ...jobTemplate.spec, template } } }
    : { ...spec, template };
}

/** The part of a workload's manifest that holds only this part of its pod spec. */
export const partWith = ({ spec }: { spec?: WorkloadSpec }, pod: object): object => ({
  spec: withTemplate(spec?.jobTemplate ? { jobTemplate: {} } : {}, { spec: pod }),
});
