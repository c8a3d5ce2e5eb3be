"""Stones are conserved: what one place gains, another has just lost. Either may be seen first."""

from dataclasses import dataclass, field
from math import inf

from companion.perception.colour import hue_gap
from companion.perception.detection import Detection
from companion.world.observation import Arm
from companion.world.tracks import Track

CARRY_S = 3.0
"""The time that a hand takes from the supply to a house."""
IN_HAND_S = 14.0
"""A stone that has not turned up by then was a misreading, or is in a pocket."""
OWED_S = 8.0
"""A hand may hide the place that a stone came from for this long after it was put down."""
SAME_HUE_DEG = {False: 20, True: 8}
"""Glare or shade may give a stone another name. The key says whether its colour seemed clear."""


@dataclass(frozen=True, eq=False)
class Missed:
    """A stone that left its `place` at that time. `visits` has when its hand first came to each building."""

    at: float
    stone: Detection
    place: str | None
    taken_by: tuple[Arm, ...]
    visits: dict[str, float] = field(default_factory=dict)


class Transit:
    def __init__(self) -> None:
        self._in_hand: list[Missed] = []
        self._unpaid: list[Track] = []
        self._paid: list[Track] = []

    def in_hand(self, t: float, colour: str | None = None) -> list[Missed]:
        self._in_hand = [entry for entry in self._in_hand if t - entry.at < IN_HAND_S]
        return [entry for entry in self._in_hand if colour in (None, entry.stone.colour)]

    def unpaid(self, t: float, colour: str) -> list[Track]:
        """The stones that have turned up, and that no place has been seen to lose."""
        self._unpaid = [track for track in self._unpaid if t - track.since < OWED_S]
        return [track for track in self._unpaid if track.detection.colour == colour]

    def left(self, t: float, stone: Track, taken_by: tuple[Arm, ...] = (), last_there: float = -inf) -> None:
        """What turned up before it was `last_there` is another stone. So is a faint one of another shape."""
        seen = stone.detection
        alike = (track for track in self.unpaid(t, seen.colour) if track.proven or track.seen_as == seen.kind)
        if stone in self._unpaid:
            self._unpaid.remove(stone)
        elif rivals := [track for track in alike if track.since >= last_there]:
            self._unpaid.remove(same := max(rivals, key=lambda track: float(track.detection.probs @ seen.probs)))
            same.vouch(seen)
        else:
            self._in_hand.append(Missed(t, seen, stone.place, taken_by))

    def arrived(self, t: float, stone: Track) -> None:
        seen = stone.detection
        reach = SAME_HUE_DEG[seen.colour_clear]
        near_in_hue = [
            e for e in self.in_hand(t) if e.stone.kind == seen.kind and hue_gap(e.stone.rgb, seen.rgb) < reach
        ]
        if rivals := self.in_hand(t, seen.colour) or near_in_hue:
            self._in_hand.remove(same := max(reversed(rivals), key=lambda entry: float(entry.stone.probs @ seen.probs)))
            stone.vouch(same.stone)
            stone.arms, stone.fetched = same.taken_by, same.place is None
            self._paid = [*(track for track in self._paid if t - track.since < CARRY_S), stone]
        elif faint := next((track for track in self._paid if _is_outshone(track, stone)), None):
            stone.vouch(faint.before)
            stone.arms, stone.fetched = faint.arms, faint.fetched
            faint.vouch(None)
            faint.fetched, self._unpaid = False, [*self._unpaid, faint]
        elif stone not in self._unpaid:
            self._unpaid.append(stone)

    def put_away(self, t: float, colour: str) -> None:
        """A stone of this colour has gone where nothing shows of it."""
        for entry in self.in_hand(t, colour)[:1]:
            self._in_hand.remove(entry)


def _is_outshone(faint: Track, stone: Track) -> bool:
    """A missed stone is expected, so that a patch of its colour may have passed for it a moment before it came."""
    alike = faint.before is not None and faint.before.colour == stone.detection.colour
    return alike and stone.since - faint.since < CARRY_S and not (faint.proven or faint.built) and stone.proven
