#!/usr/bin/env bash
# Prints the folder that holds the programs of a Debian package: the first of the names that apt knows.
# The package is unpacked, since installing it would start a server.
set -euo pipefail
folder=$(realpath "$(dirname "$0")/../..")/.ci/tools/$1

if [[ ! -d $folder/usr ]]; then
  mkdir -p "$folder"
  cd "$folder"
  apt-get update -qq >&2
  for package; do
    [[ $(apt-cache show "$package" 2>/dev/null) != *Package:* ]] || break
  done
  apt-get download -qq -o APT::Sandbox::User=root "$package" >&2
  dpkg --extract ./*.deb .
  rm ./*.deb
fi
echo "$folder/usr/bin"
