import { type Action, type DefinedFields, Refusal, type Source } from '#contracts';
import type { App } from '../apps/app.js';
import { JOB_KINDS, writes } from '../jobs/kinds/index.js';
import { sentences } from '../words.js';
import { namesIn } from '../specs/spec.js';

const TOOLS: Record<Source['tool'], { title: string; holder: string; act: string }> = {
  helm: { title: 'Helm', holder: 'release', act: 'upgrade' },
  kubectl: { title: 'A manifest', holder: 'applied by', act: 'apply' },
  'argo-cd': { title: 'Argo CD', holder: 'Application', act: 'sync' },
  flux: { title: 'Flux', holder: 'Kustomization', act: 'sync' },
  'helm-release': { title: 'Flux', holder: 'HelmRelease', act: 'upgrade or drift correction' },
};

export function describeSource({ tool, name }: Source): string {
  const { title, holder } = TOOLS[tool];
  return name ? `${title} (${holder} ${name})` : title;
}

/** A controller applies it of its own accord, and can be paused. */
export const isSynced = ({ tool }: Source): boolean => tool !== 'helm' && tool !== 'kubectl';

export const pausesSyncs = ({ runtime }: Pick<App, 'runtime'>): boolean =>
  runtime.kind === 'kubernetes' && runtime.gitops === 'pause';

/** What a job writes, of the fields that the record has. */
export interface WrittenFields {
  replicas?: boolean;
  image?: boolean;
  env: string[];
  replacesPods?: boolean;
}

export function writtenBy(app: App, kind: Action): WrittenFields {
  const { leaves, replacesPods } = JOB_KINDS[kind];
  const runs = leaves === 'running';
  return {
    replicas: writes({ kind }, 'state') && !(runs && app.state === 'running'),
    image: writes({ kind }, 'release'),
    env: runs ? namesIn(app.pending) : [],
    replacesPods,
  };
}

export const overridesAny = (defined: DefinedFields, written: WrittenFields): boolean =>
  [
    written.replicas && defined.replicas,
    written.image && defined.image,
    written.replacesPods && defined.clearsAnnotations,
    written.env.some((name) => defined.clearsEnv ?? defined.env.includes(name)),
  ].some(Boolean);

export const overrideWarning = (source: Source): string =>
  `${describeSource(source)} owns what this changes: its next ${TOOLS[source.tool].act} may undo the change. Commit the difference, which the app's overrides show.`;

/**
 * What the caller must know of a change to fields that a chart or git owns.
 *
 * @param pause what pausing the workload's sync would do, or why it cannot be paused
 */
export function overrideNotice(
  { workload }: App,
  written: WrittenFields,
  pause?: string | Refusal,
): { warning?: string } | Refusal {
  const source = workload?.facts.source;
  if (!source || !overridesAny(source.defines, written)) return {};
  return pause instanceof Refusal ? pause : { warning: sentences(overrideWarning(source), pause) };
}
