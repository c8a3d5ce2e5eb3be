"""Where on a bare table to look for a new card: at a change that no stone explains, and beside the children."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from companion.geometry.flats import Flat
from companion.geometry.rects import Picture, Rect, grown, holds, meet, middle, spanning
from companion.perception.lying import ANY_SIZE_CUBES
from companion.world.card_sight import LOOK_AGAIN_S, RIM_CUBES, CardSight, Looks, LyingCard
from companion.world.cells import Cells, Shares, blobs, rare_colours, spread
from companion.world.change import ChangeDetector
from companion.world.observation import Arm
from companion.world.sheets import SheetTracker
from companion.world.still_things import still_things, table_in_sight
from companion.world.tracks import Track

LEAST_CUBES = 2.5
"""In square cubes: less of a card in sight is not worth a search."""
CARD_CUBES, MOST_CUBES = 10.0, 120.0
"""About a card's area in the picture, and that of a whole deck."""
MOST_STIRRING = 0.25
"""A patch of which more has just moved is a sleeve."""
SEARCH_MARGIN_CUBES = 3.5
HIDDEN_EVIDENCE = -0.05
"""A hidden cell speaks a little against a card, which keeps the rectangle small where its size is open."""
MOST_PEEKS, MORE_IN_SIGHT, PEEK_ANEW_S = 2, 1.1, 6.0
"""What passes for part of a child gets a few looks, more if this many times more shows, and others after a while."""
BRIGHTER, SURROUND_CELLS = 1.45, 61
"""A card may have the floor's tint, but it is brighter than what lies around it by more than a cloth's checks are."""
GIVE_UP_S = 4.0
"""What a hand hides for longer makes a new change when that goes."""

Finding = tuple[LyingCard, Cells]
"""A card, and the cells that were in sight."""


@dataclass(eq=False)
class _Suspicion:
    """Something that is no stone has been put down there."""

    rect: Rect
    since: float | None
    arms: tuple[Arm, ...]
    looks: Looks = field(default_factory=Looks)


class CardSearch:
    def __init__(self, sight: CardSight, changes: ChangeDetector, sheets: SheetTracker) -> None:
        self._sight, self._changes, self._sheets = sight, changes, sheets
        self._suspicions: list[_Suspicion] = []
        self._peeks: dict[Rect, Looks] = {}
        self.unproven = np.zeros_like(changes.changed)
        """Cells in which the table has never been seen for sure: a card may have lain there from the start."""

    def suspect(self, rect: Rect, arms: Callable[[], tuple[Arm, ...]] | None) -> None:
        near = [other for other in self._suspicions if meet(other.rect, rect)]
        self._suspicions = [other for other in self._suspicions if other not in near]
        known = next((other.arms for other in near if other.arms), None) or (arms() if arms else ())
        looks = Looks(at=max((other.looks.at for other in near), default=-np.inf))
        self._suspicions.append(_Suspicion(spanning([rect, *(other.rect for other in near)]), None, known, looks))

    def forget(self) -> None:
        self._suspicions, self._peeks = [], {}

    def at_changes(self, picture: Picture, tracks: Sequence[Track], known: Callable[[], Cells]) -> Iterator[Finding]:
        """`known` gives the cells under the cards that have been found."""
        for suspicion in [other for other in self._suspicions if self._changes.t - other.looks.at >= LOOK_AGAIN_S]:
            yield from self._search(picture, suspicion, tracks, known())

    def beside_children(self, picture: Picture, tracks: Sequence[Track], known: Cells) -> Iterator[Finding]:
        changes, cube_mm = self._changes, self._sheets.view.cube_mm
        table, explained = table_in_sight(changes), known.copy()
        for track in tracks:
            explained[changes.part(track.detection.box)] = True
        self._peeks = {rect: looks for rect, looks in self._peeks.items() if changes.t - looks.at < PEEK_ANEW_S}
        for thing in still_things(changes, table, explained, self._sheets.cube_px):
            rect, cubes = changes.bounds(thing), self._cubes(thing)
            earlier = next((other for other in self._peeks if holds(other, middle(rect))), rect)
            looks = self._peeks.setdefault(earlier, Looks())
            if looks.count < MOST_PEEKS or cubes > MORE_IN_SIGHT * looks.best_sight:
                looks.count, looks.at, looks.best_sight = looks.count + 1, changes.t, max(cubes, looks.best_sight)
                # The outline of what hides a card must not be taken for that card's edge.
                sight = ~spread(~spread(thing | table, 1), 2) | table
                evidence = np.where(thing, 1, np.where(table, -1, HIDDEN_EVIDENCE)).astype(np.float32)
                within = self._square(rect, (ANY_SIZE_CUBES[-1][1] + SEARCH_MARGIN_CUBES) * cube_mm)
                if card := self._sight.find(picture, sight, evidence, within, known):
                    yield card, sight

    def _search(
        self, picture: Picture, suspicion: _Suspicion, tracks: Sequence[Track], known: Cells
    ) -> Iterator[Finding]:
        changes, cube_mm, cube_px = self._changes, self._sheets.view.cube_mm, self._sheets.cube_px
        suspicion.since = changes.t if suspicion.since is None else suspicion.since
        reach, near = grown(suspicion.rect, SEARCH_MARGIN_CUBES * cube_px), changes.part(grown(suspicion.rect, cube_px))
        sight = self._sight.in_sight(tracks, reach)
        evidence = self._evidence(sight, reach, known)
        cubes = self._cubes(evidence[near] > 0)
        if cubes < LEAST_CUBES or not suspicion.looks.due(changes.t, lambda: cubes / CARD_CUBES):
            suspicion.looks.at = changes.t
            if not changes.restless[near].any() or changes.t - suspicion.since > GIVE_UP_S:
                self._suspicions.remove(suspicion)
            return
        found, stirring = evidence > 0, changes.stirring(LOOK_AGAIN_S / 2)
        for part, own in blobs(spread(found, 1)):
            blob = np.zeros_like(found)
            blob[part] = own
            if not blob[near].any() or self._cubes(own) > MOST_CUBES or stirring[part][own].mean() > MOST_STIRRING:
                continue
            x0, y0, x1, y1 = rect = changes.bounds(blob)
            # What is far away is foreshortened, by at most this much.
            side = (max(x1 - x0, 2 * (y1 - y0)) / cube_px + 2 * SEARCH_MARGIN_CUBES) * cube_mm
            own_evidence = np.where((evidence > 0) & ~blob, 0, evidence).astype(np.float32)
            while self._cubes(own_evidence > 0) >= LEAST_CUBES and (
                card := self._sight.find(picture, sight, own_evidence, self._square(rect, side), known)
            ):
                card.laid_by = suspicion.arms
                evidence[self._sight.cells(card, RIM_CUBES)] = own_evidence[self._sight.cells(card, RIM_CUBES)] = -1
                yield card, sight

    def _evidence(self, sight: Cells, reach: Rect, known: Cells) -> Shares:
        changes = self._changes
        part, evidence = changes.part(reach), np.full(sight.shape, HIDDEN_EVIDENCE, np.float32)
        odd = changes.differs_from_bare_table(part) & ~changes.unknown[part]
        if self.unproven[part].any():
            grey = changes.small[part].mean(axis=2, dtype=np.float32)
            bright = grey > BRIGHTER * cv2.blur(grey, (SURROUND_CELLS,) * 2)
            strange = rare_colours(changes.features, ~changes.covered)[part] | bright
            odd |= (self.unproven | changes.unknown)[part] & strange
        free = sight[part] & ~known[part]
        # A card's ground may have the table's colour, but its rim and its drawing have not.
        filled = np.zeros_like(odd)
        for place, own in blobs(~spread(~spread(odd & free, 1), 1)):
            filled[place] |= own
        evidence[part] = np.where(free & filled, 1, np.where(sight[part], -1, HIDDEN_EVIDENCE))
        return evidence

    def _cubes(self, cells: Cells) -> float:
        return float(np.count_nonzero(cells) * (self._changes.cell_px / self._sheets.cube_px) ** 2)

    def _square(self, rect: Rect, side_mm: float) -> Flat:
        return Flat(complex(*self._sight.camera.locate(middle(rect))), 1, side_mm, side_mm)
