{{- $kubeconfig := .Values.kubeconfig.existingSecret }}
{{- if eq .Values.shape "trial" }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "belay.deploymentMetadata" (list . "trial") | nindent 2 }}
spec:
  # Only one process can open the embedded database.
  replicas: 1
  strategy: { type: Recreate }
  selector:
    matchLabels: {{- include "belay.selector" "trial" | nindent 6 }}
  template:
    metadata: {{- include "belay.podMetadata" (list . "trial") | nindent 6 }}
    spec:
      serviceAccountName: belay-operations
      {{- include "belay.podSpec" . | nindent 6 }}
      containers:
        - name: belay
          args: [up]
          {{- include "belay.container" . | nindent 10 }}
          env:
            - { name: BELAY_DATA_DIR, value: /data }
            # An app that ran as a process in this pod could read Belay's keys and its token.
            - { name: BELAY_PROCESS_RUNTIME, value: 'false' }
            {{- include "belay.env.key" (list . "BELAY_ENCRYPTION_KEY") | nindent 12 }}
            {{- include "belay.env.key" (list . "BELAY_INTEGRATIONS_KEY") | nindent 12 }}
            {{- include "belay.env.signIn" . | nindent 12 }}
            {{- include "belay.env.url" (list . "SMTP_URL" .Values.smtp) | nindent 12 }}
            {{- if $kubeconfig }}
            - { name: KUBECONFIG, value: /etc/belay/kubeconfig/config }
            {{- end }}
          ports:
            - { name: metrics, containerPort: 9464 }
            - { name: http, containerPort: 4780 }
          {{- include "belay.probes" . | nindent 10 }}
          resources: {{- toYaml .Values.trial.resources | nindent 12 }}
          volumeMounts:
            - { name: data, mountPath: /data }
            {{- include "belay.mount" "ca" | nindent 12 }}
            {{- if $kubeconfig }}
            {{- include "belay.mount" "kubeconfig" | nindent 12 }}
            {{- end }}
      volumes:
        - name: data
          persistentVolumeClaim: { claimName: belay-data }
        {{- include "belay.volume.ca" . | nindent 8 }}
        {{- if $kubeconfig }}
        {{- include "belay.volume.kubeconfig" . | nindent 8 }}
        {{- end }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "belay.metadata" (list . "belay-data") | nindent 2 }}
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  accessModes: [ReadWriteOnce]
  {{- with .Values.trial.storageClassName }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests: { storage: {{ quote .Values.trial.storage }} }
{{- end }}
