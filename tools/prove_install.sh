#!/bin/bash
# Installs this working tree in a throwaway Debian, upgrades it, plays the demo and uninstalls it.
#
#   sudo tools/prove_install.sh FOLDER arm64|amd64 bookworm|trixie [STEP...]
#
# The steps are install, failed_upgrade, upgrade, demo and uninstall; all of them by default. With DEMO_SECONDS set,
# the demo is stopped after so long, and need only have read a roll. See sandbox.sh for what the host needs.
# In a FOLDER of their own, image and first_start do what a card image does, but for sdm and the boot.
# hotspot has the real NetworkManager keep a phone from the cable's network. It needs the host's architecture.
# With BOOT=1 they run under a live systemd, and service and failed_start are added. That needs the host's architecture.
set -euo pipefail
# shellcheck source=tools/proof.sh
source "$(dirname "$0")/proof.sh"

as_parent() (cd /home/parent && runuser -u parent -- "$@")
family_secrets() { cat "$DATA/pairing.json" "$DATA/voices/chosen.json"; }
install_packages() {
    apt-get -qq update
    DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "$@" >/dev/null
}
ssh_starts() { systemctl --quiet is-enabled ssh.service ssh.socket; }

step_install() {
    "$COPY/install.sh"
    expect "numpy is apt's" "$CURRENT/bin/python" -I -c '
import cv2, numpy, onnxruntime, platform
print(platform.machine(), platform.python_version(), numpy.__version__, cv2.__version__, onnxruntime.__version__)
assert numpy.__file__.startswith("/usr/lib/python3/dist-packages/")'
    expect "the units are valid" test -z "$(systemd-analyze verify "$COPY"/systemd/*.service 2>&1 | tee >(cat >&2))"
    expect "the service is enabled" systemctl --quiet is-enabled zwergenstadt
    id parent &>/dev/null || useradd --create-home parent
    chmod 700 /home/parent
    echo 'parent ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/parent
    expect "a better voice than espeak speaks" fails grep -q espeak <<<"$(zwergenstadt voice say --audio /tmp/hello.wav)"
    expect "a parent's command works" as_parent zwergenstadt voice espeak
    expect "the service owns all its data" test -z "$(find "$DATA" ! -user zwergenstadt)"
}

step_image() {
    install_packages network-manager openssh-server
    systemctl --quiet enable ssh.service
    expect "SSH is on at first, as sdm would leave it" ssh_starts
    tar -C "$COPY" --create --file /tmp/source.tar .
    SDMPT='' "$COPY/tools/sdm_plugin.sh" 0 source=/tmp/source.tar
    "$COPY/tools/sdm_plugin.sh" 1
    expect "nothing is installed before sdm's upgrade" test ! -e "$CURRENT"
    "$COPY/tools/sdm_plugin.sh" post-install
    expect "SSH is off" fails ssh_starts
    systemctl --quiet preset ssh.service ssh.socket
    expect "the first boot's presets leave SSH off" fails ssh_starts
    expect "the image holds no Piper voice" test ! -e "$DATA/voices"
    expect "the usual sentences are made" test "$(find "$DATA/speech" -name '*.wav' | wc -l)" -gt 1000
    expect "both services are enabled" systemctl --quiet is-enabled zwergenstadt zwergenstadt-hotspot
    expect "the units are valid" test -z "$(systemd-analyze verify "$COPY"/systemd/*.service 2>&1 | tee >(cat >&2))"
    expect "the hotspot's name server takes its settings" dnsmasq --test --conf-dir=/etc/NetworkManager/dnsmasq-shared.d
    expect "the radio is on" grep -q WirelessEnabled=true /var/lib/NetworkManager/NetworkManager.state
    expect "the image holds no secret" test ! -e "$DATA/pairing.json" -a ! -e /etc/zwergenstadt/hotspot.conf
}

step_hotspot() {
    install_packages network-manager dnsmasq-base
    unshare --net --mount --uts python3 "$COPY/tools/prove_hotspot.py"
}

step_first_start() { unshare --net python3 "$COPY/tools/first_start.py"; }

property() { systemctl show --value --property="$1" zwergenstadt; }
page_answers() {
    nsenter -t 1 -n python3 -c 'import urllib.request as web; assert b"Zwergenstadt" in web.urlopen("http://127.0.0.1").read()'
}
restarts_after() {
    local before seconds
    before=$(property MainPID)
    kill "-$1" "$before"
    for ((seconds = 0; seconds < $2; seconds++)); do
        sleep 1
        [[ $(property MainPID) == "$before" || $(property SubState) != running ]] || return 0
    done
    return 1
}
service_may() {
    pkcheck --action-id "org.freedesktop.login1.$1" --process "$(property MainPID)" &>/dev/null
}

step_service() {
    expect "it runs unprivileged" test "$(stat -c %U "/proc/$(property MainPID)")" = zwergenstadt
    expect "the page answers on port 80, with no network" page_answers
    expect "it may power off" service_may power-off
    expect "it may not reboot" fails service_may reboot
    local restarts
    restarts=$(property NRestarts)
    sleep 70
    expect "it feeds its watchdog with no camera" test "$(property NRestarts)" = "$restarts"
    expect "it comes back after a crash" restarts_after KILL 30
    expect "it comes back after a hang" restarts_after STOP 120
    expect "the page answers again" page_answers
}

step_failed_start() {
    local before broken
    before=$(realpath "$CURRENT") broken=$(mktemp -d)
    cp -a "$COPY/." "$broken"
    sed -i 's/ serve / no-such-command /' "$broken/systemd/zwergenstadt.service"
    expect "a version that does not start is refused" fails "$broken/install.sh"
    expect "the old version is back" test "$(realpath "$CURRENT")" = "$before"
    expect "its page answers" page_answers
    rm -r "$broken"
}

step_failed_upgrade() {
    local before broken
    before=$(ls -d /opt/zwergenstadt/release-* && realpath "$CURRENT") broken=$(mktemp -d)
    cp -a "$COPY/." "$broken"
    rm -r "$broken/models"
    expect "an incomplete copy is refused" fails "$broken/install.sh"
    expect "nothing has changed" test "$(ls -d /opt/zwergenstadt/release-* && realpath "$CURRENT")" = "$before"
    expect "the old version works" zwergenstadt voice say --audio /tmp/hello.wav
    rm -r "$broken"
}

step_upgrade() {
    local before secrets
    before=$(realpath "$CURRENT") secrets=$(family_secrets)
    "$COPY/install.sh" >/dev/null
    expect "the old version is replaced" test ! -e "$before" -a -x "$CURRENT/bin/zwergenstadt"
    expect "pairing and settings are kept" test "$(family_secrets)" = "$secrets"
}

step_demo() {
    cd /home/parent
    unshare --net timeout "${DEMO_SECONDS:-0}" runuser -u parent -- zwergenstadt demo --silent | tee /tmp/demo.log ||
        expect "it was only stopped" test $? = 124
    expect "the demo reads a roll, with no network" grep -q '\[roll' /tmp/demo.log
    [[ -n ${DEMO_SECONDS:-} ]] || expect "the game ends" grep -q '\[game over' /tmp/demo.log
    expect "its pictures are the parent's" test -n "$(find zwergenstadt-demo -type f -user parent)"
    expect "the service owns all its data" test -z "$(find "$DATA" ! -user zwergenstadt)"
}

step_uninstall() {
    local secrets
    secrets=$(family_secrets)
    "$CURRENT/install.sh" --uninstall
    expect "the program is gone" test -z "$(find /opt /usr/local /etc/systemd /etc/polkit-1 -name '*zwergenstadt*')"
    expect "the data is kept" test "$(family_secrets)" = "$secrets"
    "$COPY/install.sh" --uninstall --delete-data
    expect "the data is gone" test ! -e "$DATA" -a ! -e /etc/zwergenstadt
    expect "the user is gone" test -z "$(getent passwd zwergenstadt || true)$(getent group zwergenstadt || true)"
}

if [[ ${1:-} == --inside ]]; then
    run_steps "${@:2}"
    exit
fi

[[ $# -ge 3 ]] || { sed -n '2,10s/^# \?//p' "$0" >&2 && exit 2; }
sandbox=("$REPOSITORY/tools/sandbox.sh" "$1" "$2" "$3")
steps=("${@:4}")
((${#steps[@]})) || steps=(install ${BOOT:+service failed_start} failed_upgrade upgrade demo uninstall)
BOOT='' copy_working_tree "${sandbox[@]}"
"${sandbox[@]}" env DEMO_SECONDS="${DEMO_SECONDS:-}" "$COPY/tools/prove_install.sh" --inside "${steps[@]}"
