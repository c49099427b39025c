import type { V1PodSpec, V1Service, V1ServicePort, V1ServiceSpec } from '@kubernetes/client-node';
import { isAttached, objectsOf, type RawFinding, sameData, type Snapshot } from '#domain';
import { nameOf } from '../../workload/metadata.js';
import { allContainers, isReady } from '../../workload/pods.js';
import { podLabelsOf, selectorInWords, selects } from '../../workload/selectors.js';
import { isLeaving } from '../../workload/tree.js';
import { referenceTo, templateOf, workloadsIn } from '../../workload/workload.js';
import type { Facts, Rule } from './facts.js';

export const servicesIn = (
  snapshot: Snapshot | undefined,
): ReturnType<typeof objectsOf<{ spec?: V1ServiceSpec }>> => objectsOf(snapshot, 'service');

const whenGood = ({ good }: Facts, name: string): V1ServiceSpec | undefined =>
  servicesIn(good).find((each) => each.name === name && isAttached(each))?.value.spec;

const about = (name: string, cause: RawFinding['cause'], statement: string): RawFinding => ({
  cause,
  statement: `The Service ${name} ${statement}`,
  objects: [`service/${name}`],
});

function mismatchOf(selector: V1ServiceSpec['selector'], { tree }: Facts): string {
  const labels = podLabelsOf(tree.workload);
  const differing = Object.keys(selector ?? {}).filter((key) => labels[key] !== selector?.[key]);
  const have = differing.map((key) =>
    key in labels ? `${key}=${labels[key]}` : `no label ${key}`,
  );
  if (!selector) return 'has no selector.';
  return `has no endpoints: it selects ${selectorInWords(selector)}, and the app's pods have ${have.join(', ')}.`;
}

/** A Service that selected the app when it was good. */
export const lostServices: Rule = (facts) =>
  servicesIn(facts.current)
    .filter((service) => !isAttached(service) && whenGood(facts, service.name))
    .flatMap(({ name, missing, shared, value }) => {
      if (missing) return [about(name, 'no-endpoints', 'has been deleted.')];
      // It may pick single pods by a label that their controller adds.
      if (facts.tree.newPods.some(({ metadata }) => selects(value, metadata?.labels))) return [];
      return [
        about(
          name,
          'no-endpoints',
          shared ? "now selects another workload's pods." : mismatchOf(value.spec?.selector, facts),
        ),
      ];
    });

const stemOf = (name: string): string =>
  name.replace(/-(svc|service|deployment|deploy|app|sts)$/, '');

/** For an app that Belay has never seen work: a Service that is plainly meant for it, and selects nothing at all. */
export const strayServices: Rule = (facts) => {
  const { tree, current, contents } = facts;
  if (!current || servicesIn(current).length > 0) return [];
  const labels = podLabelsOf(tree.workload);
  const isMeant = (service: V1Service): boolean =>
    stemOf(nameOf(service)) === stemOf(nameOf(tree.workload)) ||
    ['app', 'app.kubernetes.io/name'].some(
      (key) =>
        labels[key] === nameOf(tree.workload) && labels[key] === service.spec?.selector?.[key],
    );
  return contents('services')
    .filter((service) => service.spec?.selector && isMeant(service))
    .filter(
      (service) =>
        !workloadsIn(contents).some((workload) => selects(service, podLabelsOf(workload))),
    )
    .filter(
      (service) => !contents('pods').some(({ metadata }) => selects(service, metadata?.labels)),
    )
    .map((service) =>
      about(nameOf(service), 'no-endpoints', mismatchOf(service.spec?.selector, facts)),
    );
};

/** A selector that was widened sends some of the requests to pods that are not the app's. */
export const widenedServices: Rule = (facts) =>
  servicesIn(facts.current)
    .filter(isAttached)
    .flatMap(({ name, value }) => {
      const spec = whenGood(facts, name);
      if (!spec || sameData(spec.selector, value.spec?.selector)) return [];
      const own = podLabelsOf(facts.tree.workload);
      const foreign = facts.contents('pods').filter((pod) => {
        const { labels } = pod.metadata ?? {};
        const isNew =
          selects(value, labels) && !selects({ spec }, labels) && !sameData(labels, own);
        return isNew && isReady(pod) && !isLeaving(pod) && !facts.tree.pods.includes(pod);
      });
      const statement = `selects ${selectorInWords(value.spec?.selector)}, and so now also leads to pods that are not the app's (${foreign.length}).`;
      return foreign.length > 0 ? [about(name, 'no-endpoints', statement)] : [];
    });

export interface Ports {
  declared: Map<string | number, number>;
  probed: number[];
}

/** What a pod's spec shows it to listen on. It may listen on more: declaring a port is optional. */
export function portsOf(spec: V1PodSpec | undefined): Ports {
  const containers = allContainers(spec);
  const declared = new Map<string | number, number>();
  for (const { name, containerPort } of containers.flatMap(({ ports = [] }) => ports)) {
    declared.set(containerPort, containerPort).set(name ?? containerPort, containerPort);
  }
  const probed = containers
    .flatMap(({ readinessProbe, livenessProbe, startupProbe }) => [
      readinessProbe,
      livenessProbe,
      startupProbe,
    ])
    .flatMap((probe) => (probe?.httpGet ?? probe?.tcpSocket ?? probe?.grpc)?.port ?? [])
    .flatMap((port) => (typeof port === 'number' ? port : (declared.get(port) ?? [])));
  return { declared, probed };
}

/** Undefined for a name that no container has. */
export const targetOf = (
  { port, targetPort = port }: V1ServicePort,
  { declared }: Ports,
): number | undefined => (typeof targetPort === 'number' ? targetPort : declared.get(targetPort));

const knows = ({ declared, probed }: Ports, port: number): boolean =>
  declared.has(port) || probed.includes(port);

export const wrongPorts: Rule = (facts) =>
  servicesIn(facts.current)
    .filter(isAttached)
    .flatMap(({ name, value: { spec } }) => {
      const statement = portFault(spec?.ports ?? [], whenGood(facts, name)?.ports, facts);
      return statement ? [about(name, 'wrong-port', statement)] : [];
    });

function portFault(
  ports: V1ServicePort[],
  before: V1ServicePort[] | undefined,
  facts: Facts,
): string | undefined {
  const { workload } = facts.tree;
  const { spec } = templateOf(workload);
  const good = facts.good?.objects[referenceTo({ kind: workload.kind, name: nameOf(workload) })]
    ?.value as Pick<typeof workload, 'spec'> | undefined;
  const [now, then] = [portsOf(spec), portsOf(good?.spec?.template.spec)];
  const known = [...new Set([...now.declared.values(), ...now.probed])];
  const mentions = (port: number): boolean =>
    new RegExp(`\\b${port}\\b`).test(
      JSON.stringify(allContainers(spec).map(({ env, args, command }) => [env, args, command])),
    );

  const isWrong = (port: V1ServicePort): boolean => {
    const target = targetOf(port, now);
    const was = before?.find((each) => each.port === port.port);
    const old = was && targetOf(was, then);
    if (target === undefined)
      return old !== undefined || ports.every((each) => targetOf(each, now) === undefined);
    // The containers have moved to another port, and the Service has stayed.
    if (target === old)
      return knows(then, target) && !knows(now, target) && known.some((each) => !knows(then, each));
    // The Service has moved to another port, and the containers have stayed.
    if (old !== undefined)
      return knows(now, target)
        ? now.probed.includes(old) && !now.probed.includes(target) && knows(then, target)
        : !mentions(target);
    return (
      known.length > 0 &&
      !mentions(target) &&
      !ports.some((each) => knows(now, targetOf(each, now) ?? 0))
    );
  };
  const isAsWhenGood =
    sameData(ports, before) &&
    sameData([...now.declared], [...then.declared]) &&
    sameData(now.probed, then.probed);
  const wrong = isAsWhenGood ? undefined : ports.find(isWrong);
  if (wrong) {
    const have = known.length > 0 ? `declare or probe ${known.join(', ')}` : 'declare no port';
    return `sends its port ${wrong.port} to the target port ${wrong.targetPort}, and the app's containers ${have}.`;
  }
  const gone = before?.find(({ port }) => !ports.some((each) => each.port === port));
  const isMain = gone && (before?.length === 1 || then.probed.includes(targetOf(gone, then) ?? 0));
  return isMain
    ? `no longer has its port ${gone.port}. It has ${ports.map(({ port }) => port).join(', ')}.`
    : undefined;
}
