# Belay on your own PostgreSQL and Redis, with mutual TLS between its services. It holds no secret:
# docs/guides/kustomize.md says which Secrets to make first.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: belay

resources:
  - ../../base

# Set newName to where you pushed the image.
images:
  - { name: belay, newName: belay, newTag: 0.2.0 }

configMapGenerator:
  - name: belay
    behavior: merge
    literals:
      - BELAY_PUBLIC_URL=https://belay.example.com
      - BELAY_MAIL_FROM=Belay <belay@example.com>
      # The addresses of your ingress controller. Without them, every caller seems to be it.
      - BELAY_TRUSTED_PROXIES=
      - OTEL_EXPORTER_OTLP_ENDPOINT=
      # /etc/belay/ca/ca.crt, to trust the authorities in the Secret `belay-ca` beside the public ones.
      - NODE_EXTRA_CA_CERTS=

patches:
  - path: mutual-tls.yaml

# The Ingress takes its host from BELAY_PUBLIC_URL.
replacements:
  - source:
      kind: ConfigMap
      name: belay
      fieldPath: data.BELAY_PUBLIC_URL
      options: { delimiter: /, index: 2 }
    targets:
      - select: { kind: Ingress }
        fieldPaths: [spec.rules.0.host, spec.tls.0.hosts.0]
