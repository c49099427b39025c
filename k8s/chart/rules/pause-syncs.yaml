# Belay only ever asks for an object by its name, so each rule can be limited by `resourceNames`.
rules:
  # To pause and to resume. The admission policy of the same name refuses every other patch.
  - apiGroups: [argoproj.io]
    resources: [applications]
    verbs: [get, patch]
  - apiGroups: [kustomize.toolkit.fluxcd.io]
    resources: [kustomizations]
    verbs: [get, patch]
  - apiGroups: [helm.toolkit.fluxcd.io]
    resources: [helmreleases]
    verbs: [get, patch]
  # Whether a parent would undo the pause.
  - apiGroups: [argoproj.io]
    resources: [applicationsets]
    verbs: [get]
  # Whether a pause is holding a new revision back.
  - apiGroups: [source.toolkit.fluxcd.io]
    resources: [gitrepositories, ocirepositories, buckets, helmcharts]
    verbs: [get]
