"""What a fixture's NAME.expected.json asks for, and how a command's output differs from it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from companion.app.lines import Line
from companion.geometry.rects import overlap
from companion.lab.scoring import ANSWER_S, COMPARED_KEYS
from companion.lab.truth_file import read_checked
from companion.words import Message, Words

SUFFIX = ".expected.json"
CHECKED_EVENTS = COMPARED_KEYS.keys() - {"house_fell"}
"""An accident may be left out."""
LEAST_VISIBLE = 0.6
"""A stone with less of it in sight need not be found."""
LEAST_OVERLAP = 0.5
_Box = tuple[float, float, float, float]


class _Stone(BaseModel):
    box: _Box
    colour: str
    shape: str
    visible: float = 1.0


class _Die(BaseModel):
    box: _Box
    top: str


class _Event(BaseModel):
    model_config = ConfigDict(extra="allow")

    event: str
    dice: list[str] = []


class Expected(BaseModel):
    """Only what the file names is checked."""

    box: str | dict[str, Any] | None = None
    known_misses: dict[str, str] = {}
    stones: list[_Stone] = []
    dice: list[_Die] = []
    cards: list[str | None] = []
    tower: int | None = None
    verdicts: dict[str, str] = {}
    cards_by_plot: dict[str, str] = {}
    auto: bool = False
    players: int | None = None
    game: int | None = None
    side: str | None = None
    kobold: int | None = None
    events: list[_Event] = []

    def parts(self, of_picture: bool) -> list[str]:
        if not of_picture:
            return ["events", "answers"] if "events" in self.model_fields_set else []
        named = [part for part in ("stones", "dice", "cards", "tower") if part in self.model_fields_set]
        return named + [f"plot {plot}" for plot in self.verdicts]


@dataclass(frozen=True)
class Result:
    """One part of one fixture. `known_miss` is the reason that the file gives for its differences."""

    part: str
    differences: tuple[Words, ...]
    known_miss: str | None = None

    @property
    def outcome(self) -> Literal["right", "differs", "known_miss", "mended"]:
        if self.known_miss is None:
            return "differs" if self.differences else "right"
        return "known_miss" if self.differences else "mended"

    @property
    def passed(self) -> bool:
        """A known miss that was mended fails, so that its entry goes."""
        return self.outcome in ("right", "known_miss")


def read_expected(case: Path) -> Expected:
    return read_checked(case.with_suffix(SUFFIX), Expected)


def compare(expected: Expected, output: Sequence[Line], of_picture: bool) -> list[Result]:
    """`output` is that of `see --json` for a picture, and else of `replay --json`."""
    return [
        Result(part, tuple(_differences(part, expected, output)), expected.known_misses.get(part))
        for part in expected.parts(of_picture)
    ]


def first_expectation(output: Sequence[Line], of_picture: bool) -> dict[str, Any]:
    """What `compare` accepts for this output."""
    if not of_picture:
        claims = (line for line in output if line["event"] in CHECKED_EVENTS)
        return {"events": [{key: line[key] for key in ("event", *COMPARED_KEYS[line["event"]])} for line in claims]}
    (seen,) = output
    return {
        "stones": [{key: stone[key] for key in ("box", "colour", "shape")} for stone in seen["stones"]],
        "dice": [{key: die[key] for key in ("box", "top")} for die in seen["dice"]],
        "cards": [card["id"] for card in seen["cards"]],
        "tower": seen["tower"],
        "verdicts": {plot: house["verdict"] for plot, house in seen["plots"].items()},
    }


def _differences(part: str, expected: Expected, output: Sequence[Line]) -> list[Words]:
    if part == "events":
        return _first_other_event(expected.events, output)
    if part == "answers":
        spoken = [line["t"] for line in output if line["event"] == "say"]
        rolls = [line["t"] for line in output if line["event"] == "roll"]
        silent = [roll for roll in rolls if not any(0 <= t - roll <= ANSWER_S for t in spoken)]
        return [Message("cli-fixture-unanswered", t=t) for t in silent]
    (seen,) = output
    if part == "stones":
        visible = [stone for stone in expected.stones if stone.visible >= LEAST_VISIBLE]
        return _not_found(visible, seen["stones"], ("colour", "shape"))
    if part == "dice":
        return _not_found(expected.dice, seen["dice"], ("top",))
    if part == "cards":
        return _unequal(expected.cards, [card["id"] for card in seen["cards"]])
    if part == "tower":
        return _unequal(expected.tower, seen["tower"])
    plot = part.removeprefix("plot ")
    return _unequal(expected.verdicts[plot], seen["plots"].get(plot, {}).get("verdict"))


def _unequal(wanted: object, got: object) -> list[Words]:
    return [] if wanted == got else [Message("cli-fixture-unequal", wanted=json.dumps(wanted), got=json.dumps(got))]


def _not_found(wanted: Sequence[_Stone | _Die], seen: Sequence[Line], keys: tuple[str, ...]) -> list[Words]:
    def fits(got: Line, want: _Stone | _Die) -> bool:
        return overlap(got["box"], want.box) > LEAST_OVERLAP and all(got[key] == getattr(want, key) for key in keys)

    missing = (want for want in wanted if not any(fits(got, want) for got in seen))
    return [Message("cli-fixture-not-found", wanted=want.model_dump_json(include={"box", *keys})) for want in missing]


def _first_other_event(events: Sequence[_Event], output: Sequence[Line]) -> list[Words]:
    """After the first difference the order is lost, and the rest would only be noise."""

    def comparable(event: Line, keys: Line) -> Line:
        return {key: sorted(event.get(key, ())) if key == "dice" else event.get(key) for key in keys}

    wanted = [event.model_dump(exclude_unset=True) for event in events if event.event in CHECKED_EVENTS]
    for want, got in zip_longest(wanted, (line for line in output if line["event"] in CHECKED_EVENTS)):
        if want is None or got is None or comparable(want, want) != comparable(got, want):
            return _unequal(want, got)
    return []
