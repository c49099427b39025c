{{- if eq .Values.shape "services" }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "belay.deploymentMetadata" (list . "notifier") | nindent 2 }}
spec:
  replicas: {{ .Values.notifier.replicas }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: {{- include "belay.selector" "notifier" | nindent 6 }}
  template:
    metadata: {{- include "belay.podMetadata" (list . "notifier") | nindent 6 }}
    spec:
      automountServiceAccountToken: false
      {{- include "belay.serviceSpec" (list . "notifier") | nindent 6 }}
      containers:
        - name: belay
          args: [serve, notifier]
          {{- include "belay.container" . | nindent 10 }}
          env:
            {{- include "belay.env.servers" . | nindent 12 }}
            {{- include "belay.env.key" (list . "BELAY_INTEGRATIONS_KEY") | nindent 12 }}
            {{- include "belay.env.url" (list . "SMTP_URL" .Values.smtp) | nindent 12 }}
          ports:
            - { name: metrics, containerPort: 9464 }
            - { name: http, containerPort: 4783 }
          {{- include "belay.probes" . | nindent 10 }}
          resources: {{- toYaml .Values.notifier.resources | nindent 12 }}
          volumeMounts: {{- include "belay.mount" "ca" | nindent 12 }}
      volumes: {{- include "belay.volume.ca" . | nindent 8 }}
---
{{ include "belay.disruptionBudget" (list . "notifier") }}
{{- end }}
