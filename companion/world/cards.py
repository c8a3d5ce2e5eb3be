"""The cards that lie on a bare table: where each one is, and which it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from companion.geometry.flats import Flat
from companion.geometry.pose import CameraPose
from companion.geometry.rects import Floats, Picture, Rect, around, grown, holds, meet, middle, spanning, whole
from companion.perception.illustration import PhotoMatcher, read_illustration
from companion.perception.lying import ANY_SIZE_CUBES, CardFinder, Outline, Size
from companion.rules.box import Box, Card, Piece
from companion.rules.houses import Stone, judge
from companion.world.cells import Cells, Shares, blobs, differs, rare_colours, spread, tolerance_of
from companion.world.change import ChangeDetector
from companion.world.observation import Arm
from companion.world.sheets import SheetTracker
from companion.world.still_things import still_things, table_in_sight
from companion.world.tracks import Track

LEAST_CUBES = 2.5
"""In square cubes: less of a card in sight is not worth a search."""
NARROWEST_CUBES = 1.9
"""A brick, seen aslant, outlines a narrower rectangle on the table."""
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
MOST_PEEKS, MORE_IN_SIGHT, PEEK_ANEW_S = 2, 1.1, 6.0
"""What passes for part of a child gets a few looks, more if this many times more shows, and others after a while."""
MOST_COMMON_SHARE = 0.5
"""With more of the table's or the floor's colours, it is only a place that a child has uncovered."""
RING_CUBES, LEAST_RING_SHARE = 0.7, 0.4
"""An unknown card needs this much table around it, or it may be the pattern on a sleeve."""
LOOK_AGAIN_S, MOST_LOOKS, BETTER_SIGHT = 0.3, 3, 0.06
"""What is not made out gets a few looks, and another whenever that much more of it comes into sight."""
TRIAL_S, WHOLE_TRIAL_S, SAME_SHARE = 4.0, 1.5, 0.8
"""An unknown card is believed if after that time, or less if all its sides show, this much of it is as it was."""
GIVE_UP_S = 12.0


@dataclass(eq=False)
class LyingCard:
    """`corners` are pixels. A card that is not `laid` lay there when its place was first seen."""

    corners: Floats
    laid: bool
    laid_by: tuple[Arm, ...]
    fits: tuple[str, ...] = ()
    drawn: tuple[Piece, ...] = ()
    whole: bool = False
    read: bool = False
    likeness: float = 0.0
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
class _Trial:
    """What looks like a card, but like none that is known. `cells` of it were in sight, and had those `features`."""

    card: LyingCard
    since: float
    cells: Cells
    features: Picture

    @property
    def worth(self) -> tuple[bool, int]:
        return self.card.whole, 0 if self.card.whole else int(np.count_nonzero(self.cells))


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
        self._trials: list[_Trial] = []
        self._sizes: list[Size] = []
        self._known_sizes: list[Size] = []
        """In cubes: of all cards that were seen whole, and of those that were recognised too."""
        self._peeked_at = changes.t
        self._peeks: dict[Rect, _Looks] = {}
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
        for suspicion in [other for other in self._suspicions if t - other.looks.at >= LOOK_AGAIN_S]:
            self._search(picture, suspicion, tracks)
        if t - self._peeked_at >= LOOK_AGAIN_S:
            self._peeked_at = t
            for trial in list(self._trials):
                self._try(picture, trial, tracks)
            if self._changes.people.any():
                self._peek(picture, tracks)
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
        self._suspicions, self._trials = [], []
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
        short, long = np.median(self._known_sizes or self._sizes, axis=0) * self._sheets.view.cube_mm
        return float(short), float(long)

    def _cells_of(self, flat: Flat) -> Cells:
        cells = np.zeros(self._changes.changed.shape, np.uint8)
        corners = np.round(flat.corners(self._camera) / self._changes.cell_px - 0.5).astype(np.int32)
        return np.asarray(cv2.fillConvexPoly(cells, corners, (1,))).view(np.bool_)

    def _peek(self, picture: Picture, tracks: Sequence[Track]) -> None:
        changes, cube_px, cube_mm = self._changes, self._sheets.cube_px, self._sheets.view.cube_mm
        table, explained = table_in_sight(changes), self._under_cards(whole(picture))
        for track in tracks:
            explained[changes.part(track.detection.box)] = True
        self._peeks = {rect: looks for rect, looks in self._peeks.items() if changes.t - looks.at < PEEK_ANEW_S}
        for thing in still_things(changes, table, explained, cube_px):
            rect, cubes = changes.bounds(thing), np.count_nonzero(thing) * (changes.cell_px / cube_px) ** 2
            known = next((other for other in self._peeks if holds(other, middle(rect))), rect)
            looks = self._peeks.setdefault(known, _Looks())
            if looks.count < MOST_PEEKS or cubes > MORE_IN_SIGHT * looks.best_sight:
                looks.count, looks.at, looks.best_sight = looks.count + 1, changes.t, max(cubes, looks.best_sight)
                sight = ~spread(~spread(thing | table, 1), 2) | table
                evidence = np.where(thing, 1, np.where(table, -1, HIDDEN_EVIDENCE)).astype(np.float32)
                side = (ANY_SIZE_CUBES[-1][1] + SEARCH_MARGIN_CUBES) * cube_mm
                within = Flat(complex(*self._camera.locate(middle(rect))), 1, side, side)
                if card := self._next_card(self._finder(picture, sight), evidence, within, True, ()):
                    self._found(card, tracks, sight)

    def _under_cards(self, near: Rect) -> Cells:
        cells, rim = np.zeros_like(self._changes.changed), RIM_CUBES * self._sheets.view.cube_mm
        for card in (*self.lying, *(trial.card for trial in self._trials if trial.card.whole)):
            if meet(around(card.corners), near):
                cells |= self._cells_of(self.flat(card).grown(rim))
        return cells

    def _sight(self, tracks: Sequence[Track], near: Rect) -> Cells:
        """A hand's margin is in sight, as long as it keeps still."""
        changes = self._changes
        sight = ~(changes.under_people() | changes.stirring(0.05))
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
        changes = self._changes
        part, evidence = changes.part(reach), np.full(sight.shape, HIDDEN_EVIDENCE, np.float32)
        odd = changes.differs_from_bare_table() & ~changes.unknown
        if self._unproven[part].any():
            odd |= (self._unproven | changes.unknown) & rare_colours(changes.features, ~changes.covered)
        free = sight & ~self._under_cards(reach)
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
            finder = self._finder(picture, sight)
            while card := self._next_card(finder, evidence, within, suspicion.laid, suspicion.arms):
                self._found(card, tracks, sight)
                evidence[self._cells_of(self.flat(card).grown(RIM_CUBES * cube_mm))] = -1
                if np.count_nonzero(evidence[near] > 0) * (changes.cell_px / cube_px) ** 2 < LEAST_CUBES:
                    break
            return
        suspicion.looks.at = changes.t
        if open_to_sight or changes.t - suspicion.since > GIVE_UP_S:
            self._suspicions.remove(suspicion)

    def _next_card(
        self, finder: CardFinder, evidence: Shares, within: Flat, laid: bool, arms: tuple[Arm, ...]
    ) -> LyingCard | None:
        cube_mm = self._sheets.view.cube_mm
        any_size = [(short * cube_mm, long * cube_mm) for short, long in ANY_SIZE_CUBES]
        for size in dict.fromkeys([self._size, self._size if self._known_sizes or len(self._sizes) > 3 else None]):
            rough, mean = finder.roughly(evidence, within, [size] if size else any_size)
            if mean >= LEAST_EVIDENCE:
                outline = finder.exactly(rough, size)
                card = LyingCard(outline.flat.corners(self._camera), laid, arms)
                if self._is_card(finder, card, outline) and (size or card.fits or outline.sides == 4):
                    return card
        return None

    def _is_card(self, finder: CardFinder, card: LyingCard, outline: Outline) -> bool:
        picture, hidden = finder.cut_out(outline.flat)
        if min(outline.flat.w, outline.flat.h) < NARROWEST_CUBES * self._sheets.view.cube_mm:
            return False
        if outline.sides < 2 or hidden.mean() > MOST_HIDDEN or _detail(picture, hidden) < LEAST_DETAIL:
            return False
        card.fits = self._matcher.match(picture, hidden).ids
        if not card.fits and not self._lies_on_table(outline.flat):
            return False
        card.whole = outline.sides == 4 and hidden.mean() < 5 * WHOLE_HIDDEN
        return bool(card.fits) or outline.sides >= (3 if self._sizes else 4)

    def _lies_on_table(self, flat: Flat) -> bool:
        cube_mm = self._sheets.view.cube_mm
        own = self._cells_of(flat)
        ring = self._cells_of(flat.grown(RING_CUBES * cube_mm)) & ~self._cells_of(flat.grown(RIM_CUBES * cube_mm))
        ring &= ~self._under_cards(around(flat.grown(cube_mm).corners(self._camera)))
        common = ~rare_colours(self._changes.features, ~self._changes.covered)
        return bool(ring.any() and common[ring].mean() > LEAST_RING_SHARE and common[own].mean() < MOST_COMMON_SHARE)

    def _found(self, card: LyingCard, tracks: Sequence[Track], sight: Cells) -> None:
        trial = _Trial(card, self._changes.t, sight & self._cells_of(self.flat(card)), self._changes.features)
        earlier = [other for other in self._trials if holds(around(other.card.corners), middle(around(card.corners)))]
        if card.fits or all(trial.worth > other.worth for other in earlier):
            self._trials = [other for other in self._trials if other not in earlier]
            card.laid_by = next((other.card.laid_by for other in earlier if other.card.laid_by), card.laid_by)
            if card.fits:
                self._take(card, tracks, sight)
            else:
                self._trials.append(trial)

    def _try(self, picture: Picture, trial: _Trial, tracks: Sequence[Track]) -> None:
        """A sleeve's pattern may look like a card, but it does not stay for long just as it was."""
        changes, card, waited = self._changes, trial.card, self._changes.t - trial.since
        part = changes.part(around(card.corners))
        now, then = changes.features[part], trial.features[part]
        same = np.count_nonzero(~differs(now, then, tolerance_of(then)) & trial.cells[part])
        sight = trial.cells & ~changes.stirring(0.05)
        stayed = same > SAME_SHARE * np.count_nonzero(trial.cells)
        if self.wants_houses:
            self._catch_a_glimpse(picture, card)
        if card.fits or (stayed and waited >= (WHOLE_TRIAL_S if card.whole else TRIAL_S)):
            self._trials.remove(trial)
            self._take(card, tracks, sight)
        elif waited > GIVE_UP_S:
            self._trials.remove(trial)

    def _take(self, card: LyingCard, tracks: Sequence[Track], sight: Cells) -> None:
        """From now on the card is the ground that stones stand on."""
        self.lying.append(card)
        if card.whole:
            flat = self.flat(card)
            short, long = sorted(side / self._sheets.view.cube_mm for side in (flat.w, flat.h))
            self._sizes.append((short, long))
            self._known_sizes += [(short, long)] * bool(card.fits)
        place = grown(around(card.corners), RIM_CUBES * self._sheets.cube_px)
        self._changes.relearn_bare_table(place, [track.detection.box for track in tracks])
        self._changes.adopt(sight & self._cells_of(self.flat(card).grown(RIM_MM)))

    def _catch_a_glimpse(self, picture: Picture, card: LyingCard) -> None:
        """A child who leans over a card may show it only for a moment, and it then passes for part of that child."""
        changes = self._changes
        stirred = changes.share(changes.stirring(LOOK_AGAIN_S), around(card.corners)) > 0
        if self._peeked_at < changes.t or not stirred:
            return
        finder = self._finder(picture, np.ones_like(changes.changed))
        if (likeness := self._matcher.likeness(finder.cut_out(self.flat(card))[0])) > card.likeness:
            card.likeness, flat = likeness, finder.exactly(self.flat(card), self._size).flat
            if fits := self._matcher.match(*finder.cut_out(flat)).ids:
                card.fits, card.corners = fits, flat.corners(self._camera)

    def _look_again(self, picture: Picture, card: LyingCard, tracks: Sequence[Track]) -> None:
        self._catch_a_glimpse(picture, card)

        def sight() -> float:
            return float(self._sight(tracks, around(card.corners))[self._cells_of(self.flat(card))].mean())

        if card.fits or card.read or not card.looks.due(self._changes.t, sight):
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
