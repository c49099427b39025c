# From the repository's root: docker build -f docker/Dockerfile -t belay .
# The base needs Node, npm and glibc. One without apt must also bring git and CA certificates.
ARG BASE_IMAGE=node:24-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build \
  && chmod +x dist/apps/cli/src/main.js \
  && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM ${BASE_IMAGE}
# For deploys from git, over https or ssh.
RUN if command -v apt-get; then \
  apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates git openssh-client \
  && rm -rf /var/lib/apt/lists/*; \
  fi
WORKDIR /app
# Only `belay up` writes anything, and only to /data. The code stays root's.
RUN install -d -o 1000 -g 1000 /data && ln -s /app/dist/apps/cli/src/main.js /usr/local/bin/belay
COPY --from=build /app/node_modules node_modules
COPY package.json LICENSE ./
COPY demo demo
COPY --from=build /app/dist dist
# On a large machine Node 24 would keep 134 MB for young objects alone.
ENV BELAY_HOST=0.0.0.0 BELAY_DATA_DIR=/data NODE_OPTIONS=--max-semi-space-size=16
# A number, because Kubernetes cannot tell whether a name is root.
USER 1000:1000
EXPOSE 4780
ENTRYPOINT ["belay"]
CMD ["up"]
