{{/* Takes a volume's name. */}}
{{- define "belay.mount" -}}
- { name: {{ . }}, mountPath: /etc/belay/{{ . }}, readOnly: true }
{{- end }}

{{- define "belay.volume.ca" -}}
{{- $ca := .Values.privateCa -}}
# A private authority's certificate, such as the database's.
- name: ca
  {{- if $ca.existingConfigMap }}
  configMap:
    name: {{ quote $ca.existingConfigMap }}
  {{- else if $ca.existingSecret }}
  secret:
    secretName: {{ quote $ca.existingSecret }}
  {{- else }}
  secret:
    secretName: belay-ca
    optional: true
  {{- end }}
    items: [{ key: {{ quote $ca.key }}, path: ca.crt }]
{{- end }}

{{/* Takes the root and the component. */}}
{{- define "belay.volume.tls" -}}
- name: tls
  secret:
    defaultMode: 0440
    {{- if eq (first .).Values.mutualTls "generated" }}
    secretName: belay-mutual-tls
    items:
      - { key: ca.crt, path: ca.crt }
      - { key: {{ last . }}.crt, path: tls.crt }
      - { key: {{ last . }}.key, path: tls.key }
    {{- else }}
    secretName: belay-{{ last . }}-tls
    {{- end }}
{{- end }}

{{- define "belay.volume.kubeconfig" -}}
- name: kubeconfig
  secret:
    defaultMode: 0440
    secretName: {{ quote .Values.kubeconfig.existingSecret }}
    items: [{ key: {{ quote .Values.kubeconfig.key }}, path: config }]
{{- end }}
