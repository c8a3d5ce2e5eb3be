"""Starts both services as their units do, on a fresh image with no network. For prove_install.sh.

The radio is a stand-in, and the sound goes to a file.
"""

import http.client
import json
import os
import re
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

DATA, HOTSPOT, EVERY_NAME = Path("/var/lib/zwergenstadt"), "10.42.0.1", "203.0.113.1"
PROFILES, STATUS = Path("/etc/NetworkManager/system-connections"), Path("/run/zwergenstadt/network.json")
PATIENCE_S = 900
NMCLI = """#!/bin/sh
case "$*" in
*"device status") echo "wlan0:wifi:$(cat /run/radio 2>/dev/null)" ;;
*GENERAL.STATE*) [ -e /run/radio ] && echo 100 || echo 30 ;;
*"connection up uuid"*) echo "$7" >/run/radio && ip address replace 10.42.0.1/24 dev lo &&
    ip route replace local 203.0.113.1 dev lo ;;
*"connection down uuid $(cat /run/radio 2>/dev/null)") rm /run/radio ;;
*"connection show") ls /run/radio >/dev/null 2>&1 && echo "$(cat /run/radio):802-11-wireless:yes" ;;
*ssid*) printf 'Zuhause\\nwpa-psk\\n' ;;
*"connection delete uuid"*) rm -f /run/radio ;;
esac
"""


def start(unit: str, *prefix: str, **variables: str) -> subprocess.Popen[bytes]:
    text = Path(f"/etc/systemd/system/{unit}.service").read_text()
    own = dict(pair.split("=", 1) for line in re.findall("^Environment=(.*)", text, re.M) for pair in line.split())
    command = shlex.split(re.findall("^ExecStart=(.*)", text, re.M)[0])
    return subprocess.Popen([*prefix, *command], env=os.environ | own | variables, cwd=DATA)


def ask(method: str, path: str, body: object = None, **headers: str) -> http.client.HTTPResponse:
    connection = http.client.HTTPConnection(HOTSPOT, timeout=120)
    usual = {"X-Zwergenstadt": "1", "Content-Type": "application/json"}
    connection.request(method, path, body and json.dumps(body), usual | headers)
    return connection.getresponse()


def probe() -> http.client.HTTPResponse:
    connection = http.client.HTTPConnection(EVERY_NAME, timeout=120, source_address=(HOTSPOT, 0))
    connection.request("GET", "/generate_204", headers={"Host": "probe.invalid"})
    return connection.getresponse()


def expect(claim: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        try:
            if holds():
                return print(f"ok: {claim}", flush=True)
        except OSError:
            pass
        time.sleep(1)
    raise SystemExit(f"NOT SO: {claim}")


def main() -> None:
    tools, heard = Path(tempfile.mkdtemp()), Path("/tmp/heard.raw")
    (tools / "nmcli").write_text(NMCLI)
    (tools / "nmcli").chmod(0o755)
    Path("/etc/asound.conf").write_text(f'pcm.!default {{ type file; slave.pcm null; file "|cat >>{heard}" }}')
    subprocess.run("ip link set lo up && systemd-tmpfiles --create zwergenstadt.conf", shell=True, check=True)
    Path("/proc/sys/net/ipv4/ip_unprivileged_port_start").write_text("80")
    user = ("setpriv", "--reuid", "zwergenstadt", "--regid", "zwergenstadt", "--init-groups")
    running = [
        start("zwergenstadt-hotspot", PATH=f"{tools}:{os.environ['PATH']}"),
        start("zwergenstadt", *user, STATE_DIRECTORY=str(DATA), HOME=str(DATA), NOTIFY_SOCKET="/run/nobody"),
    ]
    try:
        expect("the page answers on the hotspot", lambda: b"Zwergenstadt" in ask("GET", "/").read())
        expect("a game has begun with no phone", (DATA / "journal.jsonl").exists)
        expect("it speaks", lambda: heard.stat().st_size > 100_000)
        expect("a phone that joins is welcomed", lambda: probe().getheader("Location") == f"http://{HOTSPOT}/welcome")
        ask("GET", "/welcome/done")
        expect("it may then leave its sign-in window", lambda: probe().status == 204)
        code = json.loads((DATA / "pairing.json").read_text())["code"]
        cookie = (ask("POST", "/api/pair", {"code": code}).getheader("Set-Cookie") or "").partition(";")[0]
        expect("Pico speaks", lambda: json.load(ask("GET", "/api/sound", Cookie=cookie))["voices"]["de"]["pico"])
        ask("PUT", "/api/network", {"name": "Zuhause", "password": "sehr geheim", "country": "DE"}, Cookie=cookie)
        expect("the home Wi-Fi is saved", lambda: list(PROFILES.glob("zw*")))
        expect("it is joined", lambda: json.loads(STATUS.read_text())["joined"])
        password = json.loads(STATUS.read_text())["password"]
        ask("POST", "/api/erase", Cookie=cookie)
        expect("deleting everything renews the hotspot", lambda: json.loads(STATUS.read_text())["password"] != password)
        expect("it is open, and the home Wi-Fi gone", lambda: json.loads(STATUS.read_text())["hotspot_open"])
        expect("no password is left", lambda: not list(PROFILES.glob("zw*")))
        expect("the service ends, for systemd to start it again", lambda: running[1].poll() is not None)
    finally:
        for process in running:
            process.terminate()
            process.wait()


if __name__ == "__main__":
    main()
