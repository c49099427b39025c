{{/*
Objects have the same names and selectors as in the Kustomize files, whatever the release is called.
So the docs' commands fit both, and a namespace holds one Belay.
*/}}

{{/* Takes the component. */}}
{{- define "belay.selector" -}}
app.kubernetes.io/name: belay
app.kubernetes.io/component: {{ . }}
{{- end }}

{{/* Takes the root and the name, and optionally the component. */}}
{{- define "belay.metadata" -}}
{{- $root := first . -}}
name: {{ index . 1 }}
namespace: {{ quote $root.Release.Namespace }}
labels:
  {{- include "belay.labels" $root | nindent 2 }}
  {{- range slice . 2 }}
  app.kubernetes.io/component: {{ . }}
  {{- end }}
{{- end }}

{{- define "belay.labels" -}}
app.kubernetes.io/name: belay
app.kubernetes.io/instance: {{ quote .Release.Name }}
app.kubernetes.io/version: {{ quote .Chart.AppVersion }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/*
Takes the root and the name of an object outside Belay's namespace. Another Belay in the cluster
needs one too, so the name says whose it is.
*/}}
{{- define "belay.outsideName" -}}
{{- $namespace := (first .).Release.Namespace -}}
{{ last . }}{{ if ne $namespace "belay" }}-{{ $namespace }}{{ end }}
{{- end }}

{{/* The component whose pods answer people and agents. */}}
{{- define "belay.front" -}}
{{ eq .Values.shape "trial" | ternary "trial" "gateway" }}
{{- end }}

{{- define "belay.publicUrl" -}}
{{ .Values.publicUrl | default "http://127.0.0.1:4780" | trimSuffix "/" }}
{{- end }}

{{- define "belay.host" -}}
{{ (urlParse .Values.publicUrl).hostname }}
{{- end }}

{{- define "belay.image" -}}
{{- $image := .Values.image -}}
{{ $image.repository }}:{{ $image.tag | default .Chart.AppVersion }}{{ with $image.digest }}@{{ . }}{{ end }}
{{- end }}

{{- define "belay.keysSecret" -}}
{{ .Values.existingSecret | default "belay-keys" }}
{{- end }}
