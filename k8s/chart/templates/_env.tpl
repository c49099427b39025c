{{/* Entries of a container's `env`. Each service gets only the secrets that it needs. */}}

{{/* Takes the variable, the Secret, the key, and whether the key may be missing. */}}
{{- define "belay.env.secret" -}}
- name: {{ index . 0 }}
  valueFrom:
    secretKeyRef: { name: {{ index . 1 | quote }}, key: {{ index . 2 | quote }}{{ if index . 3 }}, optional: true{{ end }} }
{{- end }}

{{/* Takes the root and the name of a key or of the service token. */}}
{{- define "belay.env.key" -}}
{{ include "belay.env.secret" (list (last .) (include "belay.keysSecret" (first .)) (last .) false) }}
{{- end }}

{{/* Takes the root, the variable and its section of the values. */}}
{{- define "belay.env.url" -}}
{{- $name := index . 1 }}
{{- $given := index . 2 }}
{{- $fallback := (first .).Values.existingSecret }}
{{- if $given.url }}
{{- include "belay.env.secret" (list $name "belay-urls" $name false) }}
{{- else if $given.existingSecret }}
{{- include "belay.env.secret" (list $name $given.existingSecret $given.key false) }}
{{- else if $fallback }}
{{- include "belay.env.secret" (list $name $fallback $given.key (eq $name "SMTP_URL")) }}
{{- end }}
{{- end }}

{{- define "belay.env.servers" -}}
{{ include "belay.env.url" (list . "DATABASE_URL" .Values.database) }}
{{ include "belay.env.url" (list . "REDIS_URL" .Values.redis) }}
{{- end }}

{{- define "belay.env.signIn" -}}
{{- $keys := include "belay.keysSecret" . }}
{{- $oidc := .Values.oidc }}
{{- if .Values.ownerEmail -}}
- name: BELAY_OWNER_EMAIL
  value: {{ quote .Values.ownerEmail }}
{{- else }}
{{- include "belay.env.secret" (list "BELAY_OWNER_EMAIL" $keys "BELAY_OWNER_EMAIL" true) }}
{{- end }}
{{ include "belay.env.secret" (list "BELAY_OWNER_PASSWORD" $keys "BELAY_OWNER_PASSWORD" true) }}
{{- if $oidc.issuer }}
- name: BELAY_OIDC_ISSUER
  value: {{ quote $oidc.issuer }}
- name: BELAY_OIDC_CLIENT_ID
  value: {{ quote $oidc.clientId }}
{{- end }}
{{- with $oidc.existingSecret | default .Values.existingSecret }}
{{ include "belay.env.secret" (list "BELAY_OIDC_CLIENT_SECRET" . $oidc.key (not $oidc.issuer)) }}
{{- end }}
{{- end }}
