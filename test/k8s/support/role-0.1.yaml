apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: belay-operations
rules:
  # Restart, stop, start, deploys and env changes.
  - apiGroups: [apps]
    resources: [deployments, statefulsets]
    verbs: [get, list, watch, patch]
  # History, and which pods are the new ones.
  - apiGroups: [apps]
    resources: [replicasets, controllerrevisions]
    verbs: [list, watch]
  # Health. Belay deletes a pod only when a broken one holds up its StatefulSet.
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
  # Why a volume does not mount.
  - apiGroups: ['']
    resources: [events]
    verbs: [list]
  # Domains.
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
