#!/usr/bin/env bash
# Prints the folder that holds Debian's OpenID provider glewlwyd, with all it needs that this machine lacks.
# The packages are unpacked, since installing them would start a server.
set -euo pipefail
folder=$(realpath "$(dirname "$0")/../..")/.ci/tools/glewlwyd

if [[ ! -d $folder ]]; then
  mkdir -p "$(dirname "$folder")"
  work=$(mktemp -d "$folder.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  cd "$work"
  apt-get update -qq >&2
  # These are used by their place in the folder, so they are fetched even where they are installed.
  wanted=(glewlwyd glewlwyd-common sqlite3 libjs-jquery libjs-bootstrap4 libjs-popper.js fonts-fork-awesome)
  mapfile -t packages < <(apt-get install --simulate --reinstall --no-install-recommends \
    "${wanted[@]}" dbconfig-no-thanks | awk '/^Inst / { print $2 }')
  apt-get download -qq -o APT::Sandbox::User=root "${packages[@]}" >&2
  for package in ./*.deb; do dpkg --extract "$package" root; done
  ln -sf ../templates/config.json root/usr/share/glewlwyd/webapp/config.json
  # Its web server refuses a link that leaves its folder.
  cp -rL root/usr/share/glewlwyd/webapp root/webapp
  mv -T root "$folder"
fi
echo "$folder"
