"""Events as the flat lines that commands print and the parent's page shows."""

import re
from dataclasses import asdict
from typing import Any

from companion.rules import events
from companion.rules.events import Event
from companion.rules.state import State

Line = dict[str, Any]
_NAMES = {
    events.CardGiven: "card",
    events.RollMade: "roll",
    events.TowerGrew: "tower",
    events.HouseCompleted: "house_complete",
    events.Slipped: "slip",
}
_PLACED = (events.Slipped, events.HouseCompleted, events.HouseToppled, events.HouseFell)


def line_of(t: float, event: Event, state: State | None = None) -> Line:
    """With the `state` of a bare table, a line about a house says where that stands."""
    if isinstance(event, events.BlueTurned):
        return line(t, "symbol" if event.symbol else "no_symbol")
    name = _NAMES.get(type(event)) or re.sub(r"(?<=.)(?=[A-Z])", "_", type(event).__name__).lower()
    details = {key: list(value) if isinstance(value, tuple) else value for key, value in asdict(event).items()}
    if state and isinstance(event, _PLACED) and (where := state.house(event.plot).where):
        details["at"] = list(where.at)
    return line(t, name, **details)


def line(t: float, event: str, **details: object) -> Line:
    return {"t": round(t, 2), "event": event, **details}
