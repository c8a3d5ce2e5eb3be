"""What is shown to the camera: cards on a sheet, and the undersides of blue stones on the meadow."""

from collections.abc import Collection, Sequence

import numpy as np

from companion.geometry.rects import Picture, area, grown
from companion.layout import MEADOW
from companion.perception.cards import Drawing, identify
from companion.perception.overview import cards_on
from companion.perception.recogniser import Recogniser
from companion.world.change import LEAST_CELLS, ChangeDetector
from companion.world.observation import MeadowView
from companion.world.sheets import SheetTracker
from companion.world.tracks import Track

RIM_SHARE = 0.1
"""Of a sheet's size in the picture: a hand on this rim hides no card."""
LOOK_AGAIN_S = 0.3
MOST_LOOKS = 4
"""A passing shadow may spoil one look, so what is not recognised gets a few."""


class Shown:
    """`cards` are by sheet. A sheet that has changed is left out until it has been read again."""

    def __init__(self, recogniser: Recogniser, changes: ChangeDetector, sheets: SheetTracker) -> None:
        self._recogniser, self._changes, self._sheets = recogniser, changes, sheets
        self.cards: dict[str, tuple[Drawing, ...]] = {}
        self._looks: dict[str | Track, tuple[int, float]] = {}
        self._undersides: dict[Track, str] = {}
        self._had_cards: set[str] = set()

    def disturbed(self, sheet: str, only_dice: bool) -> None:
        """Dice and stones that come or go lay no card down, but may come with its being taken away."""
        if not only_dice or sheet in self._had_cards:
            self.cards.pop(sheet, None)
            self._looks.pop(sheet, None)

    def read_cards(self, picture: Picture, wanted: Collection[str], built_on: Collection[str]) -> None:
        changes, box = self._changes, self._recogniser.box
        for name in (name for name in wanted if name in self._sheets.zones and name not in self.cards):
            zone = self._sheets.zones[name]
            part = changes.part(grown(zone, -RIM_SHARE * area(zone) ** 0.5))
            if name in built_on:
                self.cards[name] = ()
            elif np.count_nonzero(changes.restless[part] | changes.changed[part]) < 4 * LEAST_CELLS and self._due(name):
                drawings = tuple(cards_on(picture, self._sheets.lit(zone), name))
                if all(identify(drawing, box.cards) for drawing in drawings) or self._looks[name][0] >= MOST_LOOKS:
                    self.cards[name] = drawings
                    self._had_cards = self._had_cards - {name} | ({name} if drawings else set())

    def meadow(self, picture: Picture, tracks: Sequence[Track]) -> MeadowView:
        stones = [track for track in tracks if track.place == MEADOW]
        self._undersides = {track: top for track, top in self._undersides.items() if track in stones}
        self._looks = {key: looks for key, looks in self._looks.items() if isinstance(key, str) or key in stones}
        for track in stones:
            box = track.detection.box
            if (
                track not in self._undersides
                and not self._changes.restless[self._changes.part(box)].any()
                and self._due(track)
            ):
                whites = self._sheets.lit(grown(box, track.detection.size)).whites
                top = self._recogniser.read_underside(picture, track.detection, whites)
                if top != "unsure" or self._looks[track][0] >= MOST_LOOKS:
                    self._undersides[track] = top
        signs = sorted(name for name, at in self._sheets.signs.items() if self._sheets.beyond_meadow(at) < 0)
        return MeadowView(tuple(self._undersides.values()), tuple(signs))

    def _due(self, subject: str | Track) -> bool:
        looks, last = self._looks.get(subject, (0, -np.inf))
        if due := self._changes.t - last >= LOOK_AGAIN_S:
            self._looks[subject] = looks + 1, self._changes.t
        return due
