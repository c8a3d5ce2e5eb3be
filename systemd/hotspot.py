"""Opens the Pi's own Wi-Fi when no known one is in reach, and joins or forgets one as a parent asks on the page.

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
import unicodedata
import uuid as uuids
from dataclasses import dataclass
from pathlib import Path

SETTINGS = Path("/etc/zwergenstadt/hotspot.conf")
COUNTRY = SETTINGS.with_name("country")
# Under /run, so that nothing is left in NetworkManager's settings after a restart.
PROFILE = Path("/run/NetworkManager/system-connections/zwergenstadt-hotspot.nmconnection")
SAVED_PROFILES = Path("/etc/NetworkManager/system-connections")
EXCHANGE = Path("/run/zwergenstadt")
"""The page reads network.json here, and leaves join.json, forget-UUID.json or reset.json in requests/."""
UUID = "6f1d3c52-8a0e-4b7d-9c44-5a7e2b90d1f3"
ADDRESS = "10.42.0.1"
PROBE_ADDRESS = "203.0.113.1"
"""What dnsmasq.conf answers for every name. It is reserved for documentation, so it hides no real computer."""

STEP_SECONDS = 15
OFFLINE_SECONDS = 45
CONNECTING_SECONDS = 120
"""A wrong password keeps NetworkManager connecting for minutes."""
UNUSED_SECONDS = 180
ANSWER_SECONDS = 2
"""The phone must get its answer before the hotspot closes."""

_DISCONNECTED, _CONNECTED = 30, 100
_ENCRYPTED = ("wpa-psk", "sae", "wpa-eap", "wpa-eap-suite-b-192")
"""NetworkManager's other kinds of key are WEP, which anyone can break, and OWE, which may fall back to none."""
_PLAIN_ENGLISH = {"LC_ALL": "C.UTF-8", "LANGUAGE": "C"}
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

    def profile(self, device: str) -> str:
        """WPA2 on 2.4 GHz without protected management frames, which every phone and the Pi's firmware can do.

        A shared connection would pass the phones' packets on to the cable. The routing rule forbids that.
        It would also ignore a second address, so a local route makes PROBE_ADDRESS the Pi's.
        """
        name_bytes, password = _as_bytes(self.name.encode()), _escaped(self.password)
        return (
            f"[connection]\nid=zwergenstadt-hotspot\nuuid={UUID}\ntype=wifi\nautoconnect=false\n\n"
            f"[wifi]\nmode=ap\nband=bg\nssid={name_bytes}\n\n"
            f"[wifi-security]\nkey-mgmt=wpa-psk\nproto=rsn;\npairwise=ccmp;\ngroup=ccmp;\npmf=1\npsk={password}\n\n"
            f"[ipv4]\nmethod=shared\naddress1={ADDRESS}/24\n"
            f"route1={PROBE_ADDRESS}/32\nroute1_options=table=255,type=local\n"
            f"routing-rule1=priority 100 from 0.0.0.0/0 iif {device} type prohibit\n\n"
            "[ipv6]\nmethod=disabled\n"
        )


@dataclass(frozen=True)
class HomeWifi:
    """As a parent typed it."""

    name: str
    password: str
    country: str

    @classmethod
    def take(cls, request: Path) -> "HomeWifi | None":
        """The request is removed, whether it is good or not. One with no password is not good."""
        try:
            with os.fdopen(os.open(request, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
                asked = json.loads(file.read(4000))
            wifi = cls(asked["name"], asked["password"], asked["country"])
            good = 1 <= len(wifi.name.strip().encode()) <= 32 and wifi._passwords()
            return wifi if good and re.fullmatch("[A-Z]{2}", wifi.country) else None
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return None
        finally:
            _removed(request)

    def profiles(self, uuid: str, in_reach: list[bytes]) -> list[str]:
        """What the parent may have meant, the likeliest first. A name that is not in reach may be a hidden one."""
        typed = [name.encode() for name in dict.fromkeys((self.name.strip(), self.name)) if len(name.encode()) <= 32]
        alike = [name for name in in_reach if _loosely(name.decode(errors="replace")) == _loosely(self.name)]
        seen = [name for name in typed if name in in_reach] or alike[:1]
        return [
            f"[connection]\nid=zwergenstadt-home\nuuid={uuid}\ntype=wifi\nautoconnect-priority=1\n\n"
            f"[wifi]\nssid={_as_bytes(name)}\nhidden={'false' if seen else 'true'}\n\n"
            f"[wifi-security]\nkey-mgmt=wpa-psk\npsk={_escaped(password)}\n"
            for name in seen or typed
            for password in self._passwords()
        ]

    def _passwords(self) -> list[str]:
        """A phone's keyboard ends a word with a space, but a password may really end so."""
        both = dict.fromkeys((self.password.strip(), self.password))
        return [password for password in both if re.fullmatch(r"[ -~]{8,63}|[0-9a-fA-F]{64}", password)]


@dataclass(frozen=True)
class SavedWifi:
    uuid: str
    name: str
    encrypted: bool
    automatic: bool


def _loosely(name: str) -> str:
    """Without what a parent cannot see or type: kinds of space and apostrophe, emoji joiners, and capitals."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'")
    return re.sub("[\u200d\ufe0f]", "", plain).strip()


def _as_bytes(name: bytes) -> str:
    return "".join(f"{byte};" for byte in name)


def _escaped(password: str) -> str:
    """NetworkManager's files would drop a space at either end."""
    return password.replace("\\", "\\\\").replace(" ", "\\s")


class Keeper:
    """One radio cannot be a hotspot and look for networks at once. So it looks only while no phone is joined."""

    def __init__(
        self,
        settings: Path = SETTINGS,
        profile: Path = PROFILE,
        exchange: Path = EXCHANGE,
        saved: Path = SAVED_PROFILES,
        country: Path = COUNTRY,
    ) -> None:
        self._settings, self._hotspot = settings, Hotspot.load(settings)
        self._profile, self._exchange, self._saved = profile, exchange, saved
        self._offline = self._unused = 0
        self._country_file, self._country = country, country.read_text().strip() if country.exists() else None
        self._refused: str | None = None
        if self._country:  # The kernel forgets it at each start.
            _output("iw", "reg", "set", self._country)

    def obey_page(self) -> None:
        requests = self._exchange / "requests"
        join = requests / "join.json"
        if _removed(requests / "reset.json"):
            _removed(join)
            self._reset()
        elif forgotten := [path.stem.removeprefix("forget-") for path in requests.glob("forget-*") if _removed(path)]:
            self._forget([wifi for wifi in _saved_wifis() if wifi.uuid in forgotten])
        elif os.path.lexists(join):
            self._refused = None
            self.tell_page(joining=True)  # Before the request is gone, or the last outcome would pass for this one's.
            if wifi := HomeWifi.take(join):
                self._join(wifi)
        else:
            return
        self.tell_page()

    def tell_page(self, joining: bool = False) -> None:
        active, saved = [uuid for _, uuid in _radios().values()], _saved_wifis()
        status = {
            "format": 1,
            "name": self._hotspot.name,
            "password": self._hotspot.password,
            "address": ADDRESS,
            "hotspot_open": UUID in active,
            "country": self._country,
            "joined": next((wifi.name for wifi in saved if wifi.uuid in active), None),
            "joining": joining,
            "refused": self._refused,
            "saved": [{"id": wifi.uuid, "name": wifi.name, "encrypted": wifi.encrypted} for wifi in saved],
        }
        if self._exchange.is_dir():  # Only root and the service may enter it.
            _write_secret(self._exchange / "network.json", json.dumps(status), mode=0o644)

    def step(self) -> None:
        """Call it every STEP_SECONDS. It counts steps, as the Pi's clock may jump."""
        radios, saved = _radios(), _saved_wifis()
        known, unencrypted = _usable(saved), [wifi.uuid for wifi in saved if not wifi.encrypted]
        own = next((device for device, (_, uuid) in radios.items() if uuid == UUID), None)
        exposed = next((device for device, (_, uuid) in radios.items() if uuid in unencrypted), None)
        states = [state for state, _ in radios.values()]
        self._unused = self._unused + STEP_SECONDS if own and not _has_guests(own) else 0
        self._offline = self._offline + STEP_SECONDS if states and not own and _CONNECTED not in states else 0
        patience = OFFLINE_SECONDS if set(states) == {_DISCONNECTED} else CONNECTING_SECONDS
        if exposed and not own:  # The page is not served there, so staying would lock the parent out.
            print("Leaving a Wi-Fi that is not encrypted.")
            self._join_or_open(exposed)
        elif own and self._unused >= UNUSED_SECONDS and known:
            _nmcli("connection", "down", "uuid", UUID)
            self._join_or_open(own)
        elif self._offline >= patience or (self._offline and not known):
            self._join_or_open(next(iter(radios)))

    def _join(self, wifi: HomeWifi) -> None:
        """A Wi-Fi that cannot be joined is not kept, and the one before it stays."""
        time.sleep(ANSWER_SECONDS)
        self._country = wifi.country
        _write_secret(self._country_file, f"{wifi.country}\n")
        _output("iw", "reg", "set", wifi.country)
        _nmcli("radio", "wifi", "on")
        uuid, device = str(uuids.uuid4()), next(iter(_radios()), "wlan0")
        new, older = self._saved / f"zwergenstadt-{uuid}.nmconnection", list(self._saved.glob("zwergenstadt-*"))
        _nmcli("connection", "down", "uuid", UUID)
        joined = False
        for profile in wifi.profiles(uuid, _scan(device)):
            _write_secret(new, profile)
            _nmcli("connection", "load", str(new))
            if joined := _connect(uuid, device):
                break
        for path in older if joined else [new]:
            path.unlink(missing_ok=True)
        _nmcli("connection", "reload")
        if not joined:
            self._refused = wifi.name.strip()
            self._join_or_open(device)

    def _forget(self, wifis: list[SavedWifi]) -> None:
        time.sleep(ANSWER_SECONDS)
        for wifi in wifis:
            _nmcli("connection", "delete", "uuid", wifi.uuid)
        radios = _radios()
        if radios and all(state != _CONNECTED for state, _ in radios.values()):
            self._join_or_open(next(iter(radios)))

    def _reset(self) -> None:
        """As at the first start. The hotspot gets a new password, as the old one is on the family's phones."""
        time.sleep(ANSWER_SECONDS)
        for path in (self._settings, self._country_file):
            path.unlink(missing_ok=True)
        self._hotspot, self._country, self._refused = Hotspot.load(self._settings), None, None
        _nmcli("connection", "down", "uuid", UUID)
        self._forget(_saved_wifis())
        for path in self._saved.glob("*zwergenstadt-*"):  # NetworkManager may be away, or never have loaded one.
            path.unlink(missing_ok=True)

    def _join_or_open(self, device: str) -> None:
        self._offline = self._unused = 0
        if known := _usable(_saved_wifis()):
            _scan(device)
            in_reach = _nmcli("--fields", "CONNECTIONS.AVAILABLE-CONNECTIONS", "device", "show", device) or ""
            # NetworkManager itself never retries a network that once refused the password.
            for uuid in known:
                if uuid in in_reach and _connect(uuid, device):
                    print("Joined a known Wi-Fi.")
                    return
        _write_secret(self._profile, self._hotspot.profile(device))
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


def _saved_wifis() -> list[SavedWifi]:
    """Also those that Raspberry Pi Imager or a terminal has set up."""
    wifis, fields = [], "802-11-wireless.ssid,802-11-wireless-security.key-mgmt"
    for uuid, kind, automatic in _table("UUID,TYPE,AUTOCONNECT", "connection", "show"):
        if kind == "802-11-wireless" and uuid != UUID:
            shown = _nmcli("--escape", "no", "--get-values", fields, "connection", "show", "uuid", uuid)
            if shown is not None:
                lines = shown.removesuffix("\n").split("\n")
                wifis.append(SavedWifi(uuid, lines[0], len(lines) > 1 and lines[-1] in _ENCRYPTED, automatic == "yes"))
    return wifis


def _usable(wifis: list[SavedWifi]) -> list[str]:
    return [wifi.uuid for wifi in wifis if wifi.automatic and wifi.encrypted]


def _scan(device: str) -> list[bytes]:
    """The names in reach, the strongest first. They are bytes, which need not be UTF-8."""
    listed = _nmcli("--fields", "SSID-HEX", "device", "wifi", "list", "ifname", device, "--rescan", "yes") or ""
    return [bytes.fromhex(name) for name in re.findall("(?m)^(?:[0-9A-Fa-f]{2})+$", listed)]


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
        done = subprocess.run(command, stdout=subprocess.PIPE, timeout=60, check=True, env=os.environ | _PLAIN_ENGLISH)
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.decode(errors="replace")


def _removed(request: Path) -> bool:
    """Whether it was there."""
    with contextlib.suppress(OSError):
        request.unlink()
        return True
    return False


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
            keeper = Keeper(options.settings)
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
