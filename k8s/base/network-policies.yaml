# Made from k8s/chart by scripts/generate-kustomize.js, which overwrites any change.
# Nothing reaches a pod of Belay's but what is named here. The way out is left open: where the
# database, the clusters, the mail server and webhooks are differs at every site.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: belay-metrics
  labels:
    app.kubernetes.io/name: belay
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: belay }
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: monitoring }
      ports: [{ port: 9464 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: belay-gateway
  labels:
    app.kubernetes.io/name: belay
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: belay
      app.kubernetes.io/component: gateway
  ingress:
    # From anywhere, since a cloud's load balancer is not a pod.
    - ports: [{ port: 4780 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: belay-operations
  labels:
    app.kubernetes.io/name: belay
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: belay
      app.kubernetes.io/component: operations
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: belay
              app.kubernetes.io/component: gateway
      ports: [{ port: 4781 }]
