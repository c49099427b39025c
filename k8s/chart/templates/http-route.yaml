{{- $route := .Values.httpRoute }}
{{- if $route.enabled }}
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  {{- include "belay.metadata" (list . "belay") | nindent 2 }}
  {{- with $route.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  parentRefs: {{- toYaml $route.parentRefs | nindent 4 }}
  hostnames: [{{ include "belay.host" . | quote }}]
  rules:
    - matches:
        - path: { type: PathPrefix, value: / }
      backendRefs:
        - { name: belay-gateway, port: 4780 }
      {{- with $route.timeout }}
      timeouts: { request: {{ . }} }
      {{- end }}
{{- end }}
