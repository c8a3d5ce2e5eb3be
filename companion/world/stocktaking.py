"""After a restart: nobody saw the newest stones come, but the game knows which stones there are."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from companion.perception.classes import DETECTOR_CLASSES
from companion.perception.detection import Detection, known_stone
from companion.world.memory import Kinds, Memory
from companion.world.scan import Scan
from companion.world.tracks import UNDOUBTED, Track, touching

READ_S = 0.6
"""The stones at a place that has come into sight are believed by then."""
AGREED_S = 3.0
"""The same stones must lack for this long: one may be in a hand."""


class Stocktaking:
    """`surplus` has the stones that are not to be counted."""

    def __init__(self, scan: Scan) -> None:
        self._scan, self._stock = scan, Kinds()
        self._unseen: list[tuple[int, int]] = []
        """Where the supply lay, and a child has been in the way so far."""
        self._all_seen_at = np.inf
        self._lacking = Kinds(), scan.t
        self.surplus: list[Track] = []

    def recall(self, memory: Memory) -> None:
        self._stock, self._unseen = memory.stones, list(memory.supply)

    def update(self, tracks: Sequence[Track], in_hand: Sequence[Detection]) -> None:
        """After each scan. A stone that lacks is not guessed at: with no hand to follow, it may be anywhere."""
        if not self._stock:
            return
        stones = [track for track in tracks if track.is_stone and track.detection.colour != "blue"]
        unwitnessed = sorted((s for s in stones if s.in_play and not s.arrived), key=lambda track: -track.peak)
        if not self._supply_was_seen():
            self.surplus = [stone for stone in unwitnessed if not stone.proven]
            return
        known = [*(s.detection for s in stones if s not in unwitnessed and not s.guessed), *in_hand]
        room = Counter(colour for colour, _ in self._stock.elements())
        room.subtract(seen.colour for seen in known)
        self.surplus = []
        for stone in unwitnessed:
            if stone.peak > UNDOUBTED or (room[stone.detection.colour] > 0 and _may_be_one(stone, stones)):
                room[stone.detection.colour] -= 1
            else:
                self.surplus.append(stone)
        self._name_shapes([stone for stone in unwitnessed if stone not in self.surplus], known)

    def _supply_was_seen(self) -> bool:
        scan = self._scan
        self._unseen = [(x, y) for x, y in self._unseen if scan.share(scan.unknown, (x - 1, y - 1, x + 1, y + 1))]
        if not self._unseen:
            self._all_seen_at = min(self._all_seen_at, scan.t)
        return bool(scan.t - self._all_seen_at >= READ_S)

    def _name_shapes(self, stones: Sequence[Track], known: Sequence[Detection]) -> None:
        """A built stone of a shape that the stock has no more of is one of those that it lacks."""
        lacking, misread = self._stock - Counter((seen.colour, seen.kind) for seen in known), list[Track]()
        for stone in sorted(stones, key=lambda track: track.built):
            if lacking[kind := (stone.detection.colour, stone.detection.kind)] > 0:
                lacking[kind] -= 1
            elif stone.built and not stone.before:
                misread.append(stone)
        if self._lacking[0] != +lacking:
            self._lacking = +lacking, self._scan.t
        for stone in misread if self._scan.t - self._lacking[1] >= AGREED_S else ():
            seen = stone.detection
            if shapes := [shape for colour, shape in +lacking if colour == seen.colour]:
                shape = max(shapes, key=lambda shape: seen.probs[DETECTOR_CLASSES.index(shape)])
                lacking[seen.colour, shape] -= 1
                stone.vouch(known_stone(seen.colour, shape, seen.box, seen.score))


def _may_be_one(stone: Track, stones: Sequence[Track]) -> bool:
    """A stone is faint because others hide it. What is faint all alone is a pattern on a shirt."""
    return stone.proven or any(other.proven and touching(stone.detection, other.detection) for other in stones)
