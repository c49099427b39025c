# Made from k8s/chart by scripts/generate-kustomize.js, which overwrites any change.
# The right to patch an Application is the right to point it at any repository. This confines Belay's account to
# the one field that pauses a sync: `automated.enabled` or `suspend`. If Belay runs under another account, name it here.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: belay-sync-pauser
  labels:
    app.kubernetes.io/name: belay
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [argoproj.io, kustomize.toolkit.fluxcd.io, helm.toolkit.fluxcd.io]
        apiVersions: ['*']
        resources: [applications, kustomizations, helmreleases]
        operations: [UPDATE]
  matchConditions:
    - name: by-belay
      expression: request.userInfo.username == 'system:serviceaccount:belay:belay-operations'
  variables:
    - name: isArgo
      expression: request.resource.group == 'argoproj.io'
    - name: both
      expression: '[dyn(object), dyn(oldObject)]'
    - name: automated
      expression: variables.both.map(each, each.?spec.?syncPolicy.?automated)
    # Each level is the new map, the old map, and the keys in which they may differ.
    - name: levels
      expression: >-
        [
          dyn(variables.both + [dyn(['metadata', 'spec'])]),
          dyn(variables.both.map(each, each.metadata)
            + [dyn(['managedFields', 'resourceVersion', 'generation', 'annotations'])]),
          dyn(variables.both.map(each, each.metadata.?annotations.orValue({}))
            + [dyn(variables.isArgo ? [] : ['reconcile.fluxcd.io/requestedAt'])]),
          dyn(variables.both.map(each, each.?spec.orValue({}))
            + [dyn([variables.isArgo ? 'syncPolicy' : 'suspend'])]),
          dyn(variables.both.map(each, each.?spec.?syncPolicy.orValue({})) + [dyn(['automated'])])
        ]
  validations:
    - message: Belay may only pause and resume a sync.
      reason: Forbidden
      expression: >-
        variables.levels.all(level,
          level[0].all(key, key in level[2] || (key in level[1] && level[0][key] == level[1][key]))
          && level[1].all(key, key in level[2] || key in level[0]))
    # Before Argo CD 3.1 a pause takes all of `automated` away, and resuming puts it back. That also lets Belay's account
    # turn an automated sync on, with any options, so the namespace must allow it by a label.
    - message: Belay may change nothing of an automated sync but whether it is enabled.
      reason: Forbidden
      expression: >-
        variables.automated.all(each, each.hasValue())
          ? variables.automated.all(one, one.value().all(key, key == 'enabled'
              || variables.automated.all(other, key in other.value() && other.value()[key] == one.value()[key])))
          : !variables.automated.exists(each, each.hasValue())
            || namespaceObject.metadata.?labels[?'belay/pause-by-removal'] == optional.of('true')
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: belay-sync-pauser
  labels:
    app.kubernetes.io/name: belay
spec:
  policyName: belay-sync-pauser
  validationActions: [Deny]
