"""Stones are conserved: what one place gains, another has just lost. Either may be seen first."""

from companion.perception.colour import hue_gap
from companion.perception.detection import Detection
from companion.world.tracks import Track

IN_HAND_S = 14.0
"""A stone that has not turned up by then was a misreading, or is in a pocket."""
OWED_S = 8.0
"""A hand may hide the place that a stone came from for this long after it was put down."""
SAME_HUE_DEG = {False: 20, True: 8}
"""Glare or shade may give a stone another name. The key says whether its colour seemed clear."""


class Transit:
    def __init__(self) -> None:
        self._in_hand: list[tuple[float, Detection]] = []
        self._unpaid: list[Track] = []

    def in_hand(self, t: float, colour: str | None = None) -> list[tuple[float, Detection]]:
        """The stones that are missed, each with the time at which it was taken."""
        self._in_hand = [entry for entry in self._in_hand if t - entry[0] < IN_HAND_S]
        return [entry for entry in self._in_hand if colour in (None, entry[1].colour)]

    def unpaid(self, t: float, colour: str) -> list[Track]:
        """The stones that have turned up, and that no place has been seen to lose."""
        self._unpaid = [track for track in self._unpaid if t - track.since < OWED_S]
        return [track for track in self._unpaid if track.detection.colour == colour]

    def left(self, t: float, stone: Track) -> None:
        seen = stone.detection
        if stone in self._unpaid:
            self._unpaid.remove(stone)
        elif rivals := self.unpaid(t, seen.colour):
            self._unpaid.remove(same := max(rivals, key=lambda track: float(track.detection.odds @ seen.odds)))
            same.vouch(seen)
        else:
            self._in_hand.append((t, seen))

    def arrived(self, t: float, stone: Track) -> None:
        seen = stone.detection
        reach = SAME_HUE_DEG[seen.colour_clear]
        near_in_hue = [e for e in self.in_hand(t) if e[1].kind == seen.kind and hue_gap(e[1].rgb, seen.rgb) < reach]
        if rivals := self.in_hand(t, seen.colour) or near_in_hue:
            self._in_hand.remove(same := max(reversed(rivals), key=lambda entry: float(entry[1].odds @ seen.odds)))
            stone.vouch(same[1])
        elif stone not in self._unpaid:
            self._unpaid.append(stone)

    def put_away(self, t: float, colour: str) -> None:
        """A stone of this colour has gone where nothing shows of it."""
        for entry in self.in_hand(t, colour)[:1]:
            self._in_hand.remove(entry)
