import type { V1PodSpec, V1ServicePort } from '@kubernetes/client-node';
import { isAttached, sameData } from '#domain';
import { allContainers } from '../../workload/pods.js';
import { templateIn } from '../../workload/templates.js';
import { referenceOf, templateOf } from '../../workload/workload.js';
import type { Facts, Rule } from './facts.js';
import { about, servicesIn, lastGoodSpecOf } from './services.js';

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

export const knows = ({ declared, probed }: Ports, port: number): boolean =>
  declared.has(port) || probed.includes(port);

export const wrongPorts: Rule = (facts) =>
  servicesIn(facts.current)
    .filter(isAttached)
    .flatMap(({ name, value: { spec } }) => {
      const statement = portFault(spec?.ports ?? [], lastGoodSpecOf(facts, name)?.ports, facts);
      return statement ? [about(name, 'wrong-port', statement)] : [];
    });

function portFault(
  ports: V1ServicePort[],
  before: V1ServicePort[] | undefined,
  facts: Facts,
): string | undefined {
  const { workload } = facts.tree;
  const { spec } = templateOf(workload);
  const good = facts.good?.objects[referenceOf(workload)]?.value as
    Pick<typeof workload, 'spec'> | undefined;
  const [now, then] = [portsOf(spec), portsOf(templateIn(good?.spec).spec)];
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
    // The port's name has gone to another port that was there before.
    if (old !== undefined && was?.targetPort === port.targetPort)
      return knows(now, old) && knows(then, target);
    // It leads to where another of the Service's ports did.
    if (
      old !== undefined &&
      knows(now, old) &&
      before?.some((each) => targetOf(each, then) === target)
    )
      return now.probed.includes(old);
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
    const number = typeof wrong.targetPort === 'string' && targetOf(wrong, now);
    const target = number ? `${wrong.targetPort}, which is now ${number}` : wrong.targetPort;
    return `sends its port ${wrong.port} to the target port ${target}, and the app's containers ${have}.`;
  }
  const gone = before?.find(({ port }) => !ports.some((each) => each.port === port));
  const isMain = gone && (before?.length === 1 || then.probed.includes(targetOf(gone, then) ?? 0));
  return isMain
    ? `no longer has its port ${gone.port}. It has ${ports.map(({ port }) => port).join(', ')}.`
    : undefined;
}
