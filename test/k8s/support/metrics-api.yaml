# Registers the metrics API, which the stand-in kubelet serves.
apiVersion: v1
kind: Service
metadata: { name: metrics, namespace: kube-system }
spec: { type: ExternalName, externalName: 127.0.0.1 }
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v1beta1.metrics.k8s.io }
spec:
  group: metrics.k8s.io
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: { name: metrics, namespace: kube-system, port: 10250 }
