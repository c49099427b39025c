#!/usr/bin/env bash
# Stages outages on a throwaway cluster: see docs/outages.md. Arguments go to main.ts. Build first.
# Needs what test/k8s/testbed/cluster.sh needs.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/../.."
unset TEST_DATABASE_URL

cluster=test/k8s/testbed/cluster.sh
dir=$(mktemp -d -t belay-outages-XXXXXX)
# Its logs are kept if it fails to start.
"$cluster" up "$dir" >/dev/null
trap '"$cluster" down "$dir"; rm -rf "$dir"' EXIT
"$cluster" exec "$dir" env TEST_CLUSTER_DIR="$dir" node_modules/.bin/tsx test/outages/main.ts "$@"
