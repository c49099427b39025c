# Belay's three services on one machine. Run make-env.sh first: see docs/guides/docker.md.
name: belay

x-settings: &settings
  DATABASE_URL: postgres://belay:${POSTGRES_PASSWORD:?run docker/make-env.sh}@postgres/belay
  REDIS_URL: redis://redis:6379
  BELAY_HOST: 0.0.0.0
  BELAY_PUBLIC_URL: ${BELAY_PUBLIC_URL:-http://127.0.0.1:4780}
  BELAY_METRICS_PORT: 9464
  OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-}

x-image:
  &image # Each service builds, so that none looks for the image in a registry. The layers are shared.
  build:
    context: ..
    dockerfile: docker/Dockerfile
    args:
      BASE_IMAGE: ${BASE_IMAGE:-node:24-slim}
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

x-service: &service
  <<: *image
  restart: unless-stopped
  # A service may take 45 seconds to finish what it has begun.
  stop_grace_period: 50s
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-healthcheck: &healthcheck
  interval: 5s
  start_period: 60s

services:
  gateway:
    <<: *service
    command: [serve, gateway]
    environment:
      <<: *settings
      BELAY_OPERATIONS_ADDRESS: operations:4781
      BELAY_SERVICE_TOKEN: ${BELAY_SERVICE_TOKEN:?}
      BELAY_INTEGRATIONS_KEY: ${BELAY_INTEGRATIONS_KEY:?}
      BELAY_OWNER_EMAIL: ${BELAY_OWNER_EMAIL:-}
      BELAY_OWNER_PASSWORD: ${BELAY_OWNER_PASSWORD:-}
      BELAY_TRUSTED_PROXIES: ${BELAY_TRUSTED_PROXIES:-}
    ports: ['127.0.0.1:4780:4780']
    healthcheck:
      <<: *healthcheck
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4780/readyz').then(r => process.exit(+!r.ok))"]

  operations:
    <<: *service
    command: [serve, operations]
    environment:
      <<: *settings
      BELAY_OPERATIONS_ADDRESS: 0.0.0.0:4781
      BELAY_SERVICE_TOKEN: ${BELAY_SERVICE_TOKEN:?}
      BELAY_ENCRYPTION_KEY: ${BELAY_ENCRYPTION_KEY:?}
    healthcheck:
      <<: *healthcheck
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4782/readyz').then(r => process.exit(+!r.ok))"]

  notifier:
    <<: *service
    command: [serve, notifier]
    environment:
      <<: *settings
      BELAY_INTEGRATIONS_KEY: ${BELAY_INTEGRATIONS_KEY:?}
      SMTP_URL: ${SMTP_URL:-smtp://mail:1025}
      BELAY_MAIL_FROM: ${BELAY_MAIL_FROM:-}
    healthcheck:
      <<: *healthcheck
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4783/readyz').then(r => process.exit(+!r.ok))"]

  migrate:
    <<: *image
    command: [admin, migrate]
    environment: *settings
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: belay
      POSTGRES_DB: belay
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      <<: *healthcheck
      # Over TCP, because the server that sets up a new volume answers on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=belay]

  redis:
    image: redis:8
    restart: unless-stopped
    # Belay loses nothing with Redis, so it saves nothing.
    command: [redis-server, --save, '', --protected-mode, 'no']
    healthcheck:
      <<: *healthcheck
      test: [CMD, redis-cli, ping]

  # Catches Belay's mail and shows it at http://127.0.0.1:8025.
  mail:
    image: axllent/mailpit:v1.27
    restart: unless-stopped
    ports: ['127.0.0.1:8025:8025']

volumes:
  postgres:
