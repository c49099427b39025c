# docs/reference/chart.md explains these, with examples.

# services: a gateway, operations and a notifier, on your PostgreSQL and Redis.
# trial:    one pod on the embedded database, with a volume.
shape: services

image:
  repository: belay
  # By default the chart's version.
  tag: ''
  # sha256:…, which then decides.
  digest: ''
  pullPolicy: IfNotPresent
  # The names of Secrets.
  pullSecrets: []

# Where people and agents reach Belay, such as https://belay.example.com. It is also the host of the
# Ingress or HTTPRoute. By default it is http://127.0.0.1:4780, for `kubectl port-forward`.
publicUrl: ''

# The first owner's address, read only while there is no owner. By default BELAY_OWNER_EMAIL in
# `existingSecret`, else owner@belay.test.
ownerEmail: ''

# The namespaces whose workloads Belay may reach. It can reach no others.
#   - name: shop
#     access: operate # or read, which allows diagnosis and no change
#     previews: true # lets Belay make previews there
namespaces: []

# Lets a diagnosis name the taint that keeps a pod off a node. It is a ClusterRole that lists Nodes.
readNodes: false

# The namespaces in which Belay may pause the syncs of Argo CD or Flux, such as [argocd].
pauseSyncsIn: []

# Any other setting that is not a secret, for every service: see docs/reference/settings.md.
#   BELAY_TRUSTED_PROXIES: 10.0.0.0/8
settings: {}

# A Secret of yours with BELAY_ENCRYPTION_KEY, BELAY_INTEGRATIONS_KEY and BELAY_SERVICE_TOKEN. Without
# it the chart generates those, which does not work under Argo CD. It may also hold
# BELAY_OWNER_PASSWORD, and whichever of the next four secrets you do not give in their own place.
existingSecret: ''

# For each of these three, give the URL, or the Secret and the key that hold it.
database:
  url: ''
  existingSecret: ''
  key: DATABASE_URL
redis:
  url: ''
  existingSecret: ''
  key: REDIS_URL
# Without a server, mail is kept for the console to show.
smtp:
  url: ''
  existingSecret: ''
  key: SMTP_URL

# Single sign-on. Its other settings, such as BELAY_OIDC_ADMIN_GROUPS, go in `settings`.
oidc:
  issuer: ''
  clientId: ''
  # The Secret and the key that hold the client secret.
  existingSecret: ''
  key: BELAY_OIDC_CLIENT_SECRET

# Authorities to trust beside the public ones, as PEM in a Secret or a ConfigMap: those of
# PostgreSQL, Redis, the mail server and the OpenID provider.
privateCa:
  existingSecret: ''
  existingConfigMap: ''
  key: ca.crt

# A kubeconfig in a Secret, for clusters other than the one that Belay is in.
kubeconfig:
  existingSecret: ''
  key: kubeconfig

# Where the certificates between the gateway and operations come from.
# generated:    the chart makes them. This does not work under Argo CD.
# cert-manager: cert-manager makes them, from an authority of their own.
# existing:     you make the Secrets belay-gateway-tls and belay-operations-tls.
# none:         no TLS, for a service mesh that encrypts the traffic.
mutualTls: generated

ingress:
  enabled: false
  # By default the cluster's default class.
  className: ''
  annotations: {}
  # The certificate for an https `publicUrl`. Leave it empty if a load balancer holds that.
  tlsSecret: belay-ingress-tls
  # Has cert-manager fill that Secret: { kind: ClusterIssuer, name: letsencrypt }
  issuerRef: {}

httpRoute:
  enabled: false
  # The Gateways to attach to: [{ name: public, namespace: gateways }]
  parentRefs: []
  annotations: {}
  # A call may wait for a job, and a model for minutes. Leave it empty for the Gateway's own timeout.
  timeout: 10m

serviceMonitor:
  enabled: false
  # What your Prometheus selects ServiceMonitors by.
  labels: {}
  interval: 30s

networkPolicy:
  enabled: true
  # The one namespace that may read the metrics.
  monitoringNamespace: monitoring

gateway:
  # Only without the autoscaler.
  replicas: 2
  autoscaling:
    enabled: true
    minReplicas: 2
    maxReplicas: 4
  resources:
    requests: { cpu: 250m, memory: 256Mi }
    limits: { memory: 512Mi }

operations:
  replicas: 2
  resources:
    requests: { cpu: 250m, memory: 384Mi }
    limits: { memory: 1Gi }

notifier:
  replicas: 2
  resources:
    requests: { cpu: 50m, memory: 256Mi }
    limits: { memory: 512Mi }

# The init container of each service.
migrate:
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 512Mi }

trial:
  # The first start makes the database, which takes about a gigabyte.
  resources:
    requests: { cpu: 250m, memory: 768Mi }
    limits: { memory: 2Gi }
  storage: 2Gi
  # By default the cluster's default class.
  storageClassName: ''

serviceAccount:
  annotations: {}

# The rest apply to every Deployment and pod of Belay's.
deploymentAnnotations: {}
podAnnotations: {}
podLabels: {}
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
  seccompProfile: { type: RuntimeDefault }
priorityClassName: ''
nodeSelector: {}
tolerations: []
affinity: {}
