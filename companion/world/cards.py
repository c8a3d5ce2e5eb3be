"""The cards that lie on a bare table: where each one is, and which it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import product

import cv2
import numpy as np

from companion.geometry.flats import Flat
from companion.geometry.pose import CameraPose
from companion.geometry.rects import Floats, Picture, Rect, around, grown, meet, middle, spanning
from companion.perception.illustration import PhotoMatcher, read_illustration
from companion.perception.lying import ANY_SIZE_CUBES, CardFinder, Outline, Size
from companion.rules.box import Box, Card, Piece
from companion.rules.houses import Stone, judge
from companion.world.cells import Cells, Shares, blobs, rare_colours, spread
from companion.world.change import ChangeDetector
from companion.world.observation import Arm
from companion.world.sheets import SheetTracker
from companion.world.tracks import Track

LEAST_CUBES = 2.5
"""In square cubes: less of a card in sight is not worth a search."""
SEARCH_MARGIN_CUBES = 3.5
HIDDEN_EVIDENCE = -0.05
"""A hidden cell speaks a little against a card, which keeps the rectangle small where its size is open."""
LEAST_EVIDENCE = 0.3
"""The mean within a card, of 1 for a cell that something covers and -1 for one that shows the table."""
LEAST_DETAIL = 0.025
"""A card is a picture: its brightness varies by this share in the small. A napkin's or a phone's does not."""
MOST_HIDDEN, WHOLE_HIDDEN = 0.55, 0.03
"""Shares of a card: with more hidden it is not believed, and with less its drawing can be read."""
GONE_SHARE, LEAST_IN_SIGHT = 0.6, 0.3
"""A card is gone if the first share of what is in sight has changed, and the second is in sight."""
RIM_MM = 2.0
RIM_CUBES = 0.3
"""What has changed this near a card is that card's edge and shadow."""
SEEK_EVERY_S, STILL_THING_S = 0.5, 0.7
LEAST_STRIP_CUBES, LEAST_EDGE_CUBES = 0.5, 1.5
"""In square cubes and in cubes: what must show of a card under a child, and of its edge against the table."""
SAME_PAINT_LEVELS = 12
_NEIGHBOUR_BINS = np.array([blue + 32 * green + 32**2 * red for blue, green, red in product((-1, 0, 1), repeat=3)])
LOOK_AGAIN_S, MOST_LOOKS, BETTER_SIGHT = 0.3, 3, 0.06
"""What is not made out gets a few looks, and another whenever that much more of it comes into sight."""
GIVE_UP_S = 20.0


@dataclass(eq=False)
class LyingCard:
    """`corners` are pixels. A card that is not `laid` lay there when its place was first seen."""

    corners: Floats
    laid: bool
    laid_by: tuple[Arm, ...]
    fits: tuple[str, ...] = ()
    drawn: tuple[Piece, ...] = ()
    read: bool = False
    looks: "_Looks" = field(default_factory=lambda: _Looks())


@dataclass
class _Looks:
    count: int = 0
    at: float = -np.inf
    best_sight: float = 0.0

    def due(self, t: float, sight: Callable[[], float]) -> bool:
        if t - self.at < LOOK_AGAIN_S:
            return False
        self.at, now = t, sight()
        if now < self.best_sight + BETTER_SIGHT and (self.count >= MOST_LOOKS or now < self.best_sight - BETTER_SIGHT):
            return False
        self.count, self.best_sight = self.count + 1, max(self.best_sight, now)
        return True


@dataclass(eq=False)
class _Suspicion:
    """Something that is no stone has been put down there."""

    rect: Rect
    since: float
    laid: bool
    arms: tuple[Arm, ...]
    looks: _Looks = field(default_factory=_Looks)


class CardTracker:
    """`wants_houses` is off on the free side, where a card's picture does not matter."""

    def __init__(self, box: Box, changes: ChangeDetector, sheets: SheetTracker) -> None:
        self._box, self._changes, self._sheets, self._matcher = box, changes, sheets, PhotoMatcher(box.cards)
        self.lying: list[LyingCard] = []
        self.wants_houses = True
        self._suspicions: list[_Suspicion] = []
        self._sizes: list[Size] = []
        self._sought_at = changes.t
        self._still_things = np.zeros_like(changes.changed)
        self._unproven = np.zeros_like(changes.changed)
        """Cells in which the table has never been seen for sure: a card may have lain there from the start."""

    def first_seen(self, cells: Cells) -> None:
        self._unproven |= cells

    def suspect(self, rect: Rect, arms: Callable[[], tuple[Arm, ...]] | None, tracks: Sequence[Track]) -> bool:
        """After a change that no stone explains; `arms` is None at a first sight. True if a card has gone."""
        gone = [card for card in self.lying if meet(around(card.corners), rect) and self._is_gone(card, tracks)]
        for card in gone:
            self.lying.remove(card)
            place = grown(around(card.corners), RIM_CUBES * self._sheets.cube_px)
            self._changes.relearn_bare_table(place, [track.detection.box for track in tracks])
            self._unproven[self._changes.part(place)] = True
            rect = spanning([rect, place])
        near = [other for other in self._suspicions if meet(other.rect, rect)]
        self._suspicions = [other for other in self._suspicions if other not in near]
        known = next((other.arms for other in near if other.arms), None) or (arms() if arms else ())
        laid = arms is not None and all(other.laid for other in near)
        looks = _Looks(at=max((other.looks.at for other in near), default=-np.inf))
        rect = spanning([rect, *(other.rect for other in near)])
        self._suspicions.append(_Suspicion(rect, self._changes.t, laid, known, looks))
        return bool(gone)

    def look(self, picture: Picture, tracks: Sequence[Track]) -> bool:
        """For every frame. True if a card was found."""
        t, before = self._changes.t, len(self.lying)
        if self._changes.people.any() and t - self._sought_at >= SEEK_EVERY_S:
            self._sought_at = t
            self._suspect_beside_children(tracks)
        for suspicion in [other for other in self._suspicions if t - other.looks.at >= LOOK_AGAIN_S]:
            self._search(picture, suspicion, tracks)
        for card in self.lying[:before]:
            if self.wants_houses and not card.fits and not card.drawn:
                self._look_again(picture, card, tracks)
        return len(self.lying) > before

    def house_of(self, card: LyingCard) -> Card | None:
        """What is to be built, if that is known."""
        if len(card.fits) == 1:
            return self._box.card(card.fits[0])
        return Card("", card.drawn) if card.drawn else None

    def warp(self, motion: Floats) -> None:
        """Follows a knocked camera."""
        self._suspicions = []
        for card in self.lying:
            card.corners = np.asarray(cv2.perspectiveTransform(card.corners[None], motion)[0], np.float64)

    def flat(self, card: LyingCard) -> Flat:
        return Flat.seen_at(card.corners, self._camera)

    @property
    def _camera(self) -> CameraPose:
        assert self._sheets.view.survey
        return self._sheets.view.survey.camera

    @property
    def _size(self) -> Size | None:
        if not self._sizes:
            return None
        short, long = np.median(self._sizes, axis=0) * self._sheets.view.cube_mm
        return float(short), float(long)

    def _cells_of(self, flat: Flat) -> Cells:
        cells = np.zeros(self._changes.changed.shape, np.uint8)
        corners = np.round(flat.corners(self._camera) / self._changes.cell_px - 0.5).astype(np.int32)
        return np.asarray(cv2.fillConvexPoly(cells, corners, (1,))).view(np.bool_)

    def _suspect_beside_children(self, tracks: Sequence[Track]) -> None:
        """A card that a child lays close by passes for part of that child. But its edge never stirs."""
        changes, cube_px = self._changes, self._sheets.cube_px
        still, odd = ~spread(changes.stirring(STILL_THING_S), 1), changes.differs_from_bare_table()
        things, table = still & odd & changes.covered, still & changes.shows_known_table() & ~odd
        for card in self.lying:
            things &= ~self._cells_of(self.flat(card).grown(RIM_CUBES * self._sheets.view.cube_mm))
        for track in tracks:
            things[changes.part(track.detection.box)] = False
        self._still_things, edge = np.zeros_like(things), things & spread(table, 1)
        for part, own in blobs(spread(~spread(~things, 1), 1)):
            large = np.count_nonzero(own) * (changes.cell_px / cube_px) ** 2 > LEAST_STRIP_CUBES
            if large and np.count_nonzero(own & edge[part]) * changes.cell_px > LEAST_EDGE_CUBES * cube_px:
                self._still_things[part] |= own
                x0, y0, x1, y1 = (changes.cell_px * n for n in (part[1].start, part[0].start, part[1].stop, part[0].stop))
                near = [other for other in self._suspicions if meet(other.rect, (x0, y0, x1, y1))]
                for other in near:
                    other.since = changes.t
                if not near:
                    self._suspicions.append(_Suspicion((x0, y0, x1, y1), changes.t, True, ()))

    def _of_a_piece(self, near: Rect) -> Cells:
        """The still things there, and what has just been uncovered of them: the cells next to them in their colours."""
        changes, part = self._changes, self._changes.part(near)
        seeds, result = self._still_things[part], np.zeros_like(self._still_things)
        if seeds.any():
            bins = (changes.small[part] // SAME_PAINT_LEVELS).astype(np.intp) @ (1, 32, 32**2)
            names, counts = np.unique(bins[seeds], return_counts=True)
            alike = np.isin(bins, (names[counts > 1, None] + _NEIGHBOUR_BINS).ravel()) & changes.differs_from_bare_table()[part]
            for place, own in blobs(~spread(~spread(np.ascontiguousarray(alike | seeds), 1), 1)):
                result[part][place] |= own & (own & seeds[place]).any()
        return result

    def _sight(self, tracks: Sequence[Track], near: Rect) -> Cells:
        """A hand's margin is in sight, as long as it keeps still."""
        changes = self._changes
        table = changes.shows_known_table() & ~changes.differs_from_bare_table()
        sight = ~((changes.under_people() & ~table & ~self._of_a_piece(near)) | changes.stirring(0.05))
        for stone in (t.detection for t in tracks if meet(t.detection.box, near)):
            part = changes.part(stone.box)
            sight[part] &= cv2.resize(stone.mask, sight[part].shape[::-1]) < 0.25
        return sight

    def _finder(self, picture: Picture, sight: Cells) -> CardFinder:
        return CardFinder(picture, self._camera, sight.astype(np.float32), self._changes.cell_px)

    def _is_gone(self, card: LyingCard, tracks: Sequence[Track]) -> bool:
        own = self._cells_of(self.flat(card))
        seen = own & self._sight(tracks, around(card.corners)) & ~self._changes.restless
        changed = seen & self._changes.differs_from_bare_table()
        return bool(seen.sum() > LEAST_IN_SIGHT * own.sum() and changed.sum() > GONE_SHARE * seen.sum())

    def _evidence(self, sight: Cells, reach: Rect) -> Shares:
        changes, rim = self._changes, RIM_CUBES * self._sheets.view.cube_mm
        part, evidence = changes.part(reach), np.full(sight.shape, HIDDEN_EVIDENCE, np.float32)
        odd = changes.differs_from_bare_table() & ~changes.unknown
        if self._unproven[part].any():
            odd |= (self._unproven | changes.unknown) & rare_colours(changes.features, ~changes.covered)
        free = sight.copy()
        for card in (card for card in self.lying if meet(around(card.corners), reach)):
            free &= ~self._cells_of(self.flat(card).grown(rim))
        # A card's ground may have the table's colour, but its rim and its drawing have not.
        filled = np.zeros_like(odd[part])
        for place, own in blobs(~spread(~spread(np.ascontiguousarray((odd & free)[part]), 1), 1)):
            filled[place] |= own
        evidence[part] = np.where(free[part], np.where(filled, 1, -1), np.where(sight[part], -1, HIDDEN_EVIDENCE))
        return evidence

    def _search(self, picture: Picture, suspicion: _Suspicion, tracks: Sequence[Track]) -> None:
        changes, cube_mm, cube_px = self._changes, self._sheets.view.cube_mm, self._sheets.cube_px
        reach = grown(suspicion.rect, SEARCH_MARGIN_CUBES * cube_px)
        sight = self._sight(tracks, reach)
        evidence = self._evidence(sight, reach)
        near = changes.part(grown(suspicion.rect, cube_px))
        cubes = np.count_nonzero(evidence[near] > 0) * (changes.cell_px / cube_px) ** 2
        open_to_sight = not changes.restless[near].any()
        if cubes >= LEAST_CUBES and suspicion.looks.due(changes.t, lambda: cubes / LEAST_CUBES / 4):
            x0, y0, x1, y1 = suspicion.rect
            span = np.ptp(self._camera.locate([(x0, y0), (x1, y0), (x1, y1), (x0, y1)]), axis=0).max()
            side = min(float(span), 4 * cube_mm * (x1 - x0 + y1 - y0) / cube_px) + 2 * SEARCH_MARGIN_CUBES * cube_mm
            within = Flat(complex(*self._camera.locate(middle(suspicion.rect))), 1, side, side)
            while card := self._next_card(self._finder(picture, sight), evidence, within, suspicion):
                self._take(card, tracks)
                evidence[self._cells_of(self.flat(card).grown(RIM_CUBES * cube_mm))] = -1
                if np.count_nonzero(evidence[near] > 0) * (changes.cell_px / cube_px) ** 2 < LEAST_CUBES:
                    break
            return
        suspicion.looks.at = changes.t
        if open_to_sight or changes.t - suspicion.since > GIVE_UP_S:
            self._suspicions.remove(suspicion)

    def _next_card(self, finder: CardFinder, evidence: Shares, within: Flat, suspicion: _Suspicion) -> LyingCard | None:
        cube_mm, evidence = self._sheets.view.cube_mm, evidence.copy()
        any_size = [(short * cube_mm, long * cube_mm) for short, long in ANY_SIZE_CUBES]
        for size in dict.fromkeys([self._size, self._size if len(self._sizes) > 2 else None]):
            rough, mean = finder.roughly(evidence, within, [size] if size else any_size)
            if mean >= LEAST_EVIDENCE:
                outline = finder.exactly(rough, size)
                card = LyingCard(outline.flat.corners(self._camera), suspicion.laid, suspicion.arms)
                if self._is_card(finder, card, outline) and (size or card.fits or outline.sides == 4):
                    return card
        return None

    def _is_card(self, finder: CardFinder, card: LyingCard, outline: Outline) -> bool:
        picture, hidden = finder.cut_out(outline.flat)
        if outline.sides < 2 or hidden.mean() > MOST_HIDDEN or _detail(picture, hidden) < LEAST_DETAIL:
            return False
        card.fits = self._matcher.match(picture, hidden).ids
        if outline.sides == 4 and hidden.mean() < 5 * WHOLE_HIDDEN:
            short, long = sorted(side / self._sheets.view.cube_mm for side in (outline.flat.w, outline.flat.h))
            self._sizes.append((short, long))
        return bool(card.fits) or outline.sides >= (3 if self._sizes else 4)

    def _take(self, card: LyingCard, tracks: Sequence[Track]) -> None:
        """From now on the card is the ground that stones stand on."""
        self.lying.append(card)
        place = grown(around(card.corners), RIM_CUBES * self._sheets.cube_px)
        in_sight = self._sight(tracks, place) & self._cells_of(self.flat(card).grown(RIM_MM))
        self._changes.relearn_bare_table(place, [track.detection.box for track in tracks])
        self._changes.adopt(in_sight)

    def _look_again(self, picture: Picture, card: LyingCard, tracks: Sequence[Track]) -> None:
        def sight() -> float:
            return float(self._sight(tracks, around(card.corners))[self._cells_of(self.flat(card))].mean())

        if card.read or not card.looks.due(self._changes.t, sight):
            return
        finder = self._finder(picture, self._sight(tracks, around(card.corners)))
        outline = finder.exactly(self.flat(card), self._size)
        cut_out, hidden = finder.cut_out(outline.flat)
        if outline.sides < 2:
            return
        card.fits = self._matcher.match(cut_out, hidden).ids
        if card.fits or outline.sides == 4:
            card.corners = outline.flat.corners(self._camera)
        untaught = not any(taught.photo for taught in self._box.cards) or card.looks.count >= MOST_LOOKS
        if not card.fits and untaught and hidden.mean() < WHOLE_HIDDEN:
            card.read, proposal = True, read_illustration(cut_out)
            if proposal.certain:
                house = [Stone("other", piece) for piece in proposal.stones]
                card.fits = tuple(own.id for own in self._box.cards if judge(own, house).verdict == "complete")
                card.drawn = () if card.fits else proposal.stones


def _detail(card: Picture, hidden: Cells) -> float:
    grey = cv2.GaussianBlur(cv2.cvtColor(card, cv2.COLOR_BGR2GRAY).astype(np.float32), (0, 0), 1.5)
    rim = round(0.15 * min(grey.shape))
    inner = ~spread(hidden, 6)[rim:-rim, rim:-rim]
    relief = (abs(grey - cv2.blur(grey, (15, 15))) / (grey.mean() + 1))[rim:-rim, rim:-rim]
    return float(np.percentile(relief[inner], 90)) if inner.any() else 0.0
