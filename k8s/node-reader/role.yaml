# Made from k8s/chart by scripts/generate-kustomize.js, which overwrites any change.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: belay
  name: belay-node-reader
rules:
  # The scheduler says that a taint is in the way, and not which.
  - apiGroups: ['']
    resources: [nodes]
    verbs: [list]
