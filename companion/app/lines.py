"""Events as the flat lines that commands print and the parent's page shows."""

import re
from dataclasses import asdict
from typing import Any

from companion.rules import events
from companion.rules.events import Event

Line = dict[str, Any]
_NAMES = {
    events.CardGiven: "card",
    events.RollMade: "roll",
    events.TowerGrew: "tower",
    events.HouseCompleted: "house_complete",
    events.Slipped: "slip",
}


def line_of(t: float, event: Event) -> Line:
    if isinstance(event, events.BlueTurned):
        return line(t, "symbol" if event.symbol else "no_symbol")
    name = _NAMES.get(type(event)) or re.sub(r"(?<=.)(?=[A-Z])", "_", type(event).__name__).lower()
    return line(t, name, **{key: list(v) if isinstance(v, tuple) else v for key, v in asdict(event).items()})


def line(t: float, event: str, **details: object) -> Line:
    return {"t": round(t, 2), "event": event, **details}
