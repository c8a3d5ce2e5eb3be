"""Fits whole stones to what is said of each place in a house's front."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from companion.geometry.rects import Floats
from companion.perception.classes import FACADE_CLASSES, FACADE_STEPS
from companion.rules.box import USUAL_SIZES

STONE_COST = 0.1


@dataclass(frozen=True)
class Tile:
    """`left` is in places; the others are in cube edges."""

    shape: str
    left: int
    level: int
    w: int
    h: int

    @property
    def middle(self) -> tuple[float, float, float]:
        """Along the front, behind it and above the table."""
        return self.left / FACADE_STEPS + self.w / 2, 0.5, self.level + self.h / 2

    def carries(self, upper: "Tile") -> bool:
        return self.level + self.h == upper.level and abs(self.middle[0] - upper.middle[0]) < (self.w + upper.w) / 2

    def places(self) -> Iterator[tuple[int, int, int]]:
        """The class, level and place of all that it fills."""
        for row in range(self.h):
            for step in range(self.w * FACADE_STEPS):
                half = ("low", "high")[row] if self.h > 1 else ("left", "right")[step // FACADE_STEPS]
                yield (
                    FACADE_CLASSES.index(half if self.shape == "brick" else self.shape),
                    self.level + row,
                    self.left + step,
                )

    def likelihood(self, log_odds: Floats) -> float:
        """Returns the likelihood of its weakest cube's worth of places. The outermost may be a neighbour's."""
        own = np.reshape([log_odds[place] for place in self.places()], (-1, FACADE_STEPS))
        return float(np.exp(own[:, 1:-1]).mean(axis=1).min())


def best_tiling(log_odds: Floats) -> list[Tile]:
    """`log_odds` is by class, level and place. Dijkstra's search, which fills the places in order from the bottom."""
    _, levels, width = log_odds.shape
    costs = (log_odds.max(axis=0) - log_odds) / FACADE_STEPS
    order = count()
    # In `taken`, bit 0 is the place that is next to fill.
    queue: list[tuple[float, int, int, int, tuple[Tile, ...]]] = [(0.0, 0, 0, 0, ())]
    done = set()
    choices: dict[int, list[tuple[float, int, Tile]]] = {}
    while True:
        cost, _, at, taken, tiles = heapq.heappop(queue)
        while taken & 1:
            at, taken = at + 1, taken >> 1
        if at == levels * width:
            return list(tiles)
        if (at, taken) in done:
            continue
        done.add((at, taken))
        level, left = divmod(at, width)
        if at not in choices:
            choices[at] = list(_choices(costs, level, left))
        heapq.heappush(queue, (cost + costs[0, level, left], next(order), at, taken | 1, tiles))
        for more, bits, tile in choices[at]:
            if not taken & bits:
                heapq.heappush(queue, (cost + more, next(order), at, taken | bits, (*tiles, tile)))


def _choices(costs: Floats, level: int, left: int) -> Iterator[tuple[float, int, Tile]]:
    _, levels, width = costs.shape
    if costs[0, level, left : left + 2 * FACADE_STEPS].sum() == 0:
        return
    for shape, (w, h) in (*USUAL_SIZES.items(), ("brick", (1, 2))):
        if left + w * FACADE_STEPS <= width and level + h <= levels:
            tile = Tile(shape, left, level, w, h)
            places = list(tile.places())
            bits = sum(1 << (row - level) * width + step - left for _, row, step in places)
            yield sum(costs[place] for place in places) + STONE_COST, bits, tile
