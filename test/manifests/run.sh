#!/usr/bin/env bash
# Tests k8s/ and docker/compose.yaml. Arguments go to jest.
# Needs root, Debian, micromamba, the git history, a built Belay, and postgres, initdb and redis-server on PATH.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=$PWD/.ci/tools
export K8S_TOOLS=${K8S_TOOLS:-$tools/k8s}

for name in bubblewrap docker-compose; do
  [[ -d $tools/$name/bin ]] ||
    micromamba create -y -q -p "$tools/$name" --override-channels -c conda-forge "$name"
  PATH=$PATH:$tools/$name/bin
done

# conda-forge's Prometheus has no promtool.
PATH=$PATH:$(test/support/debian-programs.sh promtool prometheus)

cluster=$(mktemp -d)
# Its logs are kept if it fails to start. A proxy would take the ports that operations listens on.
K8S_NO_PROXY=1 test/k8s/testbed/cluster.sh up "$cluster" >/dev/null
trap 'test/k8s/testbed/cluster.sh down "$cluster"; rm -rf "$cluster"' EXIT

# The tests run Belay's pods themselves. The stand-in kubelet gets only apps that tolerate this.
test/k8s/testbed/cluster.sh exec "$cluster" kubectl taint nodes --all manifests:NoSchedule >/dev/null

# One file at a time, since they share the ports of the cluster's network namespace.
TEST_SUITE=manifests test/k8s/testbed/cluster.sh exec "$cluster" \
  node --experimental-vm-modules --no-warnings node_modules/jest/bin/jest.js --runInBand "$@"
