rules:
  # The scheduler says that a taint is in the way, and not which.
  - apiGroups: ['']
    resources: [nodes]
    verbs: [list]
