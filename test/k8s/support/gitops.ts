// Stand-ins for the controllers of Argo CD and Flux, which cannot be installed here. Each applies as the real one
// does, by its docs and source, and much more often. So that none is always in the middle of a sync, each asks whether it
// is paused after it has read the object.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { PatchStrategy } from '@kubernetes/client-node';
import { Mutex } from 'async-mutex';
import type { Json } from '../../support/json.js';
import { eventually } from '../../support/wait.js';
import { BELAY_KUBECONFIG, kubectl, objects } from './cluster.js';
import { ARGO, GITOPS_CRDS, HELM, KUSTOMIZE, SOURCE } from './gitops-crds.js';
import { type Installation, INSTALLERS } from './installers.js';

export const ARGO_HOME = 'argocd';
export const FLUX_HOME = 'flux-system';
const RECONCILE = 'kustomize.toolkit.fluxcd.io/reconcile';

export const header = (apiVersion: string, kind: string, name: string): Json => ({
  apiVersion,
  kind,
  metadata: { name, namespace: apiVersion === ARGO ? ARGO_HOME : FLUX_HOME },
});

export const mergePatch = (manifest: Json, fields: object) =>
  objects.patch(
    { ...manifest, ...fields },
    undefined,
    undefined,
    'test',
    undefined,
    PatchStrategy.MergePatch,
  );

const forceApply = (manifest: Json, manager: string) =>
  objects.patch(manifest, undefined, undefined, manager, true, PatchStrategy.ServerSideApply);

const read = (manifest: Json): Promise<Json> => objects.read(manifest).catch(() => undefined);

export const setStatus = ({ kind, metadata }: Json, status: object) =>
  kubectl(
    'patch',
    kind,
    metadata.name,
    '-n',
    metadata.namespace,
    '--subresource=status',
    '--type=merge',
    '-p',
    JSON.stringify({ status }),
  );

/** Whether the live object has all that git has. */
function holds(live: Json, git: Json): boolean {
  if (Array.isArray(git))
    return git.every((item, index) =>
      holds(item.name ? live?.find((each: Json) => each.name === item.name) : live?.[index], item),
    );
  if (typeof git !== 'object') return git === undefined || live === git;
  return live !== undefined && Object.entries(git).every(([key, value]) => holds(live[key], value));
}

const marked = (manifest: Json, field: 'labels' | 'annotations', marks: object): Json => ({
  ...manifest,
  metadata: { ...manifest.metadata, [field]: { ...manifest.metadata[field], ...marks } },
});

/** `apply` is a commit. It resolves when the controller has looked at that. */
export interface Repository extends Installation {
  /** The Application, the Kustomization or the HelmRelease. */
  syncer: Json;
  live(): Promise<Json>;
  /** Resolves when the controller has looked once more. */
  reconcile(): Promise<unknown>;
}

/** Puts the CRDs and Belay's optional Role into the cluster. */
export async function setUpGitops() {
  const namespaces = [ARGO_HOME, FLUX_HOME].map((name) => ({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name },
  }));
  await kubectl('apply', {
    apiVersion: 'v1',
    kind: 'List',
    items: [...GITOPS_CRDS, ...namespaces],
  });
  await kubectl('wait', '--for=condition=Established', 'crd', '--all');
  for (const home of [ARGO_HOME, FLUX_HOME])
    await kubectl('apply', '--namespace', home, '--kustomize', 'k8s/sync-pauser');
  // The server takes a moment to put a policy into force.
  const probe = {
    ...header(ARGO, 'Application', `probe-${Date.now()}`),
    spec: { project: 'default' },
  };
  await objects.create(probe);
  await eventually(() =>
    assert.rejects(patchAsBelay(probe, { spec: { project: `${Date.now()}` } }), /may only pause/),
  );
}

/** Runs the controllers until the end of each test. */
export function useGitops() {
  const controllers = gitopsControllers();
  beforeAll(setUpGitops);
  afterEach(controllers.haltAll);
  return controllers;
}

export function gitopsControllers() {
  const open = new Set<Repository>();
  const loops: Promise<void>[] = [];

  function repository(
    syncer: Json,
    look: (git: Json[], revision: string, live: Json) => Promise<unknown>,
    alongside: Json[] = [],
  ): Repository {
    const commits: Json[][] = [];
    const mutex = new Mutex();
    const live = () => read(syncer);
    const reconcile = () =>
      mutex.runExclusive(async () => look(commits.at(-1)!, `rev-${commits.length}`, await live()));
    const run = async () => {
      while (open.has(self)) {
        await reconcile();
        await sleep(300);
      }
    };
    const apply = async (manifests: Json[]) => {
      if (commits.length === 0)
        for (const each of [syncer, ...alongside])
          if (!(await read(each))) await objects.create(each);
      commits.push(manifests);
      await reconcile();
      if (commits.length === 1) loops.push(run());
    };
    const self: Repository = {
      syncer,
      live,
      reconcile,
      apply,
      rollBack: () => apply(commits.at(-2)!),
    };
    open.add(self);
    return self;
  }

  return {
    /** From now on it looks only when it is asked to. */
    halt: (each: Repository) => void open.delete(each),

    haltAll: () => {
      open.clear();
      return Promise.all(loops.splice(0));
    },

    /** With self-heal. It compares also while it does not sync. */
    argo(name: string, { serverSide = false, spec = {}, metadata = {} } = {}) {
      const application = header(ARGO, 'Application', name);
      const syncer = {
        ...application,
        metadata: { ...application.metadata, ...metadata },
        spec: {
          project: 'default',
          source: { repoURL: 'https://git.example/shop' },
          syncPolicy: { automated: { selfHeal: true } },
          ...spec,
        },
      };
      return repository(syncer, async (git, revision) => {
        const tracked = git.map((each) =>
          marked(each, 'annotations', {
            'argocd.argoproj.io/tracking-id': `${name}:${each.apiVersion.replace(/\/?v\w+$/, '')}/${each.kind}:${each.metadata.namespace}/${each.metadata.name}`,
          }),
        );
        const differing = async () => {
          const found = await Promise.all(tracked.map(read));
          return tracked.filter((each, index) => !holds(found[index], each));
        };
        const outOfSync = await differing();
        const { automated } = (await read(application)).spec.syncPolicy;
        for (const each of automated && automated.enabled !== false ? outOfSync : [])
          await (serverSide
            ? forceApply(each, 'argocd-controller')
            : kubectl('apply', '--field-manager=argocd-controller', each));
        const sync = { status: (await differing()).length > 0 ? 'OutOfSync' : 'Synced', revision };
        const resources = git.map(({ kind, metadata: { name: each, namespace } }) => ({
          kind,
          name: each,
          namespace,
        }));
        await mergePatch(application, {
          status: { sync, resources, reconciledAt: new Date().toISOString() },
        });
      });
    },

    flux(name: string) {
      const source = {
        ...header(SOURCE, 'GitRepository', name),
        spec: { url: 'https://git.example/shop' },
      };
      const syncer = {
        ...header(KUSTOMIZE, 'Kustomization', name),
        spec: { sourceRef: { kind: 'GitRepository', name } },
      };
      const labels = {
        'kustomize.toolkit.fluxcd.io/name': name,
        'kustomize.toolkit.fluxcd.io/namespace': FLUX_HOME,
      };
      let [fetched, applied] = ['', ''];
      return repository(
        syncer,
        async (git, revision, live) => {
          if (fetched !== revision)
            await setStatus(source, { artifact: { revision: (fetched = revision) } });
          if (live.spec.suspend) return;
          for (const each of git) {
            // It is tried again if the object has changed since it was read.
            await eventually(async () => {
              const { annotations, resourceVersion } = (await read(each))?.metadata ?? {};
              if (annotations?.[RECONCILE] === 'disabled' || (await read(syncer)).spec.suspend)
                return;
              const { metadata, ...manifest } = marked(each, 'labels', labels);
              await forceApply(
                { ...manifest, metadata: { ...metadata, resourceVersion } },
                'kustomize-controller',
              );
            });
          }
          const entries = git.map(({ kind, metadata }) => ({
            id: `${metadata.namespace}_${metadata.name}__${kind}`,
          }));
          if (applied !== revision)
            await setStatus(syncer, {
              lastAttemptedRevision: (applied = revision),
              inventory: { entries },
            });
        },
        [source],
      );
    },

    /** It upgrades by real Helm when its values change, and corrects no drift. */
    helmRelease: (namespace: string, name: string) => {
      const syncer = {
        ...header(HELM, 'HelmRelease', name),
        spec: { values: { revision: 'rev-1' } },
      };
      const labels = {
        'helm.toolkit.fluxcd.io/name': name,
        'helm.toolkit.fluxcd.io/namespace': FLUX_HOME,
      };
      let released = '';
      return repository(syncer, async (git, revision, live) => {
        if (live.spec.values.revision !== revision)
          await mergePatch(header(HELM, 'HelmRelease', name), { spec: { values: { revision } } });
        if (live.spec.suspend || released === revision) return;
        await INSTALLERS['Helm 3'](namespace, name).apply(
          git.map((each) => marked(each, 'labels', labels)),
        );
        released = revision;
      });
    },
  };
}

export const patchAsBelay = ({ kind, metadata }: Json, patch: object) =>
  kubectl(
    '--kubeconfig',
    BELAY_KUBECONFIG,
    'patch',
    kind,
    metadata.name,
    '-n',
    metadata.namespace,
    '--type=merge',
    '-p',
    JSON.stringify(patch),
  );
