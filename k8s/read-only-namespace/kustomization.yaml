# Lets Belay diagnose the workloads of one namespace, and change nothing there. Its Role has the same
# name as that of k8s/managed-namespace, so each takes the other's place. It names no namespace, so:
#   kubectl apply --namespace shop --kustomize k8s/read-only-namespace
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - role.yaml
  - role-binding.yaml
