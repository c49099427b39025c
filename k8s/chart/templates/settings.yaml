{{- define "belay.settings" -}}
BELAY_HOST: 0.0.0.0
BELAY_METRICS_PORT: '9464'
BELAY_PUBLIC_URL: {{ include "belay.publicUrl" . | quote }}
{{- if or .Values.privateCa.existingSecret .Values.privateCa.existingConfigMap }}
NODE_EXTRA_CA_CERTS: /etc/belay/ca/ca.crt
{{- end }}
{{- if and (eq .Values.shape "trial") (not (hasKey .Values.settings "BELAY_LOG_LEVEL")) }}
# Without a level, `belay up` may log to a file, which `kubectl logs` would not show.
BELAY_LOG_LEVEL: info
{{- end }}
{{- range $name, $value := .Values.settings }}
{{- /* A values file's numbers are floats, which Go would print as 1e+06. */}}
{{ quote $name }}: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
{{- end }}
{{- end -}}

apiVersion: v1
kind: ConfigMap
metadata: {{- include "belay.metadata" (list . "belay") | nindent 2 }}
data: {{- include "belay.settings" . | nindent 2 }}
