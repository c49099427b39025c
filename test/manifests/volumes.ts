// What a kubelet would put in a pod's volumes.
import { chmodSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Json } from '../support/json.js';
import { get, kubectl, secret } from './kubectl.js';
import { run } from './shell.js';

type Files = Record<string, string>;

/** Gives the volume's folder, inside `parent`. */
export function mountVolume(parent: string, pod: Json, name: string) {
  const { volumes, securityContext } = pod.spec;
  const volume = volumes.find((each: Json) => each.name === name);
  const folder = volume.persistentVolumeClaim
    ? claimed(parent, volume.persistentVolumeClaim.claimName)
    : filled(parent, pod, volume);
  run(['chgrp', '--recursive', String(securityContext.fsGroup ?? 0), folder]);
  return folder;
}

/** It lasts as long as its claim. At each mount, a kubelet opens every file to the pod's group. */
function claimed(parent: string, claim: string) {
  const folder = join(parent, get('persistentvolumeclaim', claim).metadata.uid);
  mkdirSync(folder, { recursive: true });
  run(['chmod', '--recursive', 'g+rwX', folder]);
  return folder;
}

function filled(parent: string, pod: Json, volume: Json) {
  const folder = mkdtempSync(join(parent, 'volume-'));
  chmodSync(folder, 0o755);
  const { defaultMode: mode, items } = volume.secret ?? volume.configMap ?? volume.projected;
  const files = filesOf(pod, volume);
  if (!files) return folder;
  for (const { key, path } of items ?? Object.keys(files).map((key) => ({ key, path: key }))) {
    if (files[key] === undefined) throw new Error(`The volume ${volume.name} has no ${key}`);
    writeFileSync(join(folder, path), files[key], { mode });
  }
  return folder;
}

function filesOf({ metadata, spec }: Json, volume: Json): Files | undefined {
  if (volume.configMap) return get('configmap', volume.configMap.name).data;
  if (volume.secret) {
    const { secretName, optional } = volume.secret;
    const isAbsent = optional && !kubectl(['get', 'secret', secretName, '--ignore-not-found']);
    return isAbsent ? undefined : secret(secretName);
  }
  return {
    ...get('configmap', 'kube-root-ca.crt').data,
    token: kubectl(['create', 'token', spec.serviceAccountName]).trim(),
    namespace: metadata.namespace,
  };
}
