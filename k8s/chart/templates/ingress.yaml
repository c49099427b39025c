{{- $ingress := .Values.ingress }}
{{- if $ingress.enabled }}
{{- $host := include "belay.host" . | quote }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "belay.metadata" (list . "belay") | nindent 2 }}
  {{- with $ingress.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if and $ingress.tlsSecret (hasPrefix "https:" .Values.publicUrl) }}
  tls:
    - hosts: [{{ $host }}]
      secretName: {{ quote $ingress.tlsSecret }}
  {{- end }}
  rules:
    - host: {{ $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: belay-gateway, port: { name: http } }
{{- with $ingress.issuerRef }}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {{- include "belay.metadata" (list $ "belay-ingress") | nindent 2 }}
spec:
  dnsNames: [{{ $host }}]
  secretName: {{ quote $ingress.tlsSecret }}
  issuerRef: {{- toYaml . | nindent 4 }}
{{- end }}
{{- end }}
