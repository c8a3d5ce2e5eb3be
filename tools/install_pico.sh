#!/bin/bash
# Installs SVOX Pico, as root. It is Apache-2.0, but Debian keeps it in non-free, as its voices come without sources.
# Where that part is not enabled, it is used for this one installation, and the system's sources stay as they are.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive

install_with() { apt-get "$@" -o DPkg::Lock::Timeout=300 -qq install --no-install-recommends libttspico-utils; }

! command -v pico2wave >/dev/null || exit 0
! install_with 2>/dev/null || exit 0

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
mkdir -p "$scratch/lists/partial"
# shellcheck source=/dev/null
source /etc/os-release
key=$(compgen -G '/usr/share/keyrings/debian-archive-keyring.[gp][pg][gp]' | head -n 1)
echo "deb [signed-by=$key] http://deb.debian.org/debian $VERSION_CODENAME main non-free" >"$scratch/sources.list"
only_debian=(-o "Dir::Etc::SourceList=$scratch/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$scratch/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=)
apt-get "${only_debian[@]}" -qq update
install_with "${only_debian[@]}"
