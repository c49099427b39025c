# Optional. Lets a diagnosis name the taint that keeps a pod off a node. Once for each cluster:
#   kubectl apply --kustomize k8s/node-reader
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - role.yaml
  - role-binding.yaml
