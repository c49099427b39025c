{{/* What Belay's Deployments have in common. Those with a list take the root and the component. */}}

{{- define "belay.deploymentMetadata" -}}
{{ include "belay.metadata" (list (first .) (print "belay-" (last .)) (last .)) }}
{{- with (first .).Values.deploymentAnnotations }}
annotations: {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}

{{- define "belay.podMetadata" -}}
{{- $root := first . }}
{{- $values := $root.Values -}}
labels:
  {{- include "belay.selector" (last .) | nindent 2 }}
  {{- with $values.podLabels }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
annotations:
  # Services read their settings only when they start, so a change must replace the pods.
  checksum/settings: {{ list (include "belay.settings" $root) $values.database.url $values.redis.url $values.smtp.url | toJson | sha256sum | quote }}
  {{- with $values.podAnnotations }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{- define "belay.podSpec" -}}
# Or a Service named `belay` would set BELAY_PORT to tcp://….
enableServiceLinks: false
# The pause before stopping, and the 45 seconds that a service may take to finish its work.
terminationGracePeriodSeconds: 60
securityContext: {{- toYaml .Values.podSecurityContext | nindent 2 }}
{{- with .Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- range $field := list "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
{{- with get $.Values $field }}
{{ dict $field . | toYaml }}
{{- end }}
{{- end }}
{{- end }}

{{/* What a pod of the three services has beside that. */}}
{{- define "belay.serviceSpec" -}}
{{- $root := first . -}}
{{ include "belay.podSpec" $root }}
topologySpreadConstraints:
  - topologyKey: kubernetes.io/hostname
    maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "belay.selector" (last .) | nindent 8 }}
# A Job would be immutable, and nothing would wait for it. Migrations take a lock, so every
# pod may try.
initContainers:
  - name: migrate
    args: [admin, migrate]
    {{- include "belay.container" $root | nindent 4 }}
    env: {{- include "belay.env.url" (list $root "DATABASE_URL" $root.Values.database) | nindent 6 }}
    resources: {{- toYaml $root.Values.migrate.resources | nindent 6 }}
    volumeMounts: {{- include "belay.mount" "ca" | nindent 6 }}
{{- end }}

{{- define "belay.container" -}}
image: {{ include "belay.image" . | quote }}
{{- with .Values.image.pullPolicy }}
imagePullPolicy: {{ . }}
{{- end }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
envFrom:
  - configMapRef: { name: belay }
{{- end }}

{{- define "belay.probes" -}}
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
{{- end }}

{{- define "belay.disruptionBudget" -}}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "belay.metadata" (list (first .) (print "belay-" (last .))) | nindent 2 }}
spec:
  maxUnavailable: 1
  # Without PostgreSQL no pod is ready, and that must not block a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "belay.selector" (last .) | nindent 6 }}
{{- end }}
