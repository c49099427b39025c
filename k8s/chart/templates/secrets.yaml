{{- if not .Values.existingSecret }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "belay.metadata" (list . "belay-keys") | nindent 2 }}
  annotations:
    # The database outlives the release, and cannot be opened without its keys.
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
# Where `lookup` finds nothing, as under Argo CD, each rendering has new keys. The API server then
# refuses them, and the old ones are not lost.
immutable: true
data:
  {{- with (lookup "v1" "Secret" .Release.Namespace "belay-keys").data }}
  {{- toYaml . | nindent 2 }}
  {{- else }}
  BELAY_ENCRYPTION_KEY: {{ randAlphaNum 48 | b64enc }}
  BELAY_INTEGRATIONS_KEY: {{ randAlphaNum 48 | b64enc }}
  BELAY_SERVICE_TOKEN: {{ randAlphaNum 48 | b64enc }}
  BELAY_OWNER_PASSWORD: {{ randAlphaNum 24 | b64enc }}
  {{- end }}
{{- end }}

{{- if or .Values.database.url .Values.redis.url .Values.smtp.url }}
---
apiVersion: v1
kind: Secret
metadata: {{- include "belay.metadata" (list . "belay-urls") | nindent 2 }}
data:
  {{- with .Values.database.url }}
  DATABASE_URL: {{ b64enc . }}
  {{- end }}
  {{- with .Values.redis.url }}
  REDIS_URL: {{ b64enc . }}
  {{- end }}
  {{- with .Values.smtp.url }}
  SMTP_URL: {{ b64enc . }}
  {{- end }}
{{- end }}
