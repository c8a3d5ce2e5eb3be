"""Short and long presses, from the ups and downs of any number of switches."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal, Protocol

Press = Literal["short", "long"]

LONG_S = 2.0
"""A small child leans on a big button for a second without meaning anything by it."""
DRUMMING_S = 0.7
"""A press that follows another sooner is the same one: contacts bounce, and children drum."""


@dataclass(frozen=True)
class Edge:
    """`t` is monotonic. A switch that is `lost` was unplugged, or has turned out to be no button."""

    t: float
    to: Literal["down", "up", "lost"]


class Switch(Protocol):
    def edges(self) -> list[Edge]:
        """Those since the last call. It never blocks."""

    def close(self) -> None: ...


class Button:
    """For one thread. With no switches it is never pressed."""

    def __init__(self, switches: Sequence[Switch] = (), clock: Callable[[], float] = time.monotonic) -> None:
        self._switches, self._clock = switches, clock
        self._down_since: dict[Switch, float] = {}
        self._released_at = -inf

    def presses(self) -> list[Press]:
        """Those since the last call. A long one counts while it is still held, so that the child hears when to stop."""
        found: list[Press | None] = []
        for switch in self._switches:
            now = self._clock()
            found += [self._follow(switch, edge) for edge in switch.edges()]
            if now - self._down_since.get(switch, inf) >= LONG_S:
                del self._down_since[switch]
                found.append("long")
        return [press for press in found if press]

    def close(self) -> None:
        for switch in self._switches:
            switch.close()

    def _follow(self, switch: Switch, edge: Edge) -> Press | None:
        if edge.to == "down":
            self._down_since[switch] = edge.t
            return None
        since, before, self._released_at = self._down_since.pop(switch, None), self._released_at, edge.t
        if since is None or edge.to == "lost":
            return None
        if edge.t - since >= LONG_S:
            return "long"
        return "short" if since - before >= DRUMMING_S else None
