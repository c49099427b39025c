import type { V1Pod, V1Service } from '@kubernetes/client-node';
import { namesInWords } from '#domain';
import type { BrokenLink, Reference } from '../../../inspector.js';
import { nameOf } from '../../workload/metadata.js';
import { isReady } from '../../workload/pods.js';
import { podsBehind, policiesSelecting } from '../../workload/selected.js';
import { type Labels, leadsTo, podLabelsOf } from '../../workload/selectors.js';
import { allows, type Direction, isolates, mayBePod } from '../network-policy.js';
import type { Facts } from './facts.js';
import { policiesIn } from './policies.js';
import { portsOf, targetOf } from './ports.js';

const DNS_PORT = 53;

/** A Service in the app's own namespace that its settings name. */
export interface Link extends Reference {
  service: V1Service;
}

export function brokenLinks(links: Link[], facts: Facts): BrokenLink[] {
  const others = links.filter(({ service }) => !leadsTo(service, facts.tree.workload));
  const broken = others.flatMap((link) => brokenLink(link, facts) ?? []);
  return broken.some(({ finding }) => finding.cause === 'network-policy')
    ? broken
    : [...broken, ...blockedDns(facts)];
}

function brokenLink(
  { service, address, namedIn, port }: Link,
  facts: Facts,
): BrokenLink | undefined {
  const { selector, ports = [], clusterIP } = service.spec ?? {};
  if (!selector) return undefined;
  const itsService = `the Service ${nameOf(service)}, which ${namedIn} names`;
  const pod = podsBehind(service, facts.contents).find(isReady);
  if (!pod) {
    return {
      address,
      finding: { cause: 'dependency-down', statement: `No ready pod is behind ${itsService}.` },
    };
  }

  const wanted = ports.filter((each) => port === undefined || each.port === port);
  if (wanted.length === 0 && clusterIP !== 'None') {
    const statement = `${namedIn} names a port that the Service ${nameOf(service)} does not have. It has ${ports.map((each) => each.port).join(', ')}.`;
    return {
      address,
      finding: { cause: 'wrong-port', statement, topics: ['env', 'config', 'running', 'service'] },
    };
  }

  const targets = wanted.flatMap((each) => targetOf(each, portsOf(pod.spec)) ?? []);
  const [own, theirs] = [podLabelsOf(facts.tree.workload), pod.metadata?.labels ?? {}];
  const outward = blockers('egress', own, theirs, pod, targets, facts);
  if (outward) {
    const statement = `The NetworkPolicy ${outward} lets nothing out to the Service that ${namedIn} names.`;
    return { finding: { cause: 'network-policy', statement } };
  }
  const inward = blockers('ingress', theirs, own, pod, targets, facts);
  const statement = `The NetworkPolicy ${inward} does not let the app's pods in to ${itsService}.`;
  return inward ? { address, finding: { cause: 'network-policy', statement } } : undefined;
}

/** The policies of pods with these labels, in words, if they let that peer at none of the server's ports. */
function blockers(
  direction: Direction,
  labels: Labels,
  peer: Labels,
  server: V1Pod,
  ports: number[],
  { contents }: Facts,
): string | undefined {
  const policies = policiesSelecting(labels, contents).filter(({ spec = {} }) =>
    isolates(spec, direction),
  );
  const isOpen = (port: number): boolean =>
    allows(
      policies.map(({ spec = {} }) => spec),
      direction,
      port,
      (each) => mayBePod(each, server.metadata?.namespace ?? '', peer),
      portsOf(server.spec).declared,
    );
  return ports.length === 0 || ports.some(isOpen) ? undefined : namesInWords(policies.map(nameOf));
}

function blockedDns({ current }: Facts): BrokenLink[] {
  const policies = policiesIn(current).filter(({ spec }) => isolates(spec, 'egress'));
  const namedPorts = new Map([
    ['dns', DNS_PORT],
    ['dns-tcp', DNS_PORT],
  ]);
  if (
    allows(
      policies.map(({ spec }) => spec),
      'egress',
      DNS_PORT,
      () => true,
      namedPorts,
    )
  )
    return [];
  const statement = `The NetworkPolicy ${namesInWords(policies.map(({ name }) => name))} lets nothing out to port ${DNS_PORT}, so the app can look up no name.`;
  return [{ finding: { cause: 'network-policy', statement } }];
}
