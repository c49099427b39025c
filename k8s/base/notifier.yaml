# Made from k8s/chart by scripts/generate-kustomize.js, which overwrites any change.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: belay-notifier
  labels:
    app.kubernetes.io/name: belay
spec:
  maxUnavailable: 1
  # Without PostgreSQL no pod is ready, and that must not block a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: belay
      app.kubernetes.io/component: notifier
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: belay-notifier
  labels:
    app.kubernetes.io/name: belay
    app.kubernetes.io/component: notifier
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels:
      app.kubernetes.io/name: belay
      app.kubernetes.io/component: notifier
  template:
    metadata:
      labels:
        app.kubernetes.io/name: belay
        app.kubernetes.io/component: notifier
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
              app.kubernetes.io/component: notifier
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
          args: [serve, notifier]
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
            - name: BELAY_INTEGRATIONS_KEY
              valueFrom:
                secretKeyRef: { name: belay, key: BELAY_INTEGRATIONS_KEY }
            - name: SMTP_URL
              valueFrom:
                secretKeyRef: { name: belay, key: SMTP_URL, optional: true }
          ports:
            - { name: metrics, containerPort: 9464 }
            - { name: http, containerPort: 4783 }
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
              cpu: 50m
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
