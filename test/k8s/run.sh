#!/usr/bin/env bash
# Runs test/k8s against a throwaway cluster. Arguments go to jest. Build first.
# Needs what testbed/cluster.sh needs, and apt. With TEST_SHAPE=services, Belay runs as two replicas of each
# service, which also needs PostgreSQL's programs and its user `postgres`, and redis-server.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/../.."
unset TEST_DATABASE_URL

PATH=$PATH:$(test/support/debian-programs.sh prometheus-alertmanager)
command -v prometheus >/dev/null || PATH=$PATH:$(test/support/debian-programs.sh prometheus)

cluster=test/k8s/testbed/cluster.sh
dir=$(mktemp -d -t belay-k8s-XXXXXX)

as_postgres() {
  "$cluster" exec "$dir" runuser -u postgres -- env -C "$dir/postgres" PGDATA="$dir/postgres" "$@"
}

finish() {
  local status=$?
  [[ ! -e $dir/postgres/postmaster.pid ]] || as_postgres pg_ctl stop -s -m immediate || true
  "$cluster" down "$dir"
  if ((status == 0)); then rm -rf "$dir"; else echo "The cluster's logs are in $dir/cluster" >&2; fi
}
trap finish EXIT

"$cluster" up "$dir" >/dev/null
if [[ ${TEST_SHAPE:-} == services ]]; then
  # Only what is inside the cluster's network namespace can reach it.
  chmod 711 "$dir"
  install -d -o postgres "$dir/postgres"
  as_postgres initdb --auth=trust --no-sync >/dev/null
  as_postgres pg_ctl start -s -l server.log -o '-c fsync=off -c max_connections=300 -k ""'
  export TEST_DATABASE_URL=postgres://postgres@127.0.0.1/postgres
fi
# One file at a time: they share the API server, and one of them restarts it.
"$cluster" exec "$dir" env TEST_SUITE=k8s TEST_CLUSTER_DIR="$dir" \
  node --experimental-vm-modules --no-warnings node_modules/jest/bin/jest.js --runInBand "$@"
