#!/usr/bin/env bash
# Runs a command in a root folder, with nothing of this system's but its network and certificates.
# Usage, as root: in_root.sh ROOT COMMAND...
# LAWSMITH_ROOT_SHARES lists folders to show inside as well, such as a compiler cache and its launcher.
set -euo pipefail
if (($$ != 1)); then exec unshare --mount --pid --fork --kill-child "$0" "$@"; fi
root=$1

mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
mount --rbind /sys "$root/sys"
IFS=: read -ra shares <<<"${LAWSMITH_ROOT_SHARES:-}"
for share in "${shares[@]}"; do
  mkdir -p "$root$share"
  mount --bind "$share" "$root$share"
done
cp /etc/ssl/certs/ca-certificates.crt "$root/etc/outer-certificates.crt"
printf '127.0.0.1 localhost %s\n' "$HOSTNAME" >"$root/etc/hosts"

# A launcher exists inside only if it is shared.
((${#shares[@]})) || unset CMAKE_CXX_COMPILER_LAUNCHER
mapfile -t passed < <(env | grep -E '^(CMAKE_(BUILD_PARALLEL_LEVEL|CXX_COMPILER_LAUNCHER)|https?_proxy)=')
chroot "$root" env -i HOME=/root PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
  PIP_CERT=/etc/outer-certificates.crt "${passed[@]}" "${@:2}"
