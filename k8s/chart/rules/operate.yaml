rules:
  # Restart, stop, start, deploys, env changes and repairs.
  - apiGroups: [apps]
    resources: [deployments, statefulsets]
    verbs: [get, list, watch, patch]
  # History, and which pods are the new ones.
  - apiGroups: [apps]
    resources: [replicasets, controllerrevisions]
    verbs: [list, watch]
  # Health. Belay deletes a pod only when a broken or ended one holds up a rollout.
  - apiGroups: ['']
    resources: [pods]
    verbs: [list, watch, delete]
  - apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
  # Belay reads the Secrets that pods refer to, to mask them. It creates and deletes only its own.
  - apiGroups: ['']
    resources: [secrets]
    verbs: [get, list, create, delete]
  # Why a pod is not made or does not start.
  - apiGroups: ['']
    resources: [events]
    verbs: [list]
  # Domains, and whether traffic reaches the pods.
  - apiGroups: ['']
    resources: [services]
    verbs: [list, watch]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses]
    verbs: [list, watch]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [httproutes]
    verbs: [list, watch]
  # Whether KEDA would undo a stop.
  - apiGroups: [keda.sh]
    resources: [scaledobjects]
    verbs: [list, watch]

  # Without these, Belay works for Deployments and StatefulSets alone.
  - apiGroups: [apps]
    resources: [daemonsets]
    verbs: [get, list, watch, patch]
  - apiGroups: [batch]
    resources: [cronjobs]
    verbs: [get, list, watch, patch]
  # A CronJob's runs; and whether a hook Job has run, which a restore must not go back past unasked.
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [list, watch]

  # Belay works without the next rules. It then sees less, and its answers say what.

  # A rotated Secret shows in the timeline at once, and not only at the next diagnosis.
  - apiGroups: ['']
    resources: [secrets]
    verbs: [watch]
  # A diagnosis need not have the API server read all of the namespace's events.
  - apiGroups: ['']
    resources: [events]
    verbs: [watch]
  # Changes to configuration, and the dependencies that it names.
  - apiGroups: ['']
    resources: [configmaps]
    verbs: [list, watch]
  # A policy that cuts an app off.
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [list, watch]
  # An autoscaler's bounds, and whether it is at its maximum.
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [list, watch]
  # Why a claim is not bound.
  - apiGroups: ['']
    resources: [persistentvolumeclaims]
    verbs: [list]
  # Whether Flagger or Argo Rollouts serve the app from pods of their own.
  - apiGroups: [flagger.app]
    resources: [canaries]
    verbs: [list, watch]
  - apiGroups: [argoproj.io]
    resources: [rollouts]
    verbs: [list, watch]
  # CPU and memory in use.
  - apiGroups: [metrics.k8s.io]
    resources: [pods]
    verbs: [list]

  # The rules below are for repairs. Without one, a repair that needs it is refused.

  # To restart one instance, within its PodDisruptionBudget.
  - apiGroups: ['']
    resources: [pods/eviction]
    verbs: [create]
  # To restore these, also after they were deleted. Belay deletes only one that it has made again, if that job is reverted.
  - apiGroups: ['']
    resources: [configmaps, services]
    verbs: [patch, create, delete]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses]
    verbs: [patch, create, delete]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [httproutes]
    verbs: [patch, create, delete]
  # To restore these, which deletes one that is new, and to scale under an autoscaler. A policy always needs a person's approval.
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [patch, create, delete]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [patch, create, delete]
