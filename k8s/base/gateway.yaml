apiVersion: apps/v1
kind: Deployment
metadata:
  name: belay-gateway
  labels: &labels
    app.kubernetes.io/name: belay
    app.kubernetes.io/component: gateway
spec:
  # No replicas: the autoscaler owns them, and an apply would undo its work.
  selector: { matchLabels: *labels }
  template:
    metadata: { labels: *labels }
    spec:
      automountServiceAccountToken: false
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: { matchLabels: *labels }
      containers:
        - name: belay
          args: [serve, gateway]
          env:
            - name: BELAY_OPERATIONS_ADDRESS
              value: belay-operations:4781
            - name: BELAY_SERVICE_TOKEN
              valueFrom: { secretKeyRef: { name: belay, key: BELAY_SERVICE_TOKEN } }
            - name: BELAY_INTEGRATIONS_KEY
              valueFrom: { secretKeyRef: { name: belay, key: BELAY_INTEGRATIONS_KEY } }
            - name: BELAY_OWNER_EMAIL
              valueFrom: { secretKeyRef: { name: belay, key: BELAY_OWNER_EMAIL, optional: true } }
            - name: BELAY_OWNER_PASSWORD
              valueFrom:
                { secretKeyRef: { name: belay, key: BELAY_OWNER_PASSWORD, optional: true } }
          ports:
            - { name: http, containerPort: 4780 }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 512Mi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: belay-gateway
spec:
  maxUnavailable: 1
  # Without PostgreSQL no pod is ready, and that must not block a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: belay, app.kubernetes.io/component: gateway }
---
apiVersion: v1
kind: Service
metadata:
  name: belay-gateway
spec:
  selector: { app.kubernetes.io/name: belay, app.kubernetes.io/component: gateway }
  ports:
    - { name: http, port: 4780, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: belay-gateway
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: belay-gateway }
  minReplicas: 2
  # Every pod may hold eleven connections to PostgreSQL, which by default allows a hundred.
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: AverageValue, averageValue: 500m }
