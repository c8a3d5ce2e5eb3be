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

DATA, HOTSPOT = Path("/var/lib/zwergenstadt"), "10.42.0.1"
PATIENCE_S = 900
NMCLI = """#!/bin/sh
case "$*" in
*"device status") echo "wlan0:wifi:$(cat /run/radio 2>/dev/null)" ;;
*GENERAL.STATE*) [ -e /run/radio ] && echo 100 || echo 30 ;;
*"connection up uuid"*) echo "$7" >/run/radio && ip address replace 10.42.0.1/24 dev lo ;;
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
        expect(
            "a phone that joins is led to the page",
            lambda: ask("GET", "/generate_204", Host="probe.invalid").getheader("Location") == f"http://{HOTSPOT}/",
        )
        code = json.loads((DATA / "pairing.json").read_text())["code"]
        cookie = (ask("POST", "/api/pair", {"code": code}).getheader("Set-Cookie") or "").partition(";")[0]
        expect("Pico speaks", lambda: json.load(ask("GET", "/api/sound", Cookie=cookie))["voices"]["de"]["pico"])
        ask("PUT", "/api/network", {"name": "Zuhause", "password": "sehr geheim", "country": "DE"}, Cookie=cookie)
        expect("the home Wi-Fi is saved", lambda: list(Path("/etc/NetworkManager/system-connections").glob("zw*")))
    finally:
        for process in running:
            process.terminate()
            process.wait()


if __name__ == "__main__":
    main()
