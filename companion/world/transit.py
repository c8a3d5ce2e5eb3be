"""Stones are conserved: what a building gains, another place has just lost."""

from companion.perception.detection import Detection

IN_HAND_S = 14.0
"""A stone that has not turned up by then was a misreading, or is in a pocket."""
OWED_S = 5.0
"""A hand may hide the place that a stone came from for this long after it was built."""


class Transit:
    def __init__(self) -> None:
        self._in_hand: list[tuple[float, Detection]] = []
        self._owed: list[tuple[float, str]] = []

    def in_hand(self, t: float, for_s: float = 0) -> list[Detection]:
        """The stones that have been missed for at least that long."""
        self._in_hand = [(left_at, stone) for left_at, stone in self._in_hand if t - left_at < IN_HAND_S]
        return [stone for left_at, stone in self._in_hand if t - left_at >= for_s]

    def left(self, t: float, stone: Detection) -> None:
        self._owed = [(since, colour) for since, colour in self._owed if t - since < OWED_S]
        if debt := next((debt for debt in self._owed if debt[1] == stone.colour), None):
            self._owed.remove(debt)
        else:
            self._in_hand.append((t, stone))

    def arrived(self, t: float, colour: str, seen: Detection | None = None) -> Detection | None:
        """Returns the stone as it was seen before: of those in a hand, the one most like `seen`."""
        self.in_hand(t)
        fitting = [entry for entry in reversed(self._in_hand) if entry[1].colour == colour]
        if not fitting:
            self._owed.append((t, colour))
            return None
        best = max(fitting, key=lambda entry: float(entry[1].odds @ seen.odds) if seen else 0)
        self._in_hand.remove(best)
        return best[1]

    def owes(self, t: float, colour: str) -> bool:
        """A stone of this colour has turned up, and no place has been seen to lose it."""
        return any(own == colour and t - since < OWED_S for since, own in self._owed)
