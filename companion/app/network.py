"""The service's side of the Wi-Fi. Only the keeper (systemd/hotspot.py) may change it, so the two trade files."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from companion.app.refusals import Refusal
from companion.storage.atomic import write_atomically
from companion.storage.codec import decoded

FORMAT = 1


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


class Network:
    def __init__(self) -> None:
        self._folder = Path(os.environ.get("ZWERGENSTADT_RUN", "/run/zwergenstadt"))

    @property
    def status(self) -> NetworkStatus | None:
        """None where no keeper runs."""
        try:
            status: NetworkStatus = decoded(NetworkStatus, json.loads((self._folder / "network.json").read_bytes()))
        except (OSError, ValueError):
            return None
        return status

    @property
    def hotspot(self) -> NetworkStatus | None:
        """The status, while the hotspot is open."""
        return status if (status := self.status) and status.hotspot_open else None

    def join(self, name: str, password: str, country: str) -> None:
        if self.status is None:
            raise Refusal("no_keeper")
        if not (name.isprintable() and 1 <= len(name.encode()) <= 32):
            raise Refusal("wifi_name")
        if not re.fullmatch(r"|[ -~]{8,63}|[0-9a-fA-F]{64}", password):
            raise Refusal("wifi_password")
        request = {"format": FORMAT, "name": name, "password": password, "country": country}
        write_atomically(self._folder / "requests/join.json", json.dumps(request).encode(), 0o640)
