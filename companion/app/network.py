"""The service's side of the Wi-Fi. Only the keeper (systemd/hotspot.py) may change it, so the two trade files."""

import json
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path

from companion.app.refusals import Refusal
from companion.storage.atomic import write_atomically
from companion.storage.codec import decoded

FORMAT = 1
PROBE_ADDRESS = "203.0.113.1"
"""The hotspot's second address, to which it leads every name."""


@dataclass(frozen=True)
class SavedWifi:
    """One that is not `encrypted` is never used."""

    id: str
    name: str
    encrypted: bool


@dataclass(frozen=True)
class NetworkStatus:
    """`name`, `password` and `address` are the hotspot's. `refused` names a Wi-Fi that could not be joined."""

    name: str
    password: str
    address: str
    hotspot_open: bool
    country: str | None = None
    joined: str | None = None
    refused: str | None = None
    joining: bool = False
    saved: tuple[SavedWifi, ...] = ()


class Network:
    def __init__(self) -> None:
        self._folder = Path(os.environ.get("ZWERGENSTADT_RUN", "/run/zwergenstadt"))

    @property
    def status(self) -> NetworkStatus | None:
        """None where no keeper runs."""
        waiting = os.path.lexists(self._folder / "requests/join.json")  # The keeper has yet to see it.
        try:
            status: NetworkStatus = decoded(NetworkStatus, json.loads((self._folder / "network.json").read_bytes()))
        except (OSError, ValueError):
            return None
        return replace(status, refused=None, joining=True) if waiting else status

    @property
    def hotspot(self) -> NetworkStatus | None:
        """The status, while the hotspot is open."""
        return status if (status := self.status) and status.hotspot_open else None

    def join(self, name: str, password: str, country: str) -> None:
        """Spaces at either end are passed on: only the keeper can find out whether they are meant."""
        if self.status is None:
            raise Refusal("no_keeper")
        if re.search("[\ud800-\udfff]", name) or not 1 <= len(name.strip().encode()) <= 32:
            raise Refusal("wifi_name")
        if not password:
            raise Refusal("wifi_no_password")
        if not any(re.fullmatch(r"[ -~]{8,63}|[0-9a-fA-F]{64}", meant) for meant in (password, password.strip())):
            raise Refusal("wifi_password")
        self._ask("join", name=name, password=password, country=country)

    def forget(self, wifi_id: str) -> None:
        if (status := self.status) is None:
            raise Refusal("no_keeper")
        if not any(wifi.id == wifi_id for wifi in status.saved):
            raise Refusal("gone")
        self._ask(f"forget-{wifi_id}")

    def reset(self) -> None:
        """Has every Wi-Fi forgotten, and the hotspot made anew. With no keeper the Wi-Fi is not ours to change."""
        if self.status:
            self._ask("reset")

    def _ask(self, request: str, **details: str) -> None:
        content = json.dumps({"format": FORMAT, **details}).encode()
        write_atomically(self._folder / f"requests/{request}.json", content, 0o640)
