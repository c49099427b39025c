import { isDeepStrictEqual } from 'node:util';
import type { PatchStep } from '../cluster/namespace-api.js';
import { MARKS } from '../workload/marks.js';
import type { Workload } from '../kinds/index.js';
import { annotationsOf } from '../workload/metadata.js';
import { containersOf, replicasOf, templateOf } from '../workload/workload.js';
import { type WantedEnv, withEnv } from './env-entries.js';

/** What a job wants of a workload. All of it derives from the job, and none from the clock. */
export interface Intent {
  jobId: string;
  applyId: string;
  fence: number;
  container: string;
  scale?: 'up' | 'down';
  /** `undo-restart` takes this job's `replace` back. */
  pods?: 'replace' | 'undo-restart';
  image?: string;
  env?: WantedEnv;
}

/** An annotation that is undefined is removed. */
type Annotations = Record<string, string | undefined>;

interface Part {
  steps?: PatchStep[];
  marks?: Annotations;
}

/** One JSON Patch, which the server refuses if the workload is no longer as it was read. */
export function patchFor(workload: Workload, intent: Intent): PatchStep[] {
  const parts = [scaling, restarting, image, env].map((part) => part(workload, intent));
  const annotations = parts.reduce<Annotations>((all, { marks }) => ({ ...all, ...marks }), {
    ...annotationsOf(workload),
    [MARKS.revision]: intent.applyId,
    [MARKS.fence]: String(intent.fence),
  });
  return [
    { op: 'replace', path: '/metadata/resourceVersion', value: workload.metadata?.resourceVersion },
    { op: 'add', path: '/metadata/annotations', value: annotations },
    ...parts.flatMap(({ steps = [] }) => steps),
  ];
}

function scaling(workload: Workload, { scale }: Intent): Part {
  const replicas = replicasOf(workload);
  const to = (value: number): PatchStep[] => [{ op: 'add', path: '/spec/replicas', value }];
  if (scale === 'down' && replicas > 0) {
    return { steps: to(0), marks: { [MARKS.replicas]: String(replicas) } };
  }
  if (scale === 'up' && replicas === 0) {
    const remembered = Number(annotationsOf(workload)[MARKS.replicas]);
    return { steps: to(Number.isInteger(remembered) && remembered > 0 ? remembered : 1) };
  }
  return {};
}

function restarting(workload: Workload, { pods, jobId }: Intent): Part {
  const annotations = annotationsOf(templateOf(workload));
  const restartedBy = annotations[MARKS.restartedBy];
  const to = (job: string | undefined): PatchStep[] => [
    {
      op: 'add',
      path: '/spec/template/metadata/annotations',
      value: { ...annotations, [MARKS.restartedBy]: job },
    },
  ];
  if (pods === 'replace' && restartedBy !== jobId) {
    return { steps: to(jobId), marks: { [MARKS.restartedBefore]: restartedBy } };
  }
  if (pods === 'undo-restart' && restartedBy === jobId) {
    return { steps: to(annotationsOf(workload)[MARKS.restartedBefore]) };
  }
  return {};
}

function image(workload: Workload, { image: value, container }: Intent): Part {
  const containers = containersOf(templateOf(workload));
  const index = containers.findIndex(({ name }) => name === container);
  if (value === undefined || containers[index]?.image === value) return {};
  return { steps: [{ op: 'add', path: `/spec/template/spec/containers/${index}/image`, value }] };
}

function env(workload: Workload, { env: wanted, container }: Intent): Part {
  if (!wanted) return {};
  const containers = containersOf(templateOf(workload));
  const index = containers.findIndex(({ name }) => name === container);
  const before = containers[index]?.env ?? [];
  const after = withEnv(before, wanted, annotationsOf(workload)[MARKS.envOrder]?.split(',') ?? []);
  if (isDeepStrictEqual(before, after)) return {};

  const order = before.map(({ name }) => name);
  const removes = order.some((name) => !after.some((entry) => entry.name === name));
  return {
    steps: [{ op: 'add', path: `/spec/template/spec/containers/${index}/env`, value: after }],
    marks: removes ? { [MARKS.envOrder]: order.join() } : {},
  };
}
