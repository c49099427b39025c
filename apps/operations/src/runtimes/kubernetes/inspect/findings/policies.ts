import type { V1NetworkPolicyPeer } from '@kubernetes/client-node';
import { isAttached, namesInWords, objectsOf, type Snapshot } from '#domain';
import { matches } from '../../workload/selectors.js';
import { templateOf } from '../../workload/workload.js';
import { allows, isolates, type PolicySpec } from '../network-policy.js';
import type { Rule } from './facts.js';
import { portsOf, targetOf } from './ports.js';
import { servicesIn } from './services.js';

export const policiesIn = (snapshot: Snapshot | undefined): { name: string; spec: PolicySpec }[] =>
  objectsOf<{ spec?: PolicySpec }>(snapshot, 'networkpolicy')
    .filter(isAttached)
    .map(({ name, value }) => ({ name, spec: value.spec ?? {} }));

/** Many clusters enforce no policy, so one that was there when the app was good is no finding. */
export const closedPorts: Rule = ({ tree, current, good, contents }) => {
  if (!good || good.unread.includes('networkpolicy')) return [];
  const ports = portsOf(templateOf(tree.workload).spec);
  const targets = servicesIn(current)
    .filter(isAttached)
    .flatMap(({ value }) => value.spec?.ports ?? [])
    .flatMap((port) => targetOf(port, ports) ?? []);
  const probed = targets.filter((port) => ports.probed.includes(port));
  const main = [...new Set(probed.length > 0 ? probed : targets)];

  const isAnybody = ({
    ipBlock,
    namespaceSelector,
    podSelector = {},
  }: V1NetworkPolicyPeer): boolean =>
    Boolean(ipBlock ?? namespaceSelector) ||
    contents('pods').some(({ metadata }) => matches(podSelector, metadata?.labels ?? {}));
  const isOpenIn = (snapshot: Snapshot | undefined): boolean =>
    main.some((port) =>
      allows(
        policiesIn(snapshot).map(({ spec }) => spec),
        'ingress',
        port,
        isAnybody,
        ports.declared,
      ),
    );
  if (isOpenIn(current) || !isOpenIn(good)) return [];

  const names = policiesIn(current)
    .filter(({ spec }) => isolates(spec, 'ingress'))
    .map(({ name }) => name);
  const statement = `The NetworkPolicy ${namesInWords(names)} isolates the app's pods, and no rule lets anything in to port ${main.join(' or ')}.`;
  return [{ cause: 'network-policy', statement }];
};
