import type { Runtime } from '../api/types';

interface TimingField {
  name: Extract<keyof Extract<Runtime, { kind: 'kubernetes' }>, `${string}Seconds`>;
  label: string;
  description: string;
  min: number;
  max: number;
}

const TIMINGS: TimingField[] = [
  {
    name: 'settleSeconds',
    label: 'Settle seconds',
    description: 'How long it must stay healthy.',
    min: 0,
    max: 600,
  },
  {
    name: 'unprobedSettleSeconds',
    label: 'Seconds without a probe',
    description: 'The same, if a container has no readiness probe.',
    min: 0,
    max: 600,
  },
  {
    name: 'deadlineSeconds',
    label: 'Deadline seconds',
    description: 'How long a job may make no progress.',
    min: 1,
    max: 3600,
  },
  {
    name: 'watchSeconds',
    label: 'Watch seconds',
    description: "How long a job then watches the app's checks and alerts.",
    min: 0,
    max: 3600,
  },
  {
    name: 'provenSeconds',
    label: 'Proven seconds',
    description: 'How long it must be healthy for a spec to be good.',
    min: 0,
    max: 86_400,
  },
];

export const timingsOf = (runtime: Runtime): TimingField[] =>
  TIMINGS.filter(({ name }) => name in runtime);
