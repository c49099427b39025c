# Each alert has an entry in docs/reference/runbook.md. The spec is a plain Prometheus rule file.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: belay
spec:
  groups:
    - name: belay
      rules:
        # The services are listed, because one with no pod left has no series to go by.
        - alert: BelayServiceDown
          expr: |
            (
              label_replace(vector(1), "service", "gateway", "", "")
              or label_replace(vector(1), "service", "operations", "", "")
              or label_replace(vector(1), "service", "notifier", "", "")
            ) unless on (service) up{job="belay"} == 1
          for: 3m
          labels: { severity: critical }
          annotations:
            summary: No replica of {{ $labels.service }} answers.

        # A gauge that cannot be read from PostgreSQL is NaN, the one value that differs from itself.
        # Refused requests would not tell: gateways turn unready, and then get none.
        - alert: BelayDatabaseDown
          expr: count(belay_outbox_lag_seconds != belay_outbox_lag_seconds) > 0
          for: 2m
          labels: { severity: critical }
          annotations:
            summary: Belay cannot read from PostgreSQL.

        - alert: BelayRequestsUnrecorded
          expr: sum(increase(belay_unrecorded_requests_total[5m])) > 0
          labels: { severity: warning }
          annotations:
            summary: Requests got 503, because they could not be put on record.

        # An agent's own mistakes count as failed too, and should wake nobody.
        - alert: BelayCallsFailing
          expr: |
            sum(rate(belay_calls_total{outcome="failed", reason!~"invalid-.*|upstream-.*|client-gone"}[5m]))
              / sum(rate(belay_calls_total[5m])) > 0.05
          for: 10m
          labels: { severity: critical }
          annotations:
            summary: "{{ $value | humanizePercentage }} of agents' calls fail."

        # Only tools that read a view: others wait for a job or a cluster, as they were asked to.
        - alert: BelayReadsSlow
          expr: |
            histogram_quantile(0.95, sum by (le) (
              rate(belay_call_duration_seconds_bucket{tool=~"get_app|list_apps"}[5m])
            )) > 1
          for: 10m
          labels: { severity: warning }
          annotations:
            summary: More than one read in twenty takes over a second.

        - alert: BelayJobStuck
          expr: max(belay_oldest_open_job_age_seconds) > 1800
          for: 2m
          labels: { severity: warning }
          annotations:
            summary: A job has been open for more than 30 minutes.

        - alert: BelayOutboxLagging
          expr: max(belay_outbox_lag_seconds) > 60
          for: 5m
          labels: { severity: warning }
          annotations:
            summary: The notifier is not taking up notifications.

        - alert: BelayDeliveriesDelayed
          expr: max(belay_oldest_pending_delivery_age_seconds) > 900
          for: 2m
          labels: { severity: warning }
          annotations:
            summary: A mail or a webhook has waited for more than 15 minutes.

        - alert: BelayRedisDown
          expr: min(belay_redis_up) == 0
          for: 5m
          labels: { severity: warning }
          annotations:
            summary: Belay is carrying on without Redis.

        - alert: BelayAgentFrozen
          expr: sum(increase(belay_freezes_total[15m])) > 0
          labels: { severity: info }
          annotations:
            summary: An agent passed its change limit and was frozen.
