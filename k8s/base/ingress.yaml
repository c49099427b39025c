# Made from k8s/chart by scripts/generate-kustomize.js, which overwrites any change.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: belay
  labels:
    app.kubernetes.io/name: belay
spec:
  tls:
    - hosts: [belay.example.com]
      secretName: belay-ingress-tls
  rules:
    - host: belay.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: belay-gateway, port: { name: http } }
