{{/* Refuses values that do not go together. values.schema.json checks each one alone. */}}
{{- $values := .Values }}

{{- $seen := list }}
{{- range $values.namespaces }}
{{- if eq .name $.Release.Namespace }}
{{- fail (printf "namespaces: %s is Belay's own namespace, where an agent could reach Belay's keys. Install Belay in a namespace of its own." .name) }}
{{- end }}
{{- if has .name $seen }}
{{- fail (printf "namespaces: %s is listed twice." .name) }}
{{- end }}
{{- if and .previews (ne .access "operate") }}
{{- fail (printf "namespaces: previews in %s need `access: operate`." .name) }}
{{- end }}
{{- if and (eq .access "read") (has .name $values.pauseSyncsIn) }}
{{- fail (printf "pauseSyncsIn: %s has `access: read`, and pausing a sync is a change." .name) }}
{{- end }}
{{- $seen = append $seen .name }}
{{- end }}

{{- range $name := list "database" "redis" "smtp" }}
{{- $given := get $values $name }}
{{- if and $given.url $given.existingSecret }}
{{- fail (printf "%s: give `url` or `existingSecret`, and not both." $name) }}
{{- end }}
{{- end }}

{{- range $name := list "database" "redis" }}
{{- $given := get $values $name }}
{{- $isGiven := or $given.url $given.existingSecret }}
{{- if and (eq $values.shape "trial") $isGiven }}
{{- fail (printf "%s: a trial runs on the embedded database, and would not use it. Set shape=services." $name) }}
{{- end }}
{{- if and (eq $values.shape "services") (not $isGiven) (not $values.existingSecret) }}
{{- fail (printf "%[1]s: set %[1]s.url or %[1]s.existingSecret. To try Belay without PostgreSQL and Redis, set shape=trial." $name) }}
{{- end }}
{{- end }}

{{- with $values.oidc }}
{{- if and (or .issuer .clientId .existingSecret) (not (and .issuer .clientId (or .existingSecret $values.existingSecret))) }}
{{- fail "oidc: single sign-on needs all of `issuer`, `clientId` and `existingSecret`." }}
{{- end }}
{{- $groups := pick $values.settings "BELAY_OIDC_OWNER_GROUPS" "BELAY_OIDC_ADMIN_GROUPS" "BELAY_OIDC_RESTRICTED_GROUPS" | values | compact }}
{{- $more := pick $values.settings "BELAY_OIDC_ORGANIZATION" "BELAY_OIDC_SCOPES" | values | compact }}
{{- $passwordsOff := eq (toString $values.settings.BELAY_PASSWORD_SIGN_IN) "false" }}
{{- if and (not .issuer) (or $groups $more $passwordsOff) }}
{{- fail "oidc.issuer: `settings` has settings of single sign-on, with which Belay would not start. Set it, or remove those." }}
{{- end }}
{{- if and .issuer (not (hasPrefix "https://" .issuer)) }}
{{- fail "oidc.issuer: must be an https URL." }}
{{- end }}
{{- if and .issuer (not $groups) }}
{{- fail "oidc: nobody could sign in. In `settings`, set BELAY_OIDC_OWNER_GROUPS, BELAY_OIDC_ADMIN_GROUPS or BELAY_OIDC_RESTRICTED_GROUPS." }}
{{- end }}
{{- end }}

{{- if and $values.privateCa.existingSecret $values.privateCa.existingConfigMap }}
{{- fail "privateCa: give `existingSecret` or `existingConfigMap`, and not both." }}
{{- end }}

{{- if and (or $values.ingress.enabled $values.httpRoute.enabled) (not $values.publicUrl) }}
{{- fail "publicUrl: an Ingress or an HTTPRoute takes its host from it. Set it, such as to https://belay.example.com." }}
{{- end }}
{{- if and $values.ingress.enabled $values.ingress.issuerRef (not (and $values.ingress.tlsSecret (hasPrefix "https:" $values.publicUrl))) }}
{{- fail "ingress.issuerRef: a certificate needs an https `publicUrl`, and `ingress.tlsSecret`." }}
{{- end }}
{{- if and $values.httpRoute.enabled (not $values.httpRoute.parentRefs) }}
{{- fail "httpRoute.parentRefs: name the Gateway to attach to." }}
{{- end }}

{{- with $values.gateway.autoscaling }}
{{- if gt (int .minReplicas) (int .maxReplicas) }}
{{- fail "gateway.autoscaling: `minReplicas` is more than `maxReplicas`." }}
{{- end }}
{{- end }}

{{- range list "app.kubernetes.io/name" "app.kubernetes.io/component" }}
{{- if hasKey $values.podLabels . }}
{{- fail (printf "podLabels: the chart sets %s, and selects pods by it." .) }}
{{- end }}
{{- end }}

{{- /* `settings` is a ConfigMap that every service reads, so it is no place for a secret. */}}
{{- $elsewhere := dict
  "BELAY_PUBLIC_URL" "publicUrl"
  "DATABASE_URL" "database"
  "REDIS_URL" "redis"
  "SMTP_URL" "smtp"
  "BELAY_ENCRYPTION_KEY" "existingSecret"
  "BELAY_INTEGRATIONS_KEY" "existingSecret"
  "BELAY_SERVICE_TOKEN" "existingSecret"
  "BELAY_OWNER_PASSWORD" "existingSecret"
  "BELAY_OWNER_EMAIL" "ownerEmail"
  "BELAY_OIDC_ISSUER" "oidc.issuer"
  "BELAY_OIDC_CLIENT_ID" "oidc.clientId"
  "BELAY_OIDC_CLIENT_SECRET" "oidc.existingSecret"
  "BELAY_SERVICE_TLS_DIR" "mutualTls"
  "NODE_EXTRA_CA_CERTS" "privateCa"
  "KUBECONFIG" "kubeconfig"
}}
{{- $fixed := list "BELAY_HOST" "BELAY_PORT" "BELAY_METRICS_PORT" "BELAY_OPERATIONS_ADDRESS" "BELAY_DATA_DIR" "BELAY_PROCESS_RUNTIME" }}
{{- range $name, $_ := $values.settings }}
{{- if hasKey $elsewhere $name }}
{{- fail (printf "settings.%s: use the value `%s` for that." $name (get $elsewhere $name)) }}
{{- end }}
{{- if eq $name "BELAY_NEW_KEY" }}
{{- fail "settings.BELAY_NEW_KEY: it is a secret, and only `belay admin rotate-key` reads it. Give it to that command." }}
{{- end }}
{{- if has $name $fixed }}
{{- fail (printf "settings.%s: the chart's pods depend on it, so it cannot be changed." $name) }}
{{- end }}
{{- end }}
