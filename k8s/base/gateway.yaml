# Made from k8s/chart by scripts/generate-kustomize.js, which overwrites any change.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: belay-gateway
  labels:
    app.kubernetes.io/name: belay
spec:
  maxUnavailable: 1
  # Without PostgreSQL no pod is ready, and that must not block a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: belay
      app.kubernetes.io/component: gateway
---
apiVersion: v1
kind: Service
metadata:
  name: belay-gateway
  labels:
    app.kubernetes.io/name: belay
spec:
  selector:
    app.kubernetes.io/name: belay
    app.kubernetes.io/component: gateway
  ports:
    - { name: http, port: 4780, targetPort: http }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: belay-gateway
  labels:
    app.kubernetes.io/name: belay
    app.kubernetes.io/component: gateway
spec:
  # No replicas: the autoscaler owns them, and an apply would undo its work.
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels:
      app.kubernetes.io/name: belay
      app.kubernetes.io/component: gateway
  template:
    metadata:
      labels:
        app.kubernetes.io/name: belay
        app.kubernetes.io/component: gateway
    spec:
      automountServiceAccountToken: false
      # Or a Service named `belay` would set BELAY_PORT to tcp://….
      enableServiceLinks: false
      # The pause before stopping, and the 45 seconds that a service may take to finish its work.
      terminationGracePeriodSeconds: 60
      securityContext:
        fsGroup: 1000
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: belay
              app.kubernetes.io/component: gateway
      # A Job would be immutable, and nothing would wait for it. Migrations take a lock, so every
      # pod may try.
      initContainers:
        - name: migrate
          args: [admin, migrate]
          image: belay
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          envFrom:
            - configMapRef: { name: belay }
          env:
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef: { name: belay, key: DATABASE_URL }
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 100m
              memory: 256Mi
          volumeMounts:
            - { name: ca, mountPath: /etc/belay/ca, readOnly: true }
      containers:
        - name: belay
          args: [serve, gateway]
          image: belay
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          envFrom:
            - configMapRef: { name: belay }
          env:
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef: { name: belay, key: DATABASE_URL }
            - name: REDIS_URL
              valueFrom:
                secretKeyRef: { name: belay, key: REDIS_URL }
            - { name: BELAY_OPERATIONS_ADDRESS, value: 'belay-operations:4781' }
            - name: BELAY_SERVICE_TOKEN
              valueFrom:
                secretKeyRef: { name: belay, key: BELAY_SERVICE_TOKEN }
            - name: BELAY_INTEGRATIONS_KEY
              valueFrom:
                secretKeyRef: { name: belay, key: BELAY_INTEGRATIONS_KEY }
            - name: BELAY_OWNER_EMAIL
              valueFrom:
                secretKeyRef: { name: belay, key: BELAY_OWNER_EMAIL, optional: true }
            - name: BELAY_OWNER_PASSWORD
              valueFrom:
                secretKeyRef: { name: belay, key: BELAY_OWNER_PASSWORD, optional: true }
            - name: BELAY_OIDC_CLIENT_SECRET
              valueFrom:
                secretKeyRef: { name: belay, key: BELAY_OIDC_CLIENT_SECRET, optional: true }
          ports:
            - { name: metrics, containerPort: 9464 }
            - { name: http, containerPort: 4780 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          # Only readiness asks the database: a restart would not bring it back.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          lifecycle:
            # New connections keep coming until every proxy has heard that the pod is going.
            preStop: { sleep: { seconds: 5 } }
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 256Mi
          volumeMounts:
            - { name: ca, mountPath: /etc/belay/ca, readOnly: true }
      volumes:
        # A private authority's certificate, such as the database's.
        - name: ca
          secret:
            secretName: belay-ca
            optional: true
            items: [{ key: ca.crt, path: ca.crt }]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: belay-gateway
  labels:
    app.kubernetes.io/name: belay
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
