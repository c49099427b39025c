# For the Prometheus Operator and Grafana's dashboard sidecar. Without them, see docs/reference/runbook.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: belay

resources:
  - pod-monitor.yaml
  - alerts.yaml

configMapGenerator:
  - name: belay-dashboard
    files: [belay.json=dashboard.json]
    options:
      disableNameSuffixHash: true
      labels: { grafana_dashboard: '1' }
