"""The cards that lie on a bare table, over time: which have come and gone, and which each one is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.geometry.flats import Flat
from companion.geometry.rects import Floats, Picture, Rect, around, grown, holds, meet, middle, spanning
from companion.perception.detection import Detection
from companion.rules.box import Box, Card
from companion.world.card_search import CardSearch
from companion.world.card_sight import LAST_FRAME_S, LOOK_AGAIN_S, RIM_CUBES, CardSight, LyingCard
from companion.world.cells import Cells, differs, spread, tolerance_of
from companion.world.change import READ_MARGIN_CELLS, ChangeDetector
from companion.world.observation import Arm
from companion.world.sheets import SheetTracker
from companion.world.tracks import Track

GONE_SHARE, LEAST_IN_SIGHT = 0.6, 0.3
"""A card is gone if the first share of what is in sight has changed, and the second is in sight."""
ON_CARD_SHARE = 0.85
EDGE_CUBES = 0.08
"""The cells along a card's edge show both it and the table."""
TRIAL_S, WHOLE_TRIAL_S, LONGEST_TRIAL_S, SAME_SHARE = 4.0, 1.5, 12.0, 0.8
"""An unknown card is believed if after a time, which is shorter if all its sides show, this much of it is as it was."""
FIRST_SIGHT_S = 2.0
"""What turns up later has been laid, or lay under a child. Either way it is not the pile."""
EXPECTED_S, SELDOM_S = 12.0, 1.5
"""For this long after a house is done, the children's places are watched closely. Otherwise only this often."""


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


class CardTracker:
    def __init__(self, box: Box, changes: ChangeDetector, sheets: SheetTracker) -> None:
        self._box, self._changes, self._sheets = box, changes, sheets
        self._sight = CardSight(box, changes, sheets)
        self._search = CardSearch(self._sight, changes, sheets)
        self.lying: list[LyingCard] = []
        self._trials: list[_Trial] = []
        self._began = np.inf
        self._looked_at = self._peeked_at = self._expected_at = changes.t

    @property
    def mirrored(self) -> bool:
        return bool(self._sight.mirrored)

    def first_seen(self, cells: Cells) -> None:
        self._search.unproven |= spread(cells, READ_MARGIN_CELLS)

    def expect(self) -> None:
        """A child may be about to lay a card."""
        self._expected_at = self._changes.t

    def suspect(self, rect: Rect, arms: Callable[[], tuple[Arm, ...]] | None, tracks: Sequence[Track]) -> bool:
        """After a change that no stone explains; `arms` is None at a first sight. True if a card has gone."""
        gone = [card for card in self.lying if meet(around(card.corners), rect) and self._is_gone(card, tracks)]
        for card in gone:
            self.lying.remove(card)
            place = self._relearn_ground(card, tracks)
            self._search.unproven[self._changes.part(place)] = True
            rect = spanning([rect, place])
        self._search.suspect(rect, arms)
        return bool(gone)

    def look(self, picture: Picture, tracks: Sequence[Track], wants_houses: bool) -> bool:
        """For every frame. True if a card was found."""
        self._sight.wants_houses = wants_houses
        t, before = self._changes.t, len(self.lying)
        self._began = min(self._began, t)
        for card, sight in self._search.at_changes(picture, tracks, self._under_cards):
            self._found(card, tracks, sight)
        if t - self._looked_at < LOOK_AGAIN_S:
            return len(self.lying) > before
        self._looked_at = t
        for trial in list(self._trials):
            self._try(picture, trial, tracks)
        if self._changes.people.any() and (t - self._expected_at < EXPECTED_S or t - self._peeked_at >= SELDOM_S):
            self._peeked_at = t
            for card, sight in self._search.beside_children(picture, tracks, self._under_cards()):
                self._found(card, tracks, sight)
        for card in self.lying[:before] if wants_houses else ():
            if not card.fits and not card.drawn:
                self._sight.glimpse(picture, card)
            if not card.fits and not card.read:
                self._sight.look_again(picture, card, tracks)
        return len(self.lying) > before

    def shows(self, card: LyingCard, stone: Detection) -> bool:
        """Whether the stone's box lies on the card, so that it may be only drawn there."""
        return self._changes.share(self._sight.cells(card), stone.box) > ON_CARD_SHARE

    def house_of(self, card: LyingCard) -> Card | None:
        """What is to be built, if that is known."""
        if len(card.fits) == 1:
            return self._box.card(card.fits[0])
        return Card("", card.drawn) if card.drawn else None

    def warp(self, motion: Floats) -> None:
        """Follows a knocked camera."""
        self._trials = []
        self._search.forget()
        for card in self.lying:
            card.corners = np.asarray(cv2.perspectiveTransform(card.corners[None], motion)[0], np.float64)

    def flat(self, card: LyingCard) -> Flat:
        return self._sight.flat(card)

    def _under_cards(self) -> Cells:
        return self._sight.under([*self.lying, *(trial.card for trial in self._trials if trial.card.whole)])

    def _is_gone(self, card: LyingCard, tracks: Sequence[Track]) -> bool:
        own = self._sight.cells(card)
        seen = own & self._sight.in_sight(tracks, around(card.corners)) & ~self._changes.restless
        changed = seen & self._changes.differs_from_bare_table()
        return bool(seen.sum() > LEAST_IN_SIGHT * own.sum() and changed.sum() > GONE_SHARE * seen.sum())

    def _found(self, card: LyingCard, tracks: Sequence[Track], sight: Cells) -> None:
        trial = _Trial(card, self._changes.t, sight & self._sight.cells(card), self._changes.features)
        earlier = [other for other in self._trials if holds(around(other.card.corners), middle(around(card.corners)))]
        if card.fits or all(trial.worth > other.worth for other in earlier):
            self._trials = [other for other in self._trials if other not in earlier]
            card.laid = trial.since - self._began > FIRST_SIGHT_S and all(other.card.laid for other in earlier)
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
        stayed = same > SAME_SHARE * np.count_nonzero(trial.cells)
        if self._sight.wants_houses:
            self._sight.glimpse(picture, card)
        if card.fits or (stayed and waited >= (WHOLE_TRIAL_S if card.whole else TRIAL_S)):
            self._trials.remove(trial)
            self._take(card, tracks, trial.cells & ~changes.stirring(LAST_FRAME_S))
        elif waited > LONGEST_TRIAL_S:
            self._trials.remove(trial)

    def _take(self, card: LyingCard, tracks: Sequence[Track], sight: Cells) -> None:
        """From now on the card is the ground that stones stand on."""
        self.lying.append(card)
        self._sight.measure(card)
        self._relearn_ground(card, tracks)
        self._changes.adopt(sight & self._sight.cells(card, EDGE_CUBES))

    def _relearn_ground(self, card: LyingCard, tracks: Sequence[Track]) -> Rect:
        place = grown(around(card.corners), RIM_CUBES * self._sheets.cube_px)
        self._changes.relearn_bare_table(place, [track.detection.box for track in tracks])
        return place
