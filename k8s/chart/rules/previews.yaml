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
