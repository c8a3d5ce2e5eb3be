#!/bin/bash
# Runs a command as root in a throwaway Debian, which is made on first use. A foreign one runs under qemu-user.
# Its users, mounts, processes and binfmt table are its own, so the host stays as it is.
#
#   sudo tools/sandbox.sh FOLDER arm64|amd64 bookworm|trixie COMMAND...
#
# Needs Linux 6.7, mmdebstrap and qemu-user-static. DEBIAN_MIRROR, PIP_INDEX_URL and PIP_CERT are honoured.
set -euo pipefail

[[ $# -ge 4 && $EUID -eq 0 ]] || { sed -n '2,7s/^# \?//p' "$0" >&2; exit 2; }
root=$(realpath -m "$1") architecture=$2 suite=$3

# Only a process outside a user namespace can map more than one user into it.
if [[ -z ${IN_SANDBOX:-} ]]; then
    # shellcheck disable=SC2016
    IN_SANDBOX=1 unshare --user bash -c 'until grep -q . /proc/self/gid_map; do sleep 0.05; done; exec "$@"' - \
        unshare --mount --pid --fork --kill-child --mount-proc "$0" "$@" <&0 &
    child=$!
    trap 'kill -KILL "$child"' INT TERM
    while [[ $(readlink "/proc/$child/ns/user") == "$(readlink /proc/self/ns/user)" ]]; do sleep 0.05; done
    echo "0 0 65536" >"/proc/$child/uid_map"
    echo "0 0 65536" >"/proc/$child/gid_map"
    wait "$child"
    exit
fi
shift 3

# The Pi 4's processor, so that an instruction which it lacks fails here too.
export QEMU_CPU=cortex-a72
if [[ $architecture != "$(dpkg --print-architecture)" ]]; then
    mount -t binfmt_misc binfmt_misc /proc/sys/fs/binfmt_misc
    # The flag C keeps a program's setuid bit, which sudo needs.
    sed 's/$/C/' /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
fi

if [[ ! -e $root/.complete ]]; then
    # Of what the installer relies on, these come with Raspberry Pi OS Lite.
    mmdebstrap --mode=root --variant=apt --skip=check/qemu --architectures="$architecture" \
        --include=ca-certificates,iproute2,python3,sudo,systemd \
        --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' \
        "$suite" "$root" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"}
    touch "$root/.complete"
fi

mount --bind "$root" "$root"
mount -t proc proc "$root/proc"
mount -t tmpfs -o mode=755 tmpfs "$root/run"
mount -t tmpfs -o mode=755 tmpfs "$root/dev"
for device in null zero full random urandom tty; do
    touch "$root/dev/$device"
    mount --bind "/dev/$device" "$root/dev/$device"
done
mkdir -m 1777 "$root/dev/shm"
ln -s /proc/self/fd "$root/dev/fd"
if [[ $architecture != "$(dpkg --print-architecture)" ]]; then
    # qemu passes the host's own list through, and ONNX Runtime crashes on finding x86 processors in it.
    for ((core = 0; core < $(nproc --all); core++)); do
        printf '%s\t: %s\n' processor "$core" Features 'fp asimd evtstrm crc32 cpuid' 'CPU implementer' 0x41 \
            'CPU architecture' 8 'CPU variant' 0x0 'CPU part' 0xd08 'CPU revision' 3
        echo
    done >"$root/run/cpuinfo"
    mount --bind "$root/run/cpuinfo" "$root/proc/cpuinfo"
fi
mount --rbind /sys "$root/sys"
mount -o remount,bind,ro "$root/sys"
cp --remove-destination /etc/resolv.conf /etc/hosts "$root/etc/"
printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"
[[ -z ${PIP_CERT:-} ]] || cp "$PIP_CERT" "$root/run/pip-certificates.crt"

env -i PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/root LANG=C.UTF-8 QEMU_CPU="$QEMU_CPU" \
    ${PIP_CERT:+PIP_CERT=/run/pip-certificates.crt} ${PIP_INDEX_URL:+"PIP_INDEX_URL=$PIP_INDEX_URL"} \
    chroot "$root" "$@"
