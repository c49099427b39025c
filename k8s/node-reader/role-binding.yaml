# Made from k8s/chart by scripts/generate-kustomize.js, which overwrites any change.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/name: belay
  name: belay-node-reader
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: belay-node-reader
subjects:
  - kind: ServiceAccount
    name: belay-operations
    namespace: belay
