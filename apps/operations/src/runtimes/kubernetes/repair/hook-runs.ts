import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { ignoring } from '../cluster/errors.js';
import type { NamespaceApi } from '../cluster/namespace-api.js';
import type { Workload } from '../kinds/index.js';
import { annotationsOf } from '../workload/metadata.js';
import { helmReleaseOf, ownerOf } from '../workload/owners.js';
import { decoded } from '../workload/secrets.js';

const HOOKS = ['helm.sh/hook', 'argocd.argoproj.io/hook'];
const INSTANCE = 'app.kubernetes.io/instance';
const LARGEST_RELEASE = 64 * 1024 * 1024;

/** The part that is needed of what Helm keeps of one revision. */
interface HelmRelease {
  hooks?: {
    kind?: string;
    events?: string[];
    last_run?: { phase?: string; completed_at?: string };
  }[];
}

/**
 * When hook Jobs that may be this workload's have run to their end, in epoch milliseconds. Undefined if
 * Belay cannot tell.
 */
export async function hookRunsOf(
  api: NamespaceApi,
  workload: Workload,
): Promise<number[] | undefined> {
  const jobs = await api.list('jobs').catch(ignoring(403));
  if (!jobs && ownerOf(workload)?.type === 'argo-cd') return undefined;
  const instance = workload.metadata?.labels?.[INSTANCE];
  const ofJobs = (jobs?.items ?? [])
    .filter((job) => HOOKS.some((hook) => (annotationsOf(job)[hook] ?? 'test') !== 'test'))
    .filter(({ metadata }) => !instance || (metadata?.labels?.[INSTANCE] ?? instance) === instance)
    .flatMap(({ status }) => status?.completionTime ?? []);
  return [...ofJobs, ...(await inHelmsRecord(api, helmReleaseOf(workload)))].map(
    (time) => +new Date(time),
  );
}

/** A chart often deletes its hook Job once it has succeeded, and then only the release says that it ran. */
async function inHelmsRecord(api: NamespaceApi, name: string | undefined): Promise<string[]> {
  if (name === undefined) return [];
  const { items } = await api.list('secrets', { labelSelector: `owner=helm,name=${name}` });
  const times: string[] = [];
  for (const secret of items) {
    const zipped = Buffer.from(decoded(secret).release ?? '', 'base64');
    const text = await promisify(gunzip)(zipped, { maxOutputLength: LARGEST_RELEASE });
    for (const { kind, events = [], last_run: run } of (JSON.parse(String(text)) as HelmRelease)
      .hooks ?? []) {
      const counts =
        kind === 'Job' && run?.phase === 'Succeeded' && events.some((event) => event !== 'test');
      if (counts && run.completed_at) times.push(run.completed_at);
    }
  }
  return times;
}
