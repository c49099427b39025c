{{- $tls := ne .Values.mutualTls "none" }}
{{- $kubeconfig := .Values.kubeconfig.existingSecret }}
{{- if eq .Values.shape "services" }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "belay.deploymentMetadata" (list . "operations") | nindent 2 }}
spec:
  replicas: {{ .Values.operations.replicas }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: {{- include "belay.selector" "operations" | nindent 6 }}
  template:
    metadata: {{- include "belay.podMetadata" (list . "operations") | nindent 6 }}
    spec:
      serviceAccountName: belay-operations
      {{- include "belay.serviceSpec" (list . "operations") | nindent 6 }}
      containers:
        - name: belay
          args: [serve, operations]
          {{- include "belay.container" . | nindent 10 }}
          env:
            {{- include "belay.env.servers" . | nindent 12 }}
            - { name: BELAY_OPERATIONS_ADDRESS, value: '0.0.0.0:4781' }
            {{- include "belay.env.key" (list . "BELAY_SERVICE_TOKEN") | nindent 12 }}
            {{- include "belay.env.key" (list . "BELAY_ENCRYPTION_KEY") | nindent 12 }}
            {{- if $tls }}
            - { name: BELAY_SERVICE_TLS_DIR, value: /etc/belay/tls }
            {{- end }}
            {{- if $kubeconfig }}
            - { name: KUBECONFIG, value: /etc/belay/kubeconfig/config }
            {{- end }}
          ports:
            - { name: metrics, containerPort: 9464 }
            - { name: http, containerPort: 4782 }
            - { name: commands, containerPort: 4781 }
          {{- include "belay.probes" . | nindent 10 }}
          resources: {{- toYaml .Values.operations.resources | nindent 12 }}
          volumeMounts:
            {{- include "belay.mount" "ca" | nindent 12 }}
            {{- if $tls }}
            {{- include "belay.mount" "tls" | nindent 12 }}
            {{- end }}
            {{- if $kubeconfig }}
            {{- include "belay.mount" "kubeconfig" | nindent 12 }}
            {{- end }}
      volumes:
        {{- include "belay.volume.ca" . | nindent 8 }}
        {{- if $tls }}
        {{- include "belay.volume.tls" (list . "operations") | nindent 8 }}
        {{- end }}
        {{- if $kubeconfig }}
        {{- include "belay.volume.kubeconfig" . | nindent 8 }}
        {{- end }}
---
{{ include "belay.disruptionBudget" (list . "operations") }}
---
apiVersion: v1
kind: Service
metadata: {{- include "belay.metadata" (list . "belay-operations") | nindent 2 }}
spec:
  selector: {{- include "belay.selector" "operations" | nindent 4 }}
  ports:
    - { name: commands, port: 4781, targetPort: commands }
{{- end }}
---
# It may do nothing until a namespace binds a Role to it.
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "belay.metadata" (list . "belay-operations") | nindent 2 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
