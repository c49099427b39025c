// Stands in for kube-proxy, cluster DNS and a network plugin. It listens on each Service's address,
// passes each connection to the next ready endpoint unless a NetworkPolicy forbids that, and writes
// the Services' names to the file `hosts`. Started by cluster.sh in the state directory.
import { renameSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { mirror } from '../api.mjs';
import { isAllowed } from './policies.mjs';

const listeners = new Map();
const slices = mirror('apis/discovery.k8s.io/v1/endpointslices');
const policies = mirror('apis/networking.k8s.io/v1/networkpolicies');
const pods = mirror('pods');
const services = mirror('services', reconcile);

function reconcile() {
  const routed = [...services.values()].filter(
    ({ spec }) => spec.selector && spec.clusterIP !== 'None',
  );
  const wanted = routed.flatMap(({ metadata, spec }) =>
    spec.ports.map(({ port }) => `${spec.clusterIP} ${port} ${metadata.uid}`),
  );
  for (const [key, listener] of listeners) {
    if (wanted.includes(key)) continue;
    listeners.delete(key);
    listener.close();
  }
  for (const key of wanted) if (!listeners.has(key)) listeners.set(key, listen(...key.split(' ')));

  const lines = routed.map(
    ({ metadata, spec }) =>
      `${spec.clusterIP} ${metadata.name}.${metadata.namespace}.svc.cluster.local\n`,
  );
  writeFileSync('hosts.next', lines.join(''));
  renameSync('hosts.next', 'hosts');
}

function listen(host, port, uid) {
  let turn = 0;
  const server = createServer((client) => {
    client.on('error', () => undefined);
    const endpoints = endpointsOf(services.get(uid), Number(port));
    const endpoint = endpoints[turn++ % endpoints.length];
    if (!endpoint) return client.resetAndDestroy();
    // A policy drops packets, so the caller hears nothing until it gives up.
    if (
      !isAllowed(
        [...policies.values()],
        podAt(client.remoteAddress),
        podAt(endpoint.host),
        endpoint.port,
      )
    )
      return client.resume();
    const upstream = connect(endpoint).on('error', () => client.resetAndDestroy());
    client.on('close', () => upstream.destroy());
    client.pipe(upstream).pipe(client);
  });
  return server.on('error', console.error).listen(Number(port), host);
}

function endpointsOf(service, port) {
  const { name = '' } = service?.spec.ports.find((each) => each.port === port) ?? {};
  return [...slices.values()]
    .filter(({ metadata }) => metadata.ownerReferences?.[0].uid === service?.metadata.uid)
    .flatMap(({ ports, endpoints }) => {
      const target = ports?.find((each) => each.name === name)?.port;
      const ready = target ? (endpoints ?? []).filter(({ conditions }) => conditions.ready) : [];
      return ready.map(({ addresses: [host] }) => ({ host, port: target }));
    });
}

const podAt = (address) => [...pods.values()].find(({ status }) => status.podIP === address);
