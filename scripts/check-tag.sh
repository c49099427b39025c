#!/usr/bin/env bash
# Fails unless a tag, such as v0.2.0, names the version of the package and of the chart.
set -euo pipefail
cd "$(dirname "$0")/.."
tag=${1:?usage: check-tag.sh TAG}
status=0

# check WHERE VERSION
check() {
  [[ $tag != "v$2" ]] || return 0
  echo "The tag is $tag, but $1 is $2." >&2
  status=1
}

check "package.json's version" "$(node -p "require('./package.json').version")"
for field in version appVersion; do
  check "the chart's $field" "$(sed -n "s/^$field: //p" k8s/chart/Chart.yaml)"
done
exit "$status"
