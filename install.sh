#!/bin/bash
# Installs Zwergenstadt as a service on Raspberry Pi OS (Bookworm or Trixie, 64 bit).
#
#   sudo ./install.sh                            install, or upgrade to this copy
#   sudo ./install.sh --no-hotspot               the same, but the Pi never opens a Wi-Fi of its own
#   sudo ./install.sh --no-voice-download        the same, but no Piper voice is fetched from huggingface.co
#   sudo ./install.sh --image                    the same within a card image: no code, password, Piper voice or SSH
#   sudo ./install.sh --uninstall                remove it, and keep the family's data
#   sudo ./install.sh --uninstall --delete-data  remove the data too
set -euo pipefail
umask 022
export PATH=/usr/sbin:/usr/bin:/sbin:/bin ORT_DISABLE_TELEMETRY=1

SOURCE=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
readonly SOURCE
readonly ACCOUNT=zwergenstadt
readonly PREFIX=/opt/zwergenstadt DATA=/var/lib/zwergenstadt SETTINGS=/etc/zwergenstadt
readonly CURRENT=$PREFIX/current COMMAND=/usr/local/bin/zwergenstadt
readonly SERVICE=zwergenstadt.service HOTSPOT=zwergenstadt-hotspot.service UNITS=/etc/systemd/system
readonly RULE=/etc/polkit-1/rules.d/50-zwergenstadt.rules
readonly FOLDERS=/etc/tmpfiles.d/zwergenstadt.conf NAMES=/etc/NetworkManager/dnsmasq-shared.d/zwergenstadt.conf
readonly NEEDED_MB=1000

# Each version gets a folder of its own, and `current` moves only to one that works.
new="" previous="" switched=no

announce() { printf '\n== %s\n' "$*"; }
fail() {
    echo "install.sh: $*" >&2
    exit 1
}
systemd_runs() { [[ -d /run/systemd/system ]]; }
has_package() { [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }
as_service() (cd / && HOME=$DATA setpriv --reuid "$ACCOUNT" --regid "$ACCOUNT" --init-groups "$@")

check_system() {
    [[ -f $SOURCE/pyproject.toml ]] || fail "the rest of Zwergenstadt is missing. Run it from a whole download."
    [[ $(dpkg --print-architecture 2>/dev/null) =~ ^(arm64|amd64)$ ]] ||
        fail "this is not a 64-bit Raspberry Pi OS or Debian. Flash 'Raspberry Pi OS Lite (64-bit)'."
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "Python 3.11 or later is missing. Flash Raspberry Pi OS Bookworm or Trixie."
    (($(df --block-size=1M --output=avail /opt | tail -n 1) >= NEEDED_MB)) ||
        fail "less than $NEEDED_MB MB are free. Make room, or take a larger card."
}

install_packages() {
    local wanted=(alsa-utils espeak-ng passwd polkitd python3-evdev python3-numpy python3-venv sudo) missing=() package
    # picamera2 must come from apt, to match libcamera, and so must gpiozero, to match the kernel's numbers for the pins.
    if [[ -e /etc/rpi-issue ]] || grep -rqs 'raspberrypi\.\(com\|org\)' /etc/apt/sources.list.d; then
        wanted+=(python3-gpiozero python3-lgpio python3-picamera2)
    fi
    [[ $hotspot == no ]] || wanted+=(dnsmasq-base iw qrencode)
    for package in "${wanted[@]}"; do
        has_package "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    announce "Installing ${missing[*]}"
    # Old lists may still do, so only the installation itself decides.
    apt-get -qq update || true
    DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 -qq install --no-install-recommends \
        "${missing[@]}" || fail "apt failed. Check the internet connection and the date, and run this again."
}

# A game can do without either voice, so neither stops the installation.
install_pico() {
    ! has_package libttspico-utils || return 0
    announce "Installing the voice SVOX Pico"
    bash "$SOURCE/tools/install_pico.sh" || echo "Pico could not be installed. Zwergenstadt works without it."
    [[ $image == no ]] || has_package libttspico-utils || fail "an image must have its voice. Check the connection."
}

# An image is passed on to others, which not every Piper voice's licence allows. Pico speaks there.
fetch_voices() {
    [[ $image == no ]] || return 0
    announce "Choosing the voices"
    ZWERGENSTADT_HOME=$DATA HF_HUB_OFFLINE=$offline as_service "$new/bin/zwergenstadt" voice setup || true
}

# A new card speaks at once. Elsewhere the service does this by itself, as a Piper voice takes a Pi up to an hour.
prepare_speech() {
    [[ $image == yes ]] || return 0
    announce "Making the usual sentences"
    ZWERGENSTADT_HOME=$DATA as_service "$new/bin/zwergenstadt" voice prepare || fail "the voice does not work."
}

create_account() {
    id "$ACCOUNT" &>/dev/null ||
        useradd --system --user-group --home-dir "$DATA" --no-create-home --shell /usr/sbin/nologin "$ACCOUNT"
    # These own the button's devices. The service does not start if one of its groups is missing.
    groupadd --system --force input
    groupadd --system --force gpio
    usermod --append --groups video,audio,input,gpio "$ACCOUNT"
    install -d -m 750 "$DATA"
    # Data that was copied back from a backup belongs to root.
    chown -R --no-dereference "$ACCOUNT:" "$DATA"
}

build_release() {
    announce "Installing Zwergenstadt and its libraries. This takes a few minutes."
    mkdir -p "$PREFIX"
    new=$(mktemp -d "$PREFIX/release-XXXXXX")
    chmod 755 "$new"
    python3 -m venv --system-site-packages "$new"
    # picamera2 is compiled against apt's numpy, so pip must not put another in front of it.
    local numpy
    numpy=$(python3 -I -c 'import numpy; print(numpy.__version__)')
    echo "numpy==$numpy" >"$new/constraints.txt"
    [[ $numpy != 1.* ]] || echo 'opencv-python-headless<4.12' >>"$new/constraints.txt"
    "$new/bin/python" -I -m pip install --quiet --no-cache-dir --disable-pip-version-check --prefer-binary \
        --constraint "$new/constraints.txt" "$SOURCE" ||
        fail "pip failed. Check the internet connection, the date and that this copy is whole, and run this again."
    mkdir "$new/systemd"
    find "$SOURCE/systemd" -maxdepth 1 -type f -exec install -m 644 -t "$new/systemd" {} +
    install "$SOURCE/install.sh" "$new/"
    [[ $hotspot == no ]] || touch "$new/with-hotspot"
}

try_release() {
    announce "Trying it"
    as_service "$new/bin/python" -I - <<'PYTHON' || fail "this copy does not work. Download it again."
import numpy
import piper

import companion.cli.serve_command
from companion.perception.networks import Networks

Networks().detect(numpy.zeros((64, 64, 3), numpy.uint8))
PYTHON
    if has_package python3-picamera2; then
        as_service "$new/bin/python" -I -c 'import picamera2' ||
            fail "picamera2 does not load. Run 'sudo apt full-upgrade', restart the Pi, and run this again."
    fi
}

remove_hotspot() {
    [[ -e $UNITS/$HOTSPOT ]] || return 0
    ! systemd_runs || systemctl stop "$HOTSPOT"
    systemctl --quiet disable "$HOTSPOT"
    rm -rf "${UNITS:?}/$HOTSPOT" "$FOLDERS" "$NAMES" /run/zwergenstadt
    python3 -I "$CURRENT/systemd/hotspot.py" close || true
}

switch_to() {
    local release=$1
    # A power cut must not leave `current` on files that never reached the card.
    sync --file-system "$release"
    ln -sfn "$release" "$CURRENT.new"
    mv -T "$CURRENT.new" "$CURRENT"
    install -D "$release/systemd/zwergenstadt" "$COMMAND"
    install -D -m 644 "$release/systemd/${RULE##*/}" "$RULE"
    install -m 644 "$release/systemd/$SERVICE" "$UNITS/"
    systemctl --quiet enable "$SERVICE"
    if [[ -e $release/with-hotspot ]]; then
        install -m 644 "$release/systemd/$HOTSPOT" "$UNITS/"
        systemctl --quiet enable "$HOTSPOT"
        # A release that is gone back to may be one without these.
        if [[ -e $release/systemd/tmpfiles.conf ]]; then
            install -D -m 644 "$release/systemd/tmpfiles.conf" "$FOLDERS"
            install -D -m 644 "$release/systemd/dnsmasq.conf" "$NAMES"
            ! systemd_runs || systemd-tmpfiles --create "$FOLDERS"
        fi
    else
        remove_hotspot
    fi
    sync --file-system "$UNITS"
}

# True if the service says that it is ready, and is the same process a little later.
start_services() {
    systemd_runs || return 0
    systemctl daemon-reload
    [[ ! -e $UNITS/$HOTSPOT ]] || systemctl restart "$HOTSPOT"
    systemctl restart "$SERVICE" || return 1
    local process
    process=$(systemctl show --value --property=MainPID "$SERVICE")
    sleep 10
    [[ $process != 0 && $process == "$(systemctl show --value --property=MainPID "$SERVICE")" ]]
}

# systemd applies the presets at a card's first boot, and would enable SSH again without this one.
switch_ssh_off() {
    local unit
    mkdir -p /etc/systemd/system-preset
    printf 'disable %s\n' ssh.service ssh.socket >/etc/systemd/system-preset/10-zwergenstadt.preset
    for unit in ssh.service ssh.socket; do
        [[ ! -e /lib/systemd/system/$unit ]] || systemctl --quiet disable "$unit"
    done
    rm -f /boot/firmware/ssh /boot/firmware/ssh.txt
}

# Every card that is written from the image must make up its own secrets, and open its Wi-Fi with no country set.
prepare_image() {
    rm -rf "$DATA/pairing.json" "$SETTINGS/hotspot.conf" /var/lib/systemd/rfkill/*
    mkdir -p /var/lib/NetworkManager
    printf '[main]\nWirelessEnabled=true\n' >/var/lib/NetworkManager/NetworkManager.state
    sed -i "s/\braspberrypi\b/$ACCOUNT/" /etc/hosts
    echo "$ACCOUNT" >/etc/hostname
    switch_ssh_off
    apt-get clean
}

undo_unfinished_install() {
    # The terminal may be gone, and nothing here may be skipped for that.
    set +e
    trap '' HUP INT PIPE TERM
    if [[ $switched == yes && -n $previous ]]; then
        switch_to "$previous"
        start_services
    elif [[ $switched == yes ]]; then
        remove_program
    fi
    [[ -z $new ]] || rm -rf "$new"
    [[ -z $previous ]] || echo "The version that was installed before stays in use." >&2
}

install_or_upgrade() {
    check_system
    if [[ $hotspot == yes ]] && ! command -v nmcli >/dev/null; then
        [[ $image == no ]] || fail "NetworkManager is missing, so no phone could join. Start from Raspberry Pi OS Lite."
        echo "NetworkManager is not installed, so there will be no hotspot."
        hotspot=no
    fi
    [[ ! -e $CURRENT ]] || previous=$(realpath "$CURRENT")
    trap undo_unfinished_install EXIT
    trap 'exit 1' HUP INT PIPE TERM
    install_packages
    install_pico
    create_account
    build_release
    try_release
    fetch_voices
    prepare_speech

    announce "Starting the service"
    switched=yes
    switch_to "$new"
    if ! start_services; then
        journalctl --unit "$SERVICE" --lines 20 --no-pager >&2 || true
        fail "the service did not start; its last words are above. If another program has port 80, stop that."
    fi
    trap - EXIT
    find "$PREFIX" -maxdepth 1 -name 'release-*' ! -path "$new" -exec rm -rf {} +
    systemd_runs || echo "systemd is not running here, so the service starts with the next boot."

    announce "Zwergenstadt is installed"
    if [[ $image == yes ]]; then
        prepare_image
        return
    fi
    [[ $hotspot == no ]] || "$COMMAND" hotspot || true
    echo
    "$COMMAND" pair --port 80
}

remove_program() {
    remove_hotspot
    if [[ -e $UNITS/$SERVICE ]]; then
        ! systemd_runs || systemctl stop "$SERVICE"
        systemctl --quiet disable "$SERVICE"
    fi
    rm -rf "$PREFIX" "$COMMAND" "$RULE" "${UNITS:?}/$SERVICE"
    ! systemd_runs || systemctl daemon-reload
}

uninstall() {
    remove_program
    if [[ $delete_data == yes ]]; then
        rm -rf "$DATA" "$SETTINGS"
        ! id "$ACCOUNT" &>/dev/null || userdel "$ACCOUNT"
        echo "Zwergenstadt and all its data are removed."
    else
        echo "Zwergenstadt is removed. The family's data stays in $DATA; --delete-data removes that too."
    fi
}

[[ ${BASH_SOURCE[0]} == "$0" ]] || return 0 # Tests call single functions.

action=install_or_upgrade hotspot=yes image=no delete_data=no offline=${HF_HUB_OFFLINE:-no}
for argument; do
    case $argument in
    --uninstall) action=uninstall ;;
    --delete-data) delete_data=yes ;;
    --image) image=yes ;;
    --no-hotspot) hotspot=no ;;
    --no-voice-download) offline=yes ;;
    -h | --help) exec sed -n '2,9s/^# \?//p' "${BASH_SOURCE[0]}" ;;
    *) fail "'$argument' is not an option. See './install.sh --help'." ;;
    esac
done
[[ $delete_data == no || $action == uninstall ]] || fail "--delete-data works only with --uninstall. Add that."
[[ $EUID -eq 0 ]] || fail "it needs root. Run 'sudo ./install.sh${*:+ $*}'."
exec 9>/run/zwergenstadt-install.lock
flock --nonblock 9 || fail "it is already running. Wait for that to end."
"$action"
