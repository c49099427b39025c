# Made from k8s/chart by scripts/generate-kustomize.js, which overwrites any change.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/name: belay
  name: belay-previews
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: belay-previews
subjects:
  - kind: ServiceAccount
    name: belay-operations
    namespace: belay
