# Optional. Lets Belay pause the syncs of Argo CD and Flux: see docs/reference/gitops.md. It names no namespace, so:
#   kubectl apply --namespace argocd --kustomize k8s/sync-pauser
# The policy needs Kubernetes 1.30. Do not apply the Role without it.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
# The policy comes first, so that the right never stands without it.
sortOptions:
  order: fifo
resources:
  - policy.yaml
  - role.yaml
  - role-binding.yaml
