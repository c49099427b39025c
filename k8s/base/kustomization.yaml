# An overlay adds the Secret `belay` and BELAY_PUBLIC_URL: see docs/guides/kustomize.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: belay

resources:
  - namespace.yaml
  - gateway.yaml
  - operations.yaml
  - notifier.yaml
  - ingress.yaml
  - network-policies.yaml

# Every service reads all of these. A change renames the ConfigMap, and so rolls the pods.
configMapGenerator:
  - name: belay
    literals:
      - BELAY_HOST=0.0.0.0
      - BELAY_METRICS_PORT=9464
