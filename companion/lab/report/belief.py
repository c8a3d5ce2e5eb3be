"""What the companion believed at one moment, and which things an event was about."""

import math
from dataclasses import dataclass

from companion.app.lines import Line
from companion.geometry.rects import overlap
from companion.layout import KOBOLD
from companion.rules.state import State
from companion.world.observation import Observation, Thing


@dataclass(frozen=True)
class Belief:
    """`seen` is None while the camera is lost. `image` is the name of the drawn frame."""

    t: float
    seen: Observation | None
    state: State
    image: str


def things_about(event: Line, seen: Observation) -> list[Thing]:
    """`event` is a reported line or a true event."""
    if event["event"] in ("roll", "extra_throw", "passed_over", "other_dice_needed"):
        return [thing for thing in seen.things if thing.kind == "die"]
    if event["event"] in ("card", "deal_revised", "card_too_early", "sign"):
        return [thing for thing in seen.things if thing.kind == "card"]
    if event["event"] in ("tower", "symbol", "no_symbol", "game_over"):
        return [thing for thing in seen.things if thing.place == KOBOLD or _is_blue_stone(thing)]
    if event.get("box"):
        return [thing for thing in seen.things if overlap(thing.box, event["box"]) > 0]
    place = event.get("plot")
    if event.get("at") and (sites := seen.sites):  # The game numbers its plots otherwise than the sites are.
        place = min(sites, key=lambda number: math.dist(sites[number].at, event["at"]))
    return [thing for thing in seen.things if place and thing.place == str(place)]


def _is_blue_stone(thing: Thing) -> bool:
    return thing.kind == "stone" and any(name.startswith("blue") for name, _ in thing.readings[:1])
