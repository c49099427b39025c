import type { DefinedFields } from '#contracts';
import type { Workload } from '../kinds/index.js';
import { collapsed } from '../workload/env-indirection.js';
import { templatePathOf, type WorkloadSpec } from '../workload/templates.js';
import { containerOf, templateOf } from '../workload/workload.js';
import { fieldsIn, itemNamed, within } from './field-sets.js';
import { isApply, lastApplied, sourceEntryOf, sourceOf } from './source.js';

/** A client-side apply is credited with defaulted fields too, so its manifest tells more than its fields. */
export function definedIn(
  workload: Workload,
  container: string,
  manifest = lastApplied(workload),
): DefinedFields {
  if (manifest) return inManifest(manifest as Workload, container);
  const { tool } = sourceOf(workload) ?? {};
  const entry = sourceEntryOf(workload);
  // A sync by `Replace=true` may leave no manifest. Count and image are then taken to be in git.
  if (tool === 'argo-cd' && !isApply(entry)) return { replicas: true, image: true, env: [] };

  const { 'f:spec': spec = {} } = fieldsIn(entry);
  const containers = [...templatePathOf(workload.kind), 'spec', 'containers'].map(
    (key) => `f:${key}`,
  );
  const own = within(fieldsIn(entry), [...containers, itemNamed(container)]);
  // Nothing syncs these, so a field that somebody has set by hand stays that person's, though the chart has it.
  const mayHaveLost = tool !== 'argo-cd' && tool !== 'flux';
  const env = entry
    ? Object.keys(own?.['f:env'] ?? {})
        .filter((key) => key.startsWith('k:'))
        .map((key) => (JSON.parse(key.slice(2)) as { name: string }).name)
    : collapsed(containerOf(templateOf(workload), container)?.env).map(({ name }) => name);
  return {
    replicas: mayHaveLost || 'f:replicas' in spec || 'f:suspend' in spec,
    image: mayHaveLost || own?.['f:image'] !== undefined,
    env,
  };
}

function inManifest(manifest: Workload, container: string): DefinedFields {
  const template = templateOf(manifest);
  const { replicas, suspend }: WorkloadSpec = manifest.spec ?? {};
  const { env, image } = containerOf(template, container) ?? {};
  return {
    replicas: (replicas ?? suspend) !== undefined,
    image: image !== undefined,
    env: (env ?? []).map(({ name }) => name),
    clearsEnv: env === null || undefined,
    clearsAnnotations: template.metadata?.annotations === null || undefined,
  };
}
