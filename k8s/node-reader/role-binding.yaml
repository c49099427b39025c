apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: belay-node-reader
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: belay-node-reader
subjects:
  - kind: ServiceAccount
    name: belay-operations
    namespace: belay
