"""One look at a card on a bare table: where its edges are, whether it is a card at all, and which."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import cv2
import numpy as np

from companion.geometry.flats import Flat
from companion.geometry.pose import CameraPose
from companion.geometry.rects import Floats, Picture, Rect, around, meet
from companion.perception.illustration import PhotoMatcher, read_illustration
from companion.perception.lying import ANY_SIZE_CUBES, CardFinder, Outline, Size
from companion.rules.box import Box, Piece
from companion.rules.houses import Stone, judge
from companion.world.cells import Cells, Shares, rare_colours, spread
from companion.world.change import ChangeDetector
from companion.world.observation import Arm
from companion.world.sheets import SheetTracker
from companion.world.tracks import Track

NARROWEST_CUBES = 1.9
"""A brick, seen aslant, outlines a narrower rectangle on the table."""
LEAST_EVIDENCE = 0.3
"""The mean within a card, of 1 for a cell that something covers and -1 for one that shows the table."""
LEAST_DETAIL = 0.025
"""A card is a picture: its brightness varies by this share in the small. A napkin's or a phone's does not."""
MOST_HIDDEN, HARDLY_HIDDEN, UNHIDDEN = 0.55, 0.15, 0.03
"""Shares of a card: with more hidden it is not believed, its size is not measured, and its drawing is not read."""
LEAST_LIKENESS = 0.15
"""What is less like every taught photo is not worth aligning with them."""
LOPSIDED_LIKENESS = 0.15
"""A card that is so much more like its photo than its mirror image is proves that the camera does not mirror."""
RIM_CUBES = 0.3
"""What has changed this near a card is that card's edge and shadow."""
MOST_COMMON_SHARE = 0.5
"""With more of the table's or the floor's colours, it is only a place that a child has uncovered."""
RING_CUBES, LEAST_RING_SHARE = 0.7, 0.4
"""An unknown card needs this much table around it, or it may be the pattern on a sleeve."""
USUAL_LENGTHS_CUBES = (3.0, 3.7, 4.4)
SURE_OF_SIZE_CARDS = 4
"""Until so many unknown cards or one known card have been measured, other sizes are tried too."""
LOOK_AGAIN_S, MOST_LOOKS, BETTER_SIGHT = 0.3, 3, 0.06
"""What is not made out gets a few looks, and another whenever that much more of it comes into sight."""
LAST_FRAME_S = 0.05
STONE_SHOWS = 0.25
"""Where a stone's mask is weaker, the table shows within its box."""


@dataclass
class Looks:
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
class LyingCard:
    """`corners` are pixels. A card that is not `laid` lay in sight from the start. A `whole` one showed all sides."""

    corners: Floats
    fits: tuple[str, ...] = ()
    whole: bool = False
    laid: bool = True
    laid_by: tuple[Arm, ...] = ()
    drawn: tuple[Piece, ...] = ()
    read: bool = False
    likeness: float = 0.0
    """The best so far, with any taught photo."""
    looks: Looks = field(default_factory=Looks)


class CardSight:
    """`wants_houses` is off on the free side, where a card's picture does not matter."""

    def __init__(self, box: Box, changes: ChangeDetector, sheets: SheetTracker) -> None:
        self._box, self._changes, self._sheets, self._matcher = box, changes, sheets, PhotoMatcher(box.cards)
        self.wants_houses = True
        self.mirrored: bool | None = None
        """Whether the camera mirrors its picture, once a taught card has shown it."""
        self._sizes: list[Size] = []
        self._known_sizes: list[Size] = []
        """In cubes: of all cards that were seen whole, and of those that were recognised too."""

    @property
    def camera(self) -> CameraPose:
        assert self._sheets.view.survey
        return self._sheets.view.survey.camera

    def flat(self, card: LyingCard) -> Flat:
        return _flat(card.corners.tobytes(), self.camera)

    def cells(self, card: LyingCard, rim_cubes: float = 0) -> Cells:
        """Shared, and not to be changed."""
        flat = self.flat(card).grown(rim_cubes * self._sheets.view.cube_mm)
        return _cells(flat, self.camera, self._changes.changed.shape, self._changes.cell_px)

    def under(self, cards: Sequence[LyingCard]) -> Cells:
        cells = np.zeros_like(self._changes.changed)
        for card in cards:
            cells |= self.cells(card, RIM_CUBES)
        return cells

    def in_sight(self, tracks: Sequence[Track], near: Rect) -> Cells:
        """A hand's margin is in sight, as long as it keeps still."""
        changes = self._changes
        sight = ~(changes.under_people() | changes.stirring(LAST_FRAME_S))
        for stone in (t.detection for t in tracks if meet(t.detection.box, near)):
            part = changes.part(stone.box)
            sight[part] &= cv2.resize(stone.mask, sight[part].shape[::-1]) < STONE_SHOWS
        return sight

    def measure(self, card: LyingCard) -> None:
        """All cards of a deck have one size."""
        if card.whole:
            flat = self.flat(card)
            short, long = sorted(side / self._sheets.view.cube_mm for side in (flat.w, flat.h))
            self._sizes.append((short, long))
            self._known_sizes += [(short, long)] * bool(card.fits)

    def find(self, picture: Picture, sight: Cells, evidence: Shares, within: Flat, others: Cells) -> LyingCard | None:
        """Returns the card on which the evidence is strongest. `others` are the cells under known cards."""
        cube_mm, finder = self._sheets.view.cube_mm, self._finder(picture, sight)
        any_size = [(short * cube_mm, long * cube_mm) for short, long in ANY_SIZE_CUBES]
        sure = self._known_sizes or len(self._sizes) >= SURE_OF_SIZE_CARDS
        for size in dict.fromkeys([self._size, self._size if sure else None]):
            rough, mean = finder.roughly(evidence, within, [size] if size else any_size)
            if mean < LEAST_EVIDENCE:
                continue
            outline = finder.exactly(rough, size)
            outline = finder.slid(outline, size) if size and outline.sides == 2 else outline
            if card := self._as_card(finder, outline, 3 if size else 4, others):
                return card
            if fits := self._recognised(*finder.cut_out(rough)):  # its edges are lost in a patterned cloth
                return LyingCard(rough.corners(self.camera), fits)
        return None if sure else self._of_a_photo_s_shape(finder, evidence, within)

    def _of_a_photo_s_shape(self, finder: CardFinder, evidence: Shares, within: Flat) -> LyingCard | None:
        """Where part of a card has the cloth's colour, the evidence makes it seem smaller than it is."""
        cube_mm, aspect = self._sheets.view.cube_mm, self._matcher.aspect
        for long in USUAL_LENGTHS_CUBES if aspect and self.wants_houses else ():
            rough, mean = finder.roughly(evidence, within, [(long * cube_mm / aspect, long * cube_mm)])
            if mean < LEAST_EVIDENCE / 2:
                break
            outline = finder.exactly(rough, None)
            if fits := self._recognised(*finder.cut_out(outline.flat)):
                return LyingCard(outline.flat.corners(self.camera), fits, outline.sides == 4)
        return None

    def glimpse(self, picture: Picture, card: LyingCard) -> None:
        """A child who leans over a card may show it only for a moment, and it then passes for part of that child."""
        if not self._changes.share(self._changes.stirring(LOOK_AGAIN_S), around(card.corners)):
            return
        finder = self._finder(picture, np.ones_like(self._changes.changed))
        if (likeness := self._matcher.likeness(finder.cut_out(self.flat(card))[0])) > card.likeness:
            card.likeness, flat = likeness, finder.exactly(self.flat(card), self._size).flat
            if fits := self._matcher.match(*finder.cut_out(flat)).ids:
                card.fits, card.corners = fits, flat.corners(self.camera)

    def look_again(self, picture: Picture, card: LyingCard, tracks: Sequence[Track]) -> None:
        """Whenever an unknown card shows better than before. One that nobody taught is read from its drawing."""
        sight = self.in_sight(tracks, around(card.corners))
        if not card.looks.due(self._changes.t, lambda: float(sight[self.cells(card)].mean())):
            return
        finder = self._finder(picture, sight)
        outline = finder.exactly(self.flat(card), self._size)
        if outline.sides < 2:
            return
        cut_out, hidden = finder.cut_out(outline.flat)
        card.fits = self._matcher.match(cut_out, hidden).ids
        self._look_for_mirror(cut_out, hidden, card.fits)
        if card.fits or outline.sides == 4:
            card.corners = outline.flat.corners(self.camera)
        untaught = not any(taught.photo for taught in self._box.cards) or card.looks.count >= MOST_LOOKS
        if not card.fits and untaught and hidden.mean() < UNHIDDEN:
            card.read, proposal = True, read_illustration(cut_out)
            if proposal.certain:
                house = [Stone("other", piece) for piece in proposal.stones]
                card.fits = tuple(own.id for own in self._box.cards if judge(own, house).verdict == "complete")
                card.drawn = () if card.fits else proposal.stones

    @property
    def _size(self) -> Size | None:
        if not self._sizes:
            return None
        short, long = np.median(self._known_sizes or self._sizes, axis=0) * self._sheets.view.cube_mm
        return float(short), float(long)

    def _finder(self, picture: Picture, sight: Cells) -> CardFinder:
        return CardFinder(picture, self.camera, sight.astype(np.float32), self._changes.cell_px)

    def _as_card(self, finder: CardFinder, outline: Outline, least_sides: int, others: Cells) -> LyingCard | None:
        if min(outline.flat.w, outline.flat.h) < NARROWEST_CUBES * self._sheets.view.cube_mm:
            return None
        picture, hidden = finder.cut_out(outline.flat)
        whole = outline.sides == 4 and bool(hidden.mean() < HARDLY_HIDDEN)
        card = LyingCard(outline.flat.corners(self.camera), self._recognised(picture, hidden), whole)
        if card.fits:
            return card
        outlined = outline.sides >= least_sides and hidden.mean() <= MOST_HIDDEN
        return card if outlined and _detail(picture, hidden) >= LEAST_DETAIL and self._on_table(card, others) else None

    def _recognised(self, cut_out: Picture, hidden: Cells) -> tuple[str, ...]:
        promising = hidden.mean() < MOST_HIDDEN and self._matcher.likeness(cut_out) > LEAST_LIKENESS
        fits = self._matcher.match(cut_out, hidden).ids if promising else ()
        self._look_for_mirror(cut_out, hidden, fits)
        return fits

    def _look_for_mirror(self, cut_out: Picture, hidden: Cells, fits: tuple[str, ...]) -> None:
        if self.mirrored is None and hidden.mean() < MOST_HIDDEN:
            image = np.ascontiguousarray(cut_out[:, ::-1])
            lead = self._matcher.likeness(image) - self._matcher.likeness(cut_out)
            if fits and lead < -LOPSIDED_LIKENESS:
                self.mirrored = False
            elif not fits and lead > LOPSIDED_LIKENESS / 3 and self._matcher.match(image, hidden[:, ::-1]).ids:
                self.mirrored = True

    def _on_table(self, card: LyingCard, others: Cells) -> bool:
        ring = self.cells(card, RING_CUBES) & ~self.cells(card, RIM_CUBES) & ~others
        common = ~rare_colours(self._changes.features, ~self._changes.covered)
        surrounded = ring.any() and common[ring].mean() > LEAST_RING_SHARE
        return bool(surrounded and common[self.cells(card)].mean() < MOST_COMMON_SHARE)


@lru_cache(maxsize=32)
def _flat(corners: bytes, camera: CameraPose) -> Flat:
    return Flat.seen_at(np.frombuffer(corners).reshape(4, 2), camera)


@lru_cache(maxsize=32)
def _cells(flat: Flat, camera: CameraPose, shape: tuple[int, ...], cell_px: float) -> Cells:
    corners = np.round(flat.corners(camera) / cell_px - 0.5).astype(np.int32)
    return np.asarray(cv2.fillConvexPoly(np.zeros(shape, np.uint8), corners, (1,))).view(np.bool_)


def _detail(card: Picture, hidden: Cells) -> float:
    grey = cv2.GaussianBlur(cv2.cvtColor(card, cv2.COLOR_BGR2GRAY).astype(np.float32), (0, 0), 1.5)
    rim = round(0.15 * min(grey.shape))
    inner = ~spread(hidden, 6)[rim:-rim, rim:-rim]
    relief = (abs(grey - cv2.blur(grey, (15, 15))) / (grey.mean() + 1))[rim:-rim, rim:-rim]
    return float(np.percentile(relief[inner], 90)) if inner.any() else 0.0
