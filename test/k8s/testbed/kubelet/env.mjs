import { api } from '../api.mjs';

/** As Kubernetes does it: `$$` is `$`, and `$(NAME)` is the value of a variable defined before. */
export const expand = (text, env) =>
  text.replace(/\$\$|\$\(([^)]*)\)/g, (whole, name) =>
    name === undefined ? '$' : (env[name] ?? whole),
  );

/** A container's variables. Throws, in the kubelet's words, if something that it needs is missing. */
export async function resolveEnv({ env: entries = [], envFrom = [] }, pod) {
  const env = {};
  for (const { prefix = '', secretRef, configMapRef } of envFrom) {
    const data = await readData(pod, secretRef ? 'secret' : 'configmap', secretRef ?? configMapRef);
    for (const [key, value] of Object.entries(data)) env[prefix + key] = value;
  }
  for (const { name, value = '', valueFrom } of entries) {
    env[name] = valueFrom ? await valueOf(valueFrom, pod) : expand(value, env);
  }
  return env;
}

async function valueOf({ fieldRef, secretKeyRef, configMapKeyRef }, pod) {
  if (fieldRef) return { 'status.podIP': pod.ip, 'metadata.name': pod.name }[fieldRef.fieldPath];
  const reference = secretKeyRef ?? configMapKeyRef;
  const value = (await readData(pod, secretKeyRef ? 'secret' : 'configmap', reference))[
    reference.key
  ];
  if (value !== undefined || reference.optional) return value;
  throw new Error(
    `couldn't find key ${reference.key} in ${secretKeyRef ? 'Secret' : 'ConfigMap'} ${pod.namespace}/${reference.name}`,
  );
}

export async function readData({ namespace }, kind, { name, optional }) {
  const found = await api('GET', `namespaces/${namespace}/${kind}s/${name}`);
  if (!found && !optional) throw new Error(`${kind} "${name}" not found`);
  const decode = (value) => (kind === 'secret' ? Buffer.from(value, 'base64').toString() : value);
  return Object.fromEntries(
    Object.entries(found?.data ?? {}).map(([key, value]) => [key, decode(value)]),
  );
}
