"""Opens the Pi's own Wi-Fi when no known one is in reach, and joins the one that a parent enters on the page.

It runs as root, so it imports nothing of the game, and trusts nothing in the page's request.
"""

import argparse
import configparser
import contextlib
import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
import uuid as uuids
from dataclasses import dataclass
from pathlib import Path

SETTINGS = Path("/etc/zwergenstadt/hotspot.conf")
COUNTRY = SETTINGS.with_name("country")
# Under /run, so that nothing is left in NetworkManager's settings after a restart.
PROFILE = Path("/run/NetworkManager/system-connections/zwergenstadt-hotspot.nmconnection")
SAVED_PROFILES = Path("/etc/NetworkManager/system-connections")
EXCHANGE = Path("/run/zwergenstadt")
"""The page reads network.json here, and leaves requests/join.json."""
UUID = "6f1d3c52-8a0e-4b7d-9c44-5a7e2b90d1f3"
ADDRESS = "10.42.0.1"

STEP_SECONDS = 15
OFFLINE_SECONDS = 45
CONNECTING_SECONDS = 120
"""A wrong password keeps NetworkManager connecting for minutes."""
UNUSED_SECONDS = 180
ANSWER_SECONDS = 2
"""The phone must get its answer before the hotspot closes."""

_DISCONNECTED, _CONNECTED = 30, 100
_PASSWORD_DIGITS = 10
"""Digits, because the voice has to say them."""


class HotspotError(Exception):
    """Its message names the cause and the cure."""


@dataclass(frozen=True)
class Hotspot:
    name: str
    password: str

    @classmethod
    def load(cls, path: Path) -> "Hotspot":
        """Makes up a name and a password the first time."""
        if not path.exists():
            password = f"{secrets.randbelow(10**_PASSWORD_DIGITS):0{_PASSWORD_DIGITS}d}"
            _write_secret(path, f"[hotspot]\nname = Zwergenstadt-{secrets.token_hex(2)}\npassword = {password}\n")
        settings = configparser.ConfigParser(interpolation=None)
        try:
            settings.read_string(path.read_text(encoding="utf-8-sig"))
            hotspot = cls(settings["hotspot"]["name"], settings["hotspot"]["password"])
        except (configparser.Error, KeyError, UnicodeError) as error:
            raise HotspotError(f"{path} is damaged. Delete it to get a new name and password.") from error
        if not (hotspot.name.isprintable() and 1 <= len(hotspot.name.encode()) <= 32):
            raise HotspotError(f"the name in {path} must be one line of 1 to 32 bytes. Correct it.")
        if not re.fullmatch(r"[ -~]{8,63}", hotspot.password):
            raise HotspotError(f"the password in {path} must have 8 to 63 characters, and no umlauts. Correct it.")
        return hotspot

    @property
    def qr_text(self) -> str:
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;"

    @property
    def profile(self) -> str:
        """WPA2 on 2.4 GHz without protected management frames, which every phone and the Pi's firmware can do."""
        name_bytes, password = _as_bytes(self.name), _escaped(self.password)
        return (
            f"[connection]\nid=zwergenstadt-hotspot\nuuid={UUID}\ntype=wifi\nautoconnect=false\n\n"
            f"[wifi]\nmode=ap\nband=bg\nssid={name_bytes}\n\n"
            f"[wifi-security]\nkey-mgmt=wpa-psk\nproto=rsn;\npairwise=ccmp;\ngroup=ccmp;\npmf=1\npsk={password}\n\n"
            f"[ipv4]\nmethod=shared\naddress1={ADDRESS}/24\n\n"
            "[ipv6]\nmethod=disabled\n"
        )


@dataclass(frozen=True)
class HomeWifi:
    name: str
    password: str
    country: str

    @classmethod
    def take(cls, request: Path) -> "HomeWifi | None":
        """The request is removed, whether it is good or not."""
        try:
            with os.fdopen(os.open(request, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
                asked = json.loads(file.read(2000))
            wifi = cls(asked["name"], asked["password"], asked["country"])
            good = 1 <= len(wifi.name.encode()) <= 32 and re.fullmatch(r"|[ -~]{8,64}", wifi.password)
            return wifi if good and wifi.name.isprintable() and re.fullmatch("[A-Z]{2}", wifi.country) else None
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return None
        finally:
            with contextlib.suppress(OSError):
                request.unlink()

    def profile(self, uuid: str) -> str:
        security = f"[wifi-security]\nkey-mgmt=wpa-psk\npsk={_escaped(self.password)}\n" if self.password else ""
        return (
            f"[connection]\nid=zwergenstadt-home\nuuid={uuid}\ntype=wifi\nautoconnect-priority=1\n\n"
            f"[wifi]\nssid={_as_bytes(self.name)}\n\n{security}"
        )


def _as_bytes(name: str) -> str:
    return "".join(f"{byte};" for byte in name.encode())


def _escaped(password: str) -> str:
    """NetworkManager's files would drop a space at either end."""
    return password.replace("\\", "\\\\").replace(" ", "\\s")


class Keeper:
    """One radio cannot be a hotspot and look for networks at once. So it looks only while no phone is joined."""

    def __init__(
        self,
        hotspot: Hotspot,
        profile: Path = PROFILE,
        exchange: Path = EXCHANGE,
        saved: Path = SAVED_PROFILES,
        country: Path = COUNTRY,
    ) -> None:
        self._hotspot, self._profile, self._exchange, self._saved = hotspot, profile, exchange, saved
        self._offline = self._unused = 0
        self._country_file, self._country = country, country.read_text().strip() if country.exists() else None
        self._joined: str | None = None
        self._refused: str | None = None
        if self._country:  # The kernel forgets it at each start.
            _output("iw", "reg", "set", self._country)

    def obey_page(self) -> None:
        """A Wi-Fi that cannot be joined is not kept, and the one before it stays."""
        if (wifi := HomeWifi.take(self._exchange / "requests/join.json")) is None:
            return
        time.sleep(ANSWER_SECONDS)
        self._country = wifi.country
        _write_secret(self._country_file, f"{wifi.country}\n")
        _output("iw", "reg", "set", wifi.country)
        _nmcli("radio", "wifi", "on")
        uuid, device = str(uuids.uuid4()), next(iter(_radios()), "wlan0")
        new, older = self._saved / f"zwergenstadt-{uuid}.nmconnection", list(self._saved.glob("zwergenstadt-*"))
        _write_secret(new, wifi.profile(uuid))
        _nmcli("connection", "load", str(new))
        _nmcli("connection", "down", "uuid", UUID)
        _nmcli("device", "wifi", "list", "ifname", device, "--rescan", "yes")
        joined = _connect(uuid, device)
        for profile in older if joined else [new]:
            profile.unlink(missing_ok=True)
        _nmcli("connection", "reload")
        self._joined, self._refused = (wifi.name, None) if joined else (self._joined, wifi.name)
        if not joined:
            self._join_or_open(device)
        self.tell_page()

    def tell_page(self) -> None:
        status = {
            "format": 1,
            "name": self._hotspot.name,
            "password": self._hotspot.password,
            "address": ADDRESS,
            "hotspot_open": any(uuid == UUID for _, uuid in _radios().values()),
            "country": self._country,
            "joined": self._joined,
            "refused": self._refused,
        }
        if self._exchange.is_dir():  # Only root and the service may enter it.
            _write_secret(self._exchange / "network.json", json.dumps(status), mode=0o644)

    def step(self) -> None:
        """Call it every STEP_SECONDS. It counts steps, as the Pi's clock may jump."""
        radios = _radios()
        own = next((device for device, (_, uuid) in radios.items() if uuid == UUID), None)
        states = [state for state, _ in radios.values()]
        self._unused = self._unused + STEP_SECONDS if own and not _has_guests(own) else 0
        self._offline = self._offline + STEP_SECONDS if states and not own and _CONNECTED not in states else 0
        patience = OFFLINE_SECONDS if set(states) == {_DISCONNECTED} else CONNECTING_SECONDS
        if own and self._unused >= UNUSED_SECONDS and _known_networks():
            _nmcli("connection", "down", "uuid", UUID)
            self._join_or_open(own)
        elif self._offline >= patience or (self._offline and not _known_networks()):
            self._join_or_open(next(iter(radios)))

    def _join_or_open(self, device: str) -> None:
        self._offline = self._unused = 0
        if known := _known_networks():
            _nmcli("device", "wifi", "list", "ifname", device, "--rescan", "yes")
            in_reach = _nmcli("--fields", "CONNECTIONS.AVAILABLE-CONNECTIONS", "device", "show", device) or ""
            # NetworkManager itself never retries a network that once refused the password.
            for uuid in known:
                if uuid in in_reach and _connect(uuid, device):
                    print("Joined a known Wi-Fi.")
                    return
        _write_secret(self._profile, self._hotspot.profile)
        _nmcli("connection", "load", str(self._profile))
        if _connect(UUID, device):
            print(f"Opened the hotspot {self._hotspot.name}.")
        else:
            print("The hotspot did not open. See 'journalctl -u NetworkManager'.")


def _radios() -> dict[str, tuple[int, str]]:
    """The state and the connection of each Wi-Fi device that is switched on."""
    radios = {}
    for device, kind, uuid in _table("DEVICE,TYPE,CON-UUID", "device", "status"):
        if kind == "wifi":
            state = re.match(r"\d+", _nmcli("--get-values", "GENERAL.STATE", "device", "show", device) or "")
            if state and int(state[0]) >= _DISCONNECTED:
                radios[device] = int(state[0]), uuid
    return radios


def _known_networks() -> list[str]:
    profiles = _table("UUID,TYPE,AUTOCONNECT", "connection", "show")
    return [uuid for uuid, kind, automatic in profiles if kind == "802-11-wireless" and automatic == "yes"]


def _has_guests(device: str) -> bool:
    """When in doubt yes, so that no parent is cut off."""
    stations = _output("iw", "dev", device, "station", "dump")
    return stations is None or "Station" in stations


def _connect(uuid: str, device: str) -> bool:
    return _nmcli("--wait", "40", "connection", "up", "uuid", uuid, "ifname", device) is not None


def _table(fields: str, *command: str) -> list[list[str]]:
    lines = (_nmcli("--escape", "no", "--fields", fields, *command) or "").splitlines()
    return [line.rsplit(":", fields.count(",")) for line in lines]


def _nmcli(*arguments: str) -> str | None:
    return _output("nmcli", "--terse", *arguments)


def _output(*command: str) -> str | None:
    """None if the command failed."""
    try:
        done = subprocess.run(command, stdout=subprocess.PIPE, timeout=60, check=True, env=os.environ | {"LC_ALL": "C"})
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.decode(errors="replace")


def _write_secret(path: Path, text: str, mode: int = 0o600) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    with os.fdopen(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fchmod(file.fileno(), mode)
        os.fsync(file.fileno())
    partial.replace(path)


def show(hotspot: Hotspot) -> None:
    print("With no known Wi-Fi in reach, the Pi opens its own. Note it down, or take a photo:")
    print(f"  Wi-Fi     {hotspot.name}\n  Password  {hotspot.password}\n  Page      http://{ADDRESS}/", flush=True)
    if shutil.which("qrencode"):
        subprocess.run(["qrencode", "--type=ANSIUTF8", "--margin=2"], input=hotspot.qr_text.encode(), check=False)
    if (_nmcli("radio", "wifi") or "").strip() == "disabled":
        print("Wi-Fi is switched off, so it cannot open. Set your country: sudo raspi-config nonint do_wifi_country DE")


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=("keep", "show", "close"))
    parser.add_argument("--settings", type=Path, default=SETTINGS)
    options = parser.parse_args(arguments)
    try:
        if options.action == "close":
            if PROFILE.exists():
                _nmcli("connection", "delete", "uuid", UUID)
                PROFILE.unlink(missing_ok=True)
        elif options.action == "show":
            show(Hotspot.load(options.settings))
        else:
            keeper = Keeper(Hotspot.load(options.settings))
            while True:
                keeper.tell_page()
                for _ in range(STEP_SECONDS):
                    time.sleep(1)
                    keeper.obey_page()
                keeper.step()
    except HotspotError as error:
        print(f"zwergenstadt: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        print(f"zwergenstadt: {error}. Run it with sudo, and check the free space.", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
