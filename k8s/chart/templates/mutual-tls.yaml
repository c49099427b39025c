{{/* Operations accepts any client certificate of its authority, so that authority signs nothing else. */}}
{{- if and (eq .Values.shape "services") (eq .Values.mutualTls "generated") }}
apiVersion: v1
kind: Secret
metadata: {{- include "belay.metadata" (list . "belay-mutual-tls") | nindent 2 }}
# A new authority would cut off each pod that restarts from those that have not.
immutable: true
data:
  {{- with (lookup "v1" "Secret" .Release.Namespace "belay-mutual-tls").data }}
  {{- toYaml . | nindent 2 }}
  {{- else }}
  {{- $authority := genCA "Belay services" 3650 }}
  ca.crt: {{ b64enc $authority.Cert }}
  {{- range $component := list "gateway" "operations" }}
  {{- $name := print "belay-" $component }}
  {{- $signed := genSignedCert $name nil (list $name) 3650 $authority }}
  {{ $component }}.crt: {{ b64enc $signed.Cert }}
  {{ $component }}.key: {{ b64enc $signed.Key }}
  {{- end }}
  {{- end }}
{{- end }}

{{- if and (eq .Values.shape "services") (eq .Values.mutualTls "cert-manager") }}
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {{- include "belay.metadata" (list . "belay-self-signed") | nindent 2 }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {{- include "belay.metadata" (list . "belay-authority") | nindent 2 }}
spec:
  isCA: true
  commonName: Belay services
  secretName: belay-authority
  duration: 87600h
  # With the same key, what it signed before a renewal stays valid.
  privateKey: { algorithm: ECDSA, rotationPolicy: Never }
  issuerRef: { kind: Issuer, name: belay-self-signed }
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {{- include "belay.metadata" (list . "belay-authority") | nindent 2 }}
spec:
  ca: { secretName: belay-authority }
{{- range $name, $usage := dict "belay-gateway" "client auth" "belay-operations" "server auth" }}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {{- include "belay.metadata" (list $ $name) | nindent 2 }}
spec:
  commonName: {{ $name }}
  dnsNames: [{{ $name }}]
  usages: [digital signature, {{ $usage }}]
  secretName: {{ $name }}-tls
  # A service reads its certificate only when it starts. This leaves it a year from any start.
  duration: 17520h
  renewBefore: 8760h
  privateKey: { algorithm: ECDSA, rotationPolicy: Always }
  issuerRef: { kind: Issuer, name: belay-authority }
{{- end }}
{{- end }}
