# Made from k8s/chart by scripts/generate-kustomize.js, which overwrites any change.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: belay-operations
  labels:
    app.kubernetes.io/name: belay
spec:
  maxUnavailable: 1
  # Without PostgreSQL no pod is ready, and that must not block a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: belay
      app.kubernetes.io/component: operations
---
# It may do nothing until a namespace binds a Role to it.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: belay-operations
  labels:
    app.kubernetes.io/name: belay
---
apiVersion: v1
kind: Service
metadata:
  name: belay-operations
  labels:
    app.kubernetes.io/name: belay
spec:
  selector:
    app.kubernetes.io/name: belay
    app.kubernetes.io/component: operations
  ports:
    - { name: commands, port: 4781, targetPort: commands }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: belay-operations
  labels:
    app.kubernetes.io/name: belay
    app.kubernetes.io/component: operations
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels:
      app.kubernetes.io/name: belay
      app.kubernetes.io/component: operations
  template:
    metadata:
      labels:
        app.kubernetes.io/name: belay
        app.kubernetes.io/component: operations
    spec:
      serviceAccountName: belay-operations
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
              app.kubernetes.io/component: operations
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
          args: [serve, operations]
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
            - { name: BELAY_OPERATIONS_ADDRESS, value: '0.0.0.0:4781' }
            - name: BELAY_SERVICE_TOKEN
              valueFrom:
                secretKeyRef: { name: belay, key: BELAY_SERVICE_TOKEN }
            - name: BELAY_ENCRYPTION_KEY
              valueFrom:
                secretKeyRef: { name: belay, key: BELAY_ENCRYPTION_KEY }
          ports:
            - { name: metrics, containerPort: 9464 }
            - { name: http, containerPort: 4782 }
            - { name: commands, containerPort: 4781 }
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
              memory: 1Gi
            requests:
              cpu: 250m
              memory: 384Mi
          volumeMounts:
            - { name: ca, mountPath: /etc/belay/ca, readOnly: true }
      volumes:
        # A private authority's certificate, such as the database's.
        - name: ca
          secret:
            secretName: belay-ca
            optional: true
            items: [{ key: ca.crt, path: ca.crt }]
