"""What is shown to the camera: cards on a sheet, and the undersides of blue stones on the meadow."""

from collections.abc import Collection, Sequence

import numpy as np

from companion.geometry.rects import Picture, Rect, area, grown, middle, spanning
from companion.layout import MEADOW
from companion.perception.cards import Drawing, identify
from companion.perception.overview import cards_on
from companion.perception.recogniser import Recogniser
from companion.world.change import LEAST_CELLS, ChangeDetector
from companion.world.observation import MeadowView
from companion.world.sheets import SheetTracker
from companion.world.tracks import Track

RIM_SHARE = 0.1
"""A sheet's rim is this share of its size in the picture. A hand there hides no card."""
PATIENCE_S = 1.0
"""After this long, a hand that stays on the sheet may do so, if it is off the cards."""
HIDDEN_CELLS = 4 * LEAST_CELLS
"""Fewer unsettled cells hide no line of a drawing."""
CARD_MM2 = 3600.0
"""About what a card's colours cover, foreshortened. More paint than the cards read explain is worth another look."""
LOOK_AGAIN_S = 0.25
MOST_LOOKS = 3
"""A passing shadow may spoil one look, so what is not recognised gets a few."""


class Shown:
    """`cards` are by sheet. A sheet that has changed is left out until it has been read again."""

    def __init__(self, recogniser: Recogniser, changes: ChangeDetector, sheets: SheetTracker) -> None:
        self._recogniser, self._changes, self._sheets = recogniser, changes, sheets
        self.cards: dict[str, tuple[Drawing, ...]] = {}
        self._looks: dict[str | Track, tuple[int, float]] = {}
        self._undersides: dict[Track, str] = {}
        self._laid: dict[str, tuple[Rect, float]] = {}
        """For each sheet: where and when something was laid down that is no stone or die."""

    def disturbed(self, sheet: str, laid: Rect | None) -> None:
        """`laid` is a change that dice and stones do not explain. One that they do may come with a card's going."""
        if laid or self.cards.get(sheet):
            self.cards.pop(sheet, None)
            self._looks.pop(sheet, None)
        if laid:
            before = self._laid.get(sheet, (laid,))[0]
            self._laid[sheet] = spanning([before, laid]), self._changes.t

    def read_cards(self, picture: Picture, wanted: Collection[str], built_on: Collection[str]) -> None:
        for name in (name for name in wanted if name in self._sheets.printed and name not in self.cards):
            if name in built_on:
                self.cards[name] = ()
            elif self._in_sight(name) and self._due(name):
                drawings, known = self._read(picture, name)
                if known or self._looks[name][0] >= MOST_LOOKS:
                    self.cards[name] = drawings
                    self._laid.pop(name, None)

    def _in_sight(self, sheet: str) -> bool:
        """The whole sheet or, if a hand stays on it, all that was laid there."""
        changes, zone = self._changes, self._sheets.zones[sheet]
        laid, since = self._laid.get(sheet, (zone, changes.t))
        part = changes.part(laid if changes.t - since > PATIENCE_S else grown(zone, -RIM_SHARE * area(zone) ** 0.5))
        return bool(
            np.count_nonzero(changes.restless[part] | changes.changed[part] | changes.unknown[part]) < HIDDEN_CELLS
        )

    def _read(self, picture: Picture, sheet: str) -> tuple[tuple[Drawing, ...], bool]:
        """Returns the drawings, and whether they are known cards and account for all that lies there."""
        changes, zone, deck = self._changes, self._sheets.zones[sheet], self._recogniser.box.cards
        view, part = self._sheets.lit(zone), changes.part(zone)
        cell_mm = changes.cell_px * view.cube_mm / view.cube_px(middle(zone))
        laid_mm2 = np.count_nonzero(~changes.shows_bare_table()[part] & ~changes.restless[part]) * cell_mm**2
        best: tuple[int, tuple[Drawing, ...]] = -1, ()
        for shaded in (False, True):
            drawings = tuple(
                d for d in cards_on(picture, view, sheet, shaded) if d.stones or sheet == MEADOW or identify(d, deck)
            )
            known = sum(bool(identify(drawing, deck)) for drawing in drawings)
            if known == len(drawings) and laid_mm2 < (known + 0.5) * CARD_MM2:
                return drawings, True
            best = max(best, (known, drawings), key=lambda reading: reading[0])
        return best[1], False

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

    @property
    def symbols(self) -> list[Track]:
        return [track for track, top in self._undersides.items() if top == "symbol"]

    def _due(self, subject: str | Track) -> bool:
        looks, last = self._looks.get(subject, (0, -np.inf))
        if due := self._changes.t - last >= LOOK_AGAIN_S:
            self._looks[subject] = looks + 1, self._changes.t
        return due
