{{- if .Values.serviceMonitor.enabled }}
apiVersion: v1
kind: Service
metadata: {{- include "belay.metadata" (list . "belay-metrics" "metrics") | nindent 2 }}
spec:
  clusterIP: None
  # A pod that has lost PostgreSQL is not ready, and its metrics are what says so.
  publishNotReadyAddresses: true
  selector: { app.kubernetes.io/name: belay }
  ports:
    - { name: metrics, port: 9464, targetPort: metrics }
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: belay
  namespace: {{ quote .Release.Namespace }}
  labels: {{- merge dict .Values.serviceMonitor.labels (include "belay.labels" . | fromYaml) | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "belay.selector" "metrics" | nindent 6 }}
  endpoints:
    - port: metrics
      interval: {{ .Values.serviceMonitor.interval }}
      # The alerts and the dashboard go by these two labels.
      relabelings:
        - { targetLabel: job, replacement: belay }
        - targetLabel: service
          sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
{{- end }}
