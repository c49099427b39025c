# Made from k8s/chart by scripts/generate-kustomize.js, which overwrites any change.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/name: belay
  name: belay-previews
# Belay deletes only what bears a preview's label.
rules:
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [create, delete]
  - apiGroups: ['']
    resources: [services]
    verbs: [create, delete]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses]
    verbs: [create, delete]
