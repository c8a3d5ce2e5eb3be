#!/bin/bash
# Runs a command as root in a throwaway Debian, which is made on first use. A foreign one runs under qemu-user.
# Its users, mounts, processes and binfmt table are its own, so the host stays as it is.
#
#   sudo tools/sandbox.sh FOLDER arm64|amd64 bookworm|trixie COMMAND...
#
# Needs Linux 6.7, mmdebstrap and qemu-user-static. DEBIAN_MIRROR, PIP_INDEX_URL and PIP_CERT are honoured.
# With BOOT=1, systemd runs beside the command, in a network of its own; `nsenter -t 1 -n` enters that.
set -euo pipefail

[[ $# -ge 4 && $EUID -eq 0 ]] || { sed -n '2,8s/^# \?//p' "$0" >&2; exit 2; }
root=$(realpath -m "$1") architecture=$2 suite=$3

# Only a process outside a user namespace can map more than one user into it.
if [[ -z ${IN_SANDBOX:-} ]]; then
    # shellcheck disable=SC2016
    IN_SANDBOX=1 unshare --user bash -c 'until grep -q . /proc/self/gid_map; do sleep 0.05; done; exec "$@"' - \
        unshare --mount --pid --cgroup --ipc --uts --fork --kill-child --mount-proc "$0" "$@" <&0 &
    child=$!
    if [[ -n ${BOOT:-} ]]; then
        group=$(findmnt --types cgroup2 --first-only --noheadings --output TARGET)/zwergenstadt-sandbox-$$
        mkdir "$group"
        trap 'find "$group" -depth -type d -delete' EXIT
        echo "$child" >"$group/cgroup.procs"
    fi
    trap 'kill -KILL "$child"' INT TERM
    while [[ $(readlink "/proc/$child/ns/user") == "$(readlink /proc/self/ns/user)" ]]; do sleep 0.05; done
    echo "0 0 65536" >"/proc/$child/uid_map"
    echo "0 0 65536" >"/proc/$child/gid_map"
    [[ -n ${BOOT:-} ]] || { wait "$child"; exit; }
    # systemd ends by a signal, so the command's own status comes by a file.
    wait "$child" || true
    exit "$(cat "$root/.status" 2>/dev/null || echo 1)"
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
        --include=ca-certificates,dbus,iproute2,python3,sudo,systemd,systemd-sysv \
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
mkdir -m 1777 "$root/dev/shm" "$root/dev/pts"
mount -t devpts -o newinstance,ptmxmode=666 devpts "$root/dev/pts"
ln -s pts/ptmx "$root/dev/ptmx"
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

clean=(env -i PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/root LANG=C.UTF-8
    QEMU_CPU="$QEMU_CPU" ${PIP_CERT:+PIP_CERT=/run/pip-certificates.crt} ${PIP_INDEX_URL:+"PIP_INDEX_URL=$PIP_INDEX_URL"})
[[ -n ${BOOT:-} ]] || { "${clean[@]}" chroot "$root" "$@"; exit; }

# Read-only, so that booting sets none of the host's kernel parameters.
mount --bind -o ro "$root/proc/sys" "$root/proc/sys"
mount -t cgroup2 cgroup2 "$root/sys/fs/cgroup"
# Packages must be allowed to reload D-Bus, or a polkit that is installed now cannot take its name.
rm -f "$root/.status" "$root/usr/sbin/policy-rc.d"
mkdir -p "$root/run/host-root"
cd "$root"
pivot_root . run/host-root
hash -r
umount --lazy /run/host-root
(
    until [[ $(systemctl is-system-running 2>/dev/null) =~ ^(running|degraded)$ ]]; do sleep 0.5; done
    status=0
    "${clean[@]}" "$@" || status=$?
    echo "$status" >/.status
    systemctl poweroff
) <&0 &
exec unshare --net env -i container=other /lib/systemd/systemd
