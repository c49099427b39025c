import type { V2HorizontalPodAutoscalerSpec } from '@kubernetes/client-node';
import { objectsOf, type RawFinding, sentences } from '#domain';
import { relatedTo } from '../../spec/related.js';
import { nameOf } from '../../workload/metadata.js';
import type { WorkloadSpec } from '../../workload/templates.js';
import { replicasOf } from '../../workload/workload.js';
import type { Rule } from './facts.js';

/** The autoscaler wants more pods than its maximum, or that has just been lowered so that it removes some. */
export const autoscalerAtMax: Rule = ({ tree: { workload }, contents, good }) =>
  relatedTo(workload, contents).horizontalpodautoscaler.flatMap((scaler): RawFinding[] => {
    const [name, max = Infinity] = [nameOf(scaler), scaler.spec?.maxReplicas];
    const limited = scaler.status?.conditions?.find(
      ({ type, status, reason }) =>
        type === 'ScalingLimited' && status === 'True' && reason === 'TooManyReplicas',
    );
    const before = objectsOf<{ spec?: V2HorizontalPodAutoscalerSpec }>(
      good,
      'horizontalpodautoscaler',
    ).find((each) => each.name === name)?.value.spec?.maxReplicas;
    const [ran] = objectsOf<{ spec?: WorkloadSpec }>(good, workload.kind.toLowerCase());
    const wasLowered =
      before !== undefined && before > max && (ran?.value.spec?.replicas ?? 0) > max;
    if (replicasOf(workload) < max || !(limited || wasLowered)) return [];

    const loads = (scaler.status?.currentMetrics ?? []).flatMap(({ resource }) =>
      resource?.current.averageUtilization === undefined
        ? []
        : `${resource.name} is at ${resource.current.averageUtilization}% of its request`,
    );
    const statement = sentences(
      `The HorizontalPodAutoscaler ${name} is at its maximum of ${max}${limited ? ', and wants more' : ''}.`,
      wasLowered && `That was ${before} when the app was last good.`,
      loads.length > 0 && `Its ${loads.join(', ')}.`,
    );
    return [{ cause: 'autoscaler-at-max', statement, relief: { replicas: max } }];
  });
