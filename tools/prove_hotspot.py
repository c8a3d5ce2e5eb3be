"""Has the real NetworkManager and dnsmasq run the hotspot's addresses, between a phone and a computer on the cable.

For prove_install.sh, which gives it a network and mounts of its own. A virtual cable stands in for the radio.
"""

import runpy
import shutil
import subprocess
import sys
import time
from pathlib import Path

SYSTEMD = Path(__file__).parents[1] / "systemd"
KEEPER = runpy.run_path(str(SYSTEMD / "hotspot.py"))
ON_THE_CABLE = "192.168.178.20"
WIRING = f"""
mount -t tmpfs tmpfs /run
mount -t tmpfs tmpfs /etc/NetworkManager
mount -t tmpfs tmpfs /var/lib
mkdir -p /run/dbus /var/lib/NetworkManager /var/lib/misc /etc/NetworkManager/dnsmasq-shared.d
ip link set lo up
ip netns add phone
ip netns add cable
ip link add wlan0 type veth peer name air netns phone
ip link add eth0 type veth peer name wire netns cable
ip address add 192.168.178.2/24 dev eth0
ip link set eth0 up
ip -n cable address add {ON_THE_CABLE}/24 dev wire
ip -n cable link set wire up
ip -n cable route add default via 192.168.178.2
ip -n phone address add 10.42.0.50/24 dev air
ip -n phone link set air up
ip -n phone route add default via {KEEPER["ADDRESS"]}
echo nameserver {KEEPER["ADDRESS"]} >/run/resolv.conf
"""
SETTINGS = "[main]\nauth-polkit=root-only\ndns=none\nno-auto-default=*\n[device]\nmatch-device=wlan0\nmanaged=1\n"


def works(*command: str) -> bool:
    return subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False).returncode == 0


def on_phone(code: str) -> bool:
    own_names = 'mount --bind /run/resolv.conf /etc/resolv.conf && exec "$@"'
    return works("ip", "netns", "exec", "phone", "sh", "-c", own_names, "-", sys.executable, "-c", code)


def reaches(host: str) -> bool:
    return on_phone(f"import socket; socket.create_connection(({host!r}, 80), 3)")


def expect(claim: str, holds: bool) -> None:
    if not holds:
        raise SystemExit(f"NOT SO: {claim}")
    print(f"ok: {claim}", flush=True)


def open_hotspot(without: str = "\0") -> bool:
    """The keeper's profile, but for its radio, and for the line that begins with `without`."""
    profile = KEEPER["Hotspot"]("name", "password").profile("wlan0").replace("type=wifi", "type=ethernet")
    sections = [section for section in profile.split("\n\n") if not section.startswith("[wifi")]
    lines = [line for line in "\n".join(sections).splitlines() if not line.startswith(without)]
    KEEPER["_write_secret"](KEEPER["PROFILE"], "\n".join(lines))
    for _ in range(60):  # NetworkManager is still starting.
        time.sleep(1)
        if works("nmcli", "connection", "load", str(KEEPER["PROFILE"])) and KEEPER["_connect"](KEEPER["UUID"], "wlan0"):
            return True
    return False


def main() -> None:
    subprocess.run(["sh", "-ec", WIRING], check=True)
    Path("/etc/NetworkManager/NetworkManager.conf").write_text(SETTINGS)
    shutil.copy(SYSTEMD / "dnsmasq.conf", "/etc/NetworkManager/dnsmasq-shared.d")
    listen = [sys.executable, "-c", "import socket, time; s = socket.create_server(('', 80)); time.sleep(900)"]
    running = [subprocess.Popen(["dbus-daemon", "--system", "--nofork", "--nopidfile"])]
    try:
        while not Path("/run/dbus/system_bus_socket").exists() and running[0].poll() is None:
            time.sleep(0.1)
        for command in (["NetworkManager", "--no-daemon"], listen, ["ip", "netns", "exec", "cable", *listen]):
            running.append(subprocess.Popen(command))
        expect("a hotspot opens without the routing rule", open_hotspot(without="routing-rule"))
        expect("a phone then reaches the cable's network", reaches(ON_THE_CABLE))
        expect("the keeper's hotspot opens", open_hotspot())
        expect("a phone reaches the Pi", reaches(KEEPER["ADDRESS"]))
        expect("it does not reach the cable's network", not reaches(ON_THE_CABLE))
        answer = f"import socket; assert socket.gethostbyname('probe.example') == {KEEPER['PROBE_ADDRESS']!r}"
        expect("every name has an address that is not private", on_phone(answer))
        expect("that is the Pi's", reaches("probe.example"))
        works("nmcli", "connection", "down", "uuid", KEEPER["UUID"])
        time.sleep(2)
        expect("the rule ends with the hotspot", "prohibit" not in subprocess.getoutput("ip rule"))
    finally:
        for process in reversed(running):
            process.terminate()
            process.wait()


if __name__ == "__main__":
    main()
