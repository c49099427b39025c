{{- $tls := ne .Values.mutualTls "none" }}
{{- $autoscaling := .Values.gateway.autoscaling }}
{{- if eq .Values.shape "services" }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "belay.deploymentMetadata" (list . "gateway") | nindent 2 }}
spec:
  {{- if $autoscaling.enabled }}
  # No replicas: the autoscaler owns them, and an apply would undo its work.
  {{- else }}
  replicas: {{ .Values.gateway.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: {{- include "belay.selector" "gateway" | nindent 6 }}
  template:
    metadata: {{- include "belay.podMetadata" (list . "gateway") | nindent 6 }}
    spec:
      automountServiceAccountToken: false
      {{- include "belay.serviceSpec" (list . "gateway") | nindent 6 }}
      containers:
        - name: belay
          args: [serve, gateway]
          {{- include "belay.container" . | nindent 10 }}
          env:
            {{- include "belay.env.servers" . | nindent 12 }}
            - { name: BELAY_OPERATIONS_ADDRESS, value: 'belay-operations:4781' }
            {{- include "belay.env.key" (list . "BELAY_SERVICE_TOKEN") | nindent 12 }}
            {{- include "belay.env.key" (list . "BELAY_INTEGRATIONS_KEY") | nindent 12 }}
            {{- include "belay.env.signIn" . | nindent 12 }}
            {{- if $tls }}
            - { name: BELAY_SERVICE_TLS_DIR, value: /etc/belay/tls }
            {{- end }}
          ports:
            - { name: metrics, containerPort: 9464 }
            - { name: http, containerPort: 4780 }
          {{- include "belay.probes" . | nindent 10 }}
          resources: {{- toYaml .Values.gateway.resources | nindent 12 }}
          volumeMounts:
            {{- include "belay.mount" "ca" | nindent 12 }}
            {{- if $tls }}
            {{- include "belay.mount" "tls" | nindent 12 }}
            {{- end }}
      volumes:
        {{- include "belay.volume.ca" . | nindent 8 }}
        {{- if $tls }}
        {{- include "belay.volume.tls" (list . "gateway") | nindent 8 }}
        {{- end }}
---
{{ include "belay.disruptionBudget" (list . "gateway") }}
{{- if $autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "belay.metadata" (list . "belay-gateway") | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: belay-gateway }
  minReplicas: {{ $autoscaling.minReplicas }}
  # Every pod may hold eleven connections to PostgreSQL, which by default allows a hundred.
  maxReplicas: {{ $autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: AverageValue, averageValue: 500m }
{{- end }}
{{- end }}
---
apiVersion: v1
kind: Service
metadata: {{- include "belay.metadata" (list . "belay-gateway") | nindent 2 }}
spec:
  selector: {{- include "belay.selector" (include "belay.front" .) | nindent 4 }}
  ports:
    - { name: http, port: 4780, targetPort: http }
