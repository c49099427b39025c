{{/* Takes the root, a name, a namespace and the rules. With no namespace it is for the whole cluster. */}}
{{- define "belay.grant" }}
{{- $root := first . }}
{{- $name := include "belay.outsideName" (list $root (index . 1)) }}
{{- $namespace := index . 2 }}
{{- $kind := empty $namespace | ternary "ClusterRole" "Role" }}
{{- $metadata := dict "name" $name "labels" (include "belay.labels" $root | fromYaml) }}
{{- if $namespace }}
{{- $_ := set $metadata "namespace" $namespace }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata: {{- toYaml $metadata | nindent 2 }}
{{ last . | trim }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {{- toYaml $metadata | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ $name }}
subjects:
  - kind: ServiceAccount
    name: belay-operations
    namespace: {{ quote $root.Release.Namespace }}
{{- end }}

{{/* Made from the rules to operate, so that no rule added there can bring a writing verb here. */}}
{{- define "belay.rulesToRead" -}}
# The reading verbs of the Role to operate, which says what each rule is for.
rules:
  {{- range (.Files.Get "rules/operate.yaml" | fromYaml).rules }}
  {{- $verbs := list }}
  {{- range .verbs }}
  {{- if has . (list "get" "list" "watch") }}
  {{- $verbs = append $verbs . }}
  {{- end }}
  {{- end }}
  {{- if $verbs }}
  - apiGroups: {{ toJson .apiGroups }}
    resources: {{ toJson .resources }}
    verbs: {{ toJson $verbs }}
  {{- end }}
  {{- end }}
{{- end }}

{{- range .Values.namespaces }}
{{- if eq .access "operate" }}
{{- include "belay.grant" (list $ "belay-operations" .name ($.Files.Get "rules/operate.yaml")) }}
{{- else }}
{{- include "belay.grant" (list $ "belay-operations" .name (include "belay.rulesToRead" $)) }}
{{- end }}
{{- if .previews }}
{{- include "belay.grant" (list $ "belay-previews" .name ($.Files.Get "rules/previews.yaml")) }}
{{- end }}
{{- end }}

{{- if .Values.readNodes }}
{{- include "belay.grant" (list $ "belay-node-reader" "" (.Files.Get "rules/nodes.yaml")) }}
{{- end }}

{{- range .Values.pauseSyncsIn }}
{{- include "belay.grant" (list $ "belay-sync-pauser" . ($.Files.Get "rules/pause-syncs.yaml")) }}
{{- end }}
