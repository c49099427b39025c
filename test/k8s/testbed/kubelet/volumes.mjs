import {
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readData } from './env.mjs';

/**
 * A pod's volumes, as folders. A container has no mounts of its own: it starts in a folder in which
 * each mount path is a link, so what it would read at /etc/shop it reads at etc/shop.
 */
export class Volumes {
  constructor(pod) {
    this.pod = pod;
    this.folder = resolve('pods', pod.uid);
    // The token's volume is of no use to any test, and would cost every pod a request each second.
    this.volumes = (pod.spec.volumes ?? []).filter(
      ({ name }) => !name.startsWith('kube-api-access-'),
    );
  }

  get hasConfig() {
    return this.volumes.some((volume) => sourcesOf(volume).length > 0);
  }

  /** Writes what ConfigMaps and Secrets now hold. Throws, in the kubelet's words, if one is missing. */
  async sync() {
    for (const volume of this.volumes) {
      const folder = this.#folderOf(volume.name);
      mkdirSync(folder, { recursive: true });
      const sources = sourcesOf(volume);
      const files = await Promise.all(sources.map((source) => this.#filesOf(source))).catch(
        ({ message }) => {
          throw new Error(`MountVolume.SetUp failed for volume "${volume.name}" : ${message}`);
        },
      );
      if (sources.length > 0) replace(folder, Object.assign({}, ...files));
    }
  }

  /** Makes the folder that a container starts in. It also holds etc/hosts, and its image's name in etc/image. */
  rootOf({ name, image, volumeMounts = [] }) {
    const root = join(this.folder, 'containers', name);
    rmSync(root, { recursive: true, force: true });
    mkdirSync(join(root, 'etc'), { recursive: true });
    writeFileSync(join(root, 'etc/image'), image);
    // With this policy a pod asks its node's resolver, which knows no Service.
    if (this.pod.spec.dnsPolicy !== 'Default')
      symlinkSync(resolve('hosts'), join(root, 'etc/hosts'));
    writeFileSync(
      join(root, 'etc/resolv.conf'),
      `search ${this.pod.namespace}.svc.cluster.local svc.cluster.local cluster.local\n`,
    );
    for (const { name: volume, mountPath } of volumeMounts) {
      mkdirSync(dirname(join(root, mountPath)), { recursive: true });
      symlinkSync(this.#folderOf(volume), join(root, mountPath));
    }
    return root;
  }

  /** Why the pod must be evicted, in the kubelet's words. */
  overflow() {
    const full = this.volumes.find(({ name, emptyDir }) => {
      const folder = this.#folderOf(name);
      const sizes = () => readdirSync(folder).map((file) => statSync(join(folder, file)).size);
      return (
        emptyDir?.sizeLimit &&
        sizes().reduce((sum, size) => sum + size, 0) > bytesOf(emptyDir.sizeLimit)
      );
    });
    return (
      full &&
      `Usage of EmptyDir volume "${full.name}" exceeds the limit "${full.emptyDir.sizeLimit}". `
    );
  }

  remove() {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  #folderOf(name) {
    const claim = this.volumes.find((volume) => volume.name === name)?.persistentVolumeClaim;
    return claim
      ? resolve('claims', this.pod.namespace, claim.claimName)
      : join(this.folder, 'volumes', name);
  }

  async #filesOf({ kind, items, ...reference }) {
    const data = await readData(this.pod, kind, reference);
    const absent = items?.find(({ key }) => !(key in data));
    if (absent && !reference.optional)
      throw new Error(
        `${kind} references non-existent ${kind === 'secret' ? 'secret' : 'config'} key: ${absent.key}`,
      );
    return items ? Object.fromEntries(items.map(({ key, path }) => [path, data[key] ?? ''])) : data;
  }
}

export const bytesOf = (quantity) =>
  Number.parseFloat(quantity) *
  ({ Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30, k: 1e3, M: 1e6, G: 1e9 }[
    quantity.replace(/^[\d.]+/, '')
  ] ?? 1);

function sourcesOf({ configMap, secret, projected }) {
  if (projected) return projected.sources.flatMap(sourcesOf);
  if (configMap) return [{ kind: 'configmap', ...configMap }];
  return secret ? [{ kind: 'secret', name: secret.secretName, ...secret }] : [];
}

/** A reader never sees half a file. */
function replace(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(folder, '.next'), content);
    renameSync(join(folder, '.next'), join(folder, name));
  }
  for (const name of readdirSync(folder)) if (!(name in files)) rmSync(join(folder, name));
}
