import type { Json } from '../../support/json.js';

export type Part = 'workload' | 'configmap' | 'service';

/** A value that people change outside Belay, and that the checker follows. */
interface Field {
  part: Part;
  /** As the timeline names it. */
  path: string;
  read(object: Json): unknown;
  /** A strategic merge patch that sets it to a value made of this number, which no other edit has. */
  edit(serial: number): object;
  /** The timeline says only that it has changed. */
  isHidden?: true;
  /** The chart has it. Under Helm 4 whoever edits it by hand is in the way of the next upgrade. */
  isCharted?: true;
}

const containerOf = ({ spec }: Json) => spec.template.spec.containers[0];
const inContainer = (fields: object) => ({
  spec: { template: { spec: { containers: [{ name: 'app', ...fields }] } } },
});

const TABLE = {
  image: {
    part: 'workload',
    path: 'containers/app/image',
    read: (workload) => containerOf(workload).image,
    edit: (serial) => inContainer({ image: `idle.test/app:e${serial}` }),
    isCharted: true,
  },
  replicas: {
    part: 'workload',
    path: 'replicas',
    read: ({ spec }) => spec.replicas,
    edit: (serial) => ({ spec: { replicas: serial % 4 } }),
    isCharted: true,
  },
  memory: {
    part: 'workload',
    path: 'containers/app/resources/limits/memory',
    read: (workload) => containerOf(workload).resources.limits?.memory,
    edit: (serial) => inContainer({ resources: { limits: { memory: `${200_000 + serial}001` } } }),
    isCharted: true,
  },
  MODE: {
    part: 'workload',
    path: 'containers/app/env/MODE',
    // Belay's own value is in a Secret, whose name also changes with every other variable.
    read: (workload) => {
      const entry = containerOf(workload).env?.find(({ name }: Json) => name === 'MODE');
      return entry && (entry.value ?? '$(BELAY_MODE)');
    },
    edit: (serial) =>
      inContainer({ env: [{ name: 'MODE', value: `manual${serial}`, valueFrom: null }] }),
    isHidden: true,
    isCharted: true,
  },
  workingDir: {
    part: 'workload',
    path: 'containers/app/workingDir',
    read: (workload) => containerOf(workload).workingDir,
    edit: (serial) => inContainer({ workingDir: `/e${serial}` }),
  },
  settings: {
    part: 'configmap',
    path: 'data/settings',
    read: ({ data }) => data.settings,
    edit: (serial) => ({ data: { settings: `e${serial}` } }),
    isCharted: true,
  },
  notes: {
    part: 'configmap',
    path: 'data/notes',
    read: ({ data }) => data.notes,
    edit: (serial) => ({ data: { notes: `e${serial}` } }),
  },
  protocol: {
    part: 'service',
    path: 'ports/http/appProtocol',
    read: ({ spec }) => spec.ports[0].appProtocol,
    edit: (serial) => ({ spec: { ports: [{ port: 80, appProtocol: `e${serial}` }] } }),
  },
} satisfies Record<string, Field>;

export type FieldName = keyof typeof TABLE;
export const FIELDS: Record<FieldName, Field> = TABLE;
export const FIELD_NAMES = Object.keys(FIELDS) as FieldName[];

export const partOf = (kindOrObject: string) =>
  (/^(configmap|service)/.exec(kindOrObject.toLowerCase())?.[0] ?? 'workload') as Part;

/** The field that a difference in Belay's answers is about, if it is one of these. */
export const fieldAt = ({ object, path }: { object: string; path: string }) =>
  FIELD_NAMES.find((name) => FIELDS[name].part === partOf(object) && FIELDS[name].path === path);
