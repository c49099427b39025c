apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: belay-node-reader
rules:
  # The scheduler says that a taint is in the way, and not which.
  - apiGroups: ['']
    resources: [nodes]
    verbs: [list]
