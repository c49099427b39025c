import { isWorkload, kindOf, sameData } from '#domain';
import { relatedTo } from '../../spec/related.js';
import { nameOf } from '../../workload/metadata.js';
import { allContainers } from '../../workload/pods.js';
import { templateOf } from '../../workload/workload.js';
import type { Rule, Side } from './proposal.js';

const OF_SECURITY = [
  /^((initC|c)ontainers\/[^/]+\/)?securityContext\//,
  /^(serviceAccount(Name)?|automountServiceAccountToken|runtimeClassName|shareProcessNamespace)$/,
  /^host(Network|PID|IPC|Users)$|\/ports\/[^/]+\/host(Port|IP)$/,
  /^volumes\/.*\/(hostPath|serviceAccountToken)\//,
  /\/volumeMounts\/.*\/readOnly$/,
  /^template\/metadata\/annotations\/.*(apparmor|seccomp)/,
];

export const podSecurity: Rule = ({ values, before, after }) => {
  // A mount that comes or goes whole was never made read-only as a fix.
  const mountsOf = (side: Side): string[] =>
    allContainers(templateOf(side.workload).spec).flatMap(({ name, volumeMounts = [] }) =>
      volumeMounts.map(({ mountPath }) => `/${name}/volumeMounts${mountPath}/readOnly`),
    );
  const isOnBothSides = (path: string): boolean =>
    [before, after].every((side) => mountsOf(side).some((mount) => path.endsWith(mount)));
  const touched = values.find(
    ({ object, path }) =>
      isWorkload(object) &&
      OF_SECURITY.some((paths) => paths.test(path)) &&
      (!path.includes('/volumeMounts/') || isOnBothSides(path)),
  );
  return touched && `touches ${touched.path}`;
};

/** A volume of the host's that stays may be given to another container. */
export const hostMounts: Rule = ({ before, after }) => {
  const mountsOf = ({ workload }: Side): unknown[] => {
    const { spec } = templateOf(workload);
    const ofHost = spec?.volumes?.filter(({ hostPath }) => hostPath).map(({ name }) => name) ?? [];
    return allContainers(spec).flatMap(({ name: container, volumeMounts = [] }) =>
      volumeMounts.filter(({ name }) => ofHost.includes(name)).map((mount) => [container, mount]),
    );
  };
  return (
    !sameData(mountsOf(before), mountsOf(after)) && "changes how the host's folders are mounted"
  );
};

/** Also by a label, which is how a pod is put in quarantine. */
export const policyLeft: Rule = ({ edits, before, after }) => {
  const edit = edits.find(({ object }) => kindOf(object) === 'networkpolicy');
  if (edit) return `touches ${edit.object}`;
  const policiesOf = ({ workload, contents }: Side): string[] =>
    relatedTo(workload, contents).networkpolicy.map(nameOf);
  const left = policiesOf(before).find((name) => !policiesOf(after).includes(name));
  return left && `takes the pods out of networkpolicy/${left}`;
};

export const containerRemoved: Rule = ({ before, after }) => {
  const namesOf = ({ workload }: Side): string[] =>
    allContainers(templateOf(workload).spec).map(({ name }) => name);
  const removed = namesOf(before).find((name) => !namesOf(after).includes(name));
  return removed && `removes the container ${removed}`;
};
