{{- if .Values.networkPolicy.enabled }}
# Nothing reaches a pod of Belay's but what is named here. The way out is left open: where the
# database, the clusters, the mail server and webhooks are differs at every site.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "belay.metadata" (list . "belay-metrics") | nindent 2 }}
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: belay }
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: {{ quote .Values.networkPolicy.monitoringNamespace }} }
      ports: [{ port: 9464 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "belay.metadata" (list . "belay-gateway") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "belay.selector" (include "belay.front" .) | nindent 6 }}
  ingress:
    # From anywhere, since a cloud's load balancer is not a pod.
    - ports: [{ port: 4780 }]
{{- if eq .Values.shape "services" }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "belay.metadata" (list . "belay-operations") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "belay.selector" "operations" | nindent 6 }}
  ingress:
    - from:
        - podSelector:
            matchLabels: {{- include "belay.selector" "gateway" | nindent 14 }}
      ports: [{ port: 4781 }]
{{- end }}
{{- end }}
