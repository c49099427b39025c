#!/usr/bin/env bash
# Runs Belay under faults, on a throwaway cluster: see docs/chaos.md. Arguments go to main.ts. Build first.
# Needs initdb, pg_ctl and redis-server. Without --no-cluster, also what test/k8s/testbed/cluster.sh needs.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/../.."
main=(node --import tsx test/chaos/main.ts "$@")
[[ ! " $* " =~ \ (--no-cluster|--help|-h)\  ]] || exec "${main[@]}"

# Now, since npm's registry cannot be reached from the cluster's network namespace.
[[ " $* " == *' --no-upgrade '* ]] ||
  node --import tsx --input-type=module --eval "import { buildRelease } from './test/support/release.ts'; await buildRelease();"

# The checker reads every version of each object from etcd.
export K8S_STORAGE=application/json K8S_NO_PROXY=1
cluster=test/k8s/testbed/cluster.sh
dir=$(mktemp -d -t belay-chaos-cluster-XXXXXX)
# Its logs are kept if it fails to start.
"$cluster" up "$dir" >/dev/null
trap '"$cluster" down "$dir"; rm -rf "$dir"' EXIT
"$cluster" exec "$dir" env TEST_CLUSTER_DIR="$dir" "${main[@]}"
