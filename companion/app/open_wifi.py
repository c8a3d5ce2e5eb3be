"""Whether one of this computer's addresses is in a Wi-Fi that anyone nearby can read.

It asks NetworkManager itself, so it also holds where no keeper runs, and before the keeper has looked.
"""

import contextlib
import subprocess
import time

from companion.app.addresses import interface_ips

FRESH_S = 10.0
_ENCRYPTED = ("wpa-psk", "sae", "wpa-eap", "wpa-eap-suite-b-192")
"""NetworkManager's other kinds of key are WEP, which anyone can break, and OWE, which may fall back to none."""


class OpenWifi:
    """Where NetworkManager has never answered, no Wi-Fi is known to be open."""

    def __init__(self) -> None:
        self._verdicts: dict[str, tuple[float, bool]] = {}

    def remembered(self, address: str) -> bool | None:
        """None when it is time to `check` again."""
        until, verdict = self._verdicts.get(address, (0.0, False))
        return verdict if time.monotonic() < until else None

    def check(self, address: str) -> bool:
        """Waits for NetworkManager. If that fails, the last verdict stands."""
        _, verdict = self._verdicts.get(address, (0.0, False))
        with contextlib.suppress(OSError, subprocess.SubprocessError):
            verdict = _is_open(address.partition("%")[0])
        self._verdicts[address] = time.monotonic() + FRESH_S, verdict
        return verdict


def _is_open(address: str) -> bool:
    for line in _nmcli("UUID,TYPE,DEVICE", "--active").splitlines():
        uuid, kind, device = line.split(":", 2)
        if kind == "802-11-wireless" and address in interface_ips(device):
            return _nmcli("802-11-wireless-security.key-mgmt", "uuid", uuid).strip() not in _ENCRYPTED
    return False


def _nmcli(fields: str, *which: str) -> str:
    command = ["nmcli", "--get-values", fields, "connection", "show", *which]
    return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=5, check=True).stdout
