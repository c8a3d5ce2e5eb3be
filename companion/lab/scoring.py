"""Holds what a replay reported against what really happened."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from companion.app.lines import Line

Truth = Mapping[str, Any]
"""The content of a NAME.truth.json. Each of its `events` began at `from`, and was in plain sight at `t`."""

COMPARED_KEYS = {
    "card": ("player", "plot", "card"),
    "roll": ("player", "dice"),
    "symbol": (),
    "tower": ("height",),
    "slip": ("plot",),
    "house_complete": ("plot",),
    "house_toppled": ("plot",),
    "house_fell": ("plot",),
    "game_over": ("winner",),
}
"""The events that are scored. A key that the true event lacks is not compared."""
IN_TIME_S = 3.0
GAME_OVER_IN_TIME_S = 8.0
LATE_S = 20.0
"""Up to this long after its time, a true report is missed but not invented."""
ANSWER_S = 2.0
"""The voice should begin this soon after a roll was reported."""
_NEVER_DESERVED = ("passed_over", "gift_too_early")
_LEAVE_A_TRACE = ("card", "roll", "tower", "house_complete", "game_over")
"""A game that is joined later can still read these from the table."""


@dataclass(frozen=True)
class Score:
    """Of one game, or of several: `sum(scores, Score())`."""

    games: int = 0
    expected: Counter[str] = field(default_factory=Counter)
    """The true events by kind, without the optional ones."""
    reported: Counter[str] = field(default_factory=Counter)
    """Those of them that were reported rightly and in time."""
    claims: int = 0
    """All reported events of the scored kinds, true or not."""
    rolls_answered: int = 0
    truthful_games: int = 0
    """Games in which nothing was invented and nobody was wrongly reproached."""
    misses: tuple[Line, ...] = ()
    """True events. One that was reported late or in part has that line under `late`."""
    invented: tuple[Line, ...] = ()
    unjust: tuple[Line, ...] = ()
    """Reproaches that nobody deserved. An invented slip is one too."""

    def __add__(self, other: "Score") -> "Score":
        return Score(**{part.name: getattr(self, part.name) + getattr(other, part.name) for part in fields(self)})

    @property
    def late(self) -> int:
        return sum("late" in miss for miss in self.misses)

    @property
    def winners_right(self) -> int:
        return self.reported["game_over"]

    @property
    def untrue(self) -> tuple[Line, ...]:
        return (*self.invented, *(line for line in self.unjust if line["event"] != "slip"))

    def figures(self) -> dict[str, Any]:
        """As JSON. A pair is a count and its total."""
        return {
            "reported": [self.reported.total(), self.expected.total()],
            "by_kind": {
                kind: [self.reported[kind], self.expected[kind]] for kind in COMPARED_KEYS if self.expected[kind]
            },
            "late": self.late,
            "invented": [len(self.invented), self.claims],
            "unjust": len(self.unjust),
            "winners_right": [self.winners_right, self.expected["game_over"]],
            "rolls_answered": [self.rolls_answered, self.expected["roll"]],
        }


def score(lines: Iterable[Line], truth: Truth) -> Score:
    """`lines` are what `replay --json` prints. Each of them can stand for one true event only."""
    lines = list(lines)
    claims = [line for line in lines if line["event"] in COMPARED_KEYS]
    unmatched = list(claims)

    def match(true: Line, within_s: float, fits: Callable[[Line, Line], bool]) -> Line | None:
        for index, claim in enumerate(unmatched):
            if true["from"] <= claim["t"] <= true["t"] + within_s and fits(claim, true):
                return unmatched.pop(index)
        return None

    # All timely reports are matched first, so that a late match cannot take one of them.
    timely = [(true, match(true, _in_time_s(true), _agrees)) for true in truth["events"]]
    missed = [(true, match(true, LATE_S, _partly_agrees)) for true, claim in timely if claim is None]
    hits = [claim for true, claim in timely if claim and not true.get("optional")]
    spoken = [line["t"] for line in lines if line["event"] == "say"]
    reproaches = [line for line in lines if line["event"] in _NEVER_DESERVED]
    reproaches += [line for line in lines if line["event"] == "extra_throw"][_second_throws(truth) :]
    return Score(
        games=1,
        expected=Counter(true["event"] for true in truth["events"] if not true.get("optional")),
        reported=Counter(claim["event"] for claim in hits),
        claims=len(claims),
        rolls_answered=sum(
            any(0 <= t - claim["t"] <= ANSWER_S for t in spoken) for claim in hits if claim["event"] == "roll"
        ),
        truthful_games=int(bool(lines) and not unmatched and not reproaches),
        misses=tuple(true | {"late": late} if late else true for true, late in missed if not true.get("optional")),
        invented=tuple(unmatched),
        unjust=(*reproaches, *(claim for claim in unmatched if claim["event"] == "slip")),
    )


def truth_within(truth: Truth, start: float = 0.0, end: float = math.inf) -> Truth:
    """The truth for a replay of that stretch.

    What the stretch cuts, and what lies on the table from before, may be reported but need not be. After the first
    roll nobody can tell which child began, so players are then not compared.
    """
    joined_late = any(true["event"] == "roll" and true["from"] < start for true in truth["events"])
    events = []
    for true in truth["events"]:
        if true["from"] > end or (true["t"] < start and true["event"] not in _LEAVE_A_TRACE):
            continue
        if true["from"] < start or true["t"] + _in_time_s(true) > end:
            true = true | {"optional": True, "t": max(true["t"], start)}
        events.append({key: value for key, value in true.items() if not (joined_late and key == "player")})
    # An event from before must not take the report of a like one inside the stretch.
    return {**truth, "events": sorted(events, key=lambda true: true["from"] < start)}


def _in_time_s(true: Line) -> float:
    return GAME_OVER_IN_TIME_S if true["event"] == "game_over" else IN_TIME_S


def _second_throws(truth: Truth) -> int:
    """Filmed families that do not state it have one, in game 1 with three children or more."""
    return int(truth.get("second_throws", "table" in truth and truth["game"] == 1 and truth["players"] > 2))


def _agrees(claim: Line, true: Line) -> bool:
    """On a bare table a house is known by the `box` in which it stands."""
    if claim["event"] != true["event"]:
        return False
    for key in true.keys() & COMPARED_KEYS[true["event"]]:
        if Counter(claim.get(key)) != Counter(true[key]) if key == "dice" else claim.get(key) != true[key]:
            return False
    if not true.get("box"):
        return True
    (x0, y0, x1, y1), at = true["box"], claim.get("at")
    return bool(at and x0 <= at[0] <= x1 and y0 <= at[1] <= y1)


def _partly_agrees(claim: Line, true: Line) -> bool:
    """A roll may lack dice, or leave some unsure."""
    if not claim["event"] == true["event"] == "roll":
        return _agrees(claim, true)
    read = Counter(top for top in claim["dice"] if top != "unsure")
    return claim["player"] == true.get("player", claim["player"]) and read <= Counter(true["dice"])
