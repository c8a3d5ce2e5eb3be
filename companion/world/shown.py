"""What is shown to the camera: cards on a sheet, and the undersides of blue stones on the meadow."""

from collections.abc import Collection, Sequence

import numpy as np

from companion.geometry.rects import Picture, area, grown, middle
from companion.layout import MEADOW
from companion.perception.cards import Drawing, identify
from companion.perception.overview import cards_on
from companion.perception.recogniser import Recogniser
from companion.world.cells import Cells, Part, Shares, differs, spread
from companion.world.scan import LEAST_CELLS, Scan
from companion.world.sheets import SheetTracker
from companion.world.tracks import Track

RIM_SHARE = 0.1
"""A sheet's rim is this share of its size in the picture. A hand there hides no card."""
LAID_CUBES = 1.0
"""In square cubes: less change on a sheet, beside its stones and dice, is no card that came or went."""
HIDDEN_CELLS = 4 * LEAST_CELLS
"""Fewer unsettled cells hide no line of a drawing."""
CARD_MM2 = 3600.0
"""About what a card's colours cover, foreshortened. More paint than the cards read explain is worth another look."""
LOOK_AGAIN_S = 0.15
MOST_LOOKS = 3
"""A passing shadow may spoil one look, so what is not recognised gets a few."""


class Shown:
    """`cards` are by sheet. A sheet that has changed is left out until it has been read again."""

    def __init__(self, recogniser: Recogniser, scan: Scan, sheets: SheetTracker) -> None:
        self._recogniser, self._scan, self._sheets = recogniser, scan, sheets
        self.cards: dict[str, tuple[Drawing, ...]] = {}
        self._looks: dict[str, tuple[int, float]] = {}
        self._tops: dict[Track, list[str]] = {}
        self._read_as: dict[str, tuple[Part, Picture, Cells, Shares]] = {}

    def read_cards(self, picture: Picture, wanted: Collection[str], built_on: Collection[str]) -> None:
        """After each scan."""
        scan = self._scan
        for name in (name for name in wanted if name in self._sheets.printed):
            zone = self._sheets.zones[name]
            part = scan.part(grown(zone, -RIM_SHARE * area(zone) ** 0.5))
            laid, covered = self._laid_on(name, part), scan.disturbed[part]
            if np.count_nonzero(laid) * (scan.cell_px / self._sheets.cube_px) ** 2 > LAID_CUBES and name in self.cards:
                del self.cards[name]
                self._looks.pop(name, None)
            if name in built_on:
                self.cards[name] = ()
            # A hand may stay on the sheet, if it is off all that was laid there.
            in_sight = np.count_nonzero(covered & spread(laid, 4) if laid.any() else covered) < HIDDEN_CELLS
            if name not in self.cards and in_sight and self._due(name):
                drawings, known = self._read(picture, name)
                if known or self._looks[name][0] >= MOST_LOOKS:
                    self.cards[name] = drawings
                    self._read_as[name] = (
                        part,
                        scan.features[part].copy(),
                        scan.shows.solid[part] | covered,
                        scan.shows.card[part],
                    )

    def _laid_on(self, sheet: str, part: Part) -> Cells:
        """Where it differs from how it was last read, but for people, stones and dice."""
        scan = self._scan
        if sheet not in self._read_as or self._read_as[sheet][0] != part:
            return ~scan.hidden[part] & (scan.shows.card[part] > 0.5)
        _, then, solid, card = self._read_as[sheet]
        other = differs(np.ascontiguousarray(scan.features[part]), then, np.ascontiguousarray(scan.tolerance[part]))
        other |= abs(scan.shows.card[part] - card) > 0.5  # a white card differs little from paper
        return other & ~scan.near_people[part] & ~spread(scan.shows.solid[part] | solid, 2)

    def _read(self, picture: Picture, sheet: str) -> tuple[tuple[Drawing, ...], bool]:
        """Returns the drawings, and whether they are known cards and account for all that lies there."""
        scan, zone, deck = self._scan, self._sheets.zones[sheet], self._recogniser.box.cards
        view, part = self._sheets.lit(zone), scan.part(zone)
        cell_mm = scan.cell_px * view.cube_mm / view.cube_px(middle(zone))
        laid_mm2 = np.count_nonzero(scan.shows.card[part] > 0.5) * cell_mm**2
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

    def undersides(self, picture: Picture, stones: Sequence[Track]) -> dict[Track, str]:
        """What these blue stones show. Two looks running must agree, or it is "unsure" after a few."""
        self._tops = {track: tops for track, tops in self._tops.items() if track in stones}
        for track in stones:
            tops, seen = self._tops.setdefault(track, []), track.detection
            if _agreed(tops) is None and self._scan.mean(self._scan.hidden, seen) < RIM_SHARE:
                whites = self._sheets.lit(grown(seen.box, seen.size)).whites
                tops.append(self._recogniser.faces.read_underside(picture, seen, whites))
        return {track: top for track, tops in self._tops.items() if (top := _agreed(tops))}

    def _due(self, subject: str) -> bool:
        looks, last = self._looks.get(subject, (0, -np.inf))
        if due := self._scan.t - last >= LOOK_AGAIN_S:
            self._looks[subject] = looks + 1, self._scan.t
        return due


def _agreed(tops: Sequence[str]) -> str | None:
    if len(tops) > 1 and tops[-1] == tops[-2] != "unsure":
        return tops[-1]
    return "unsure" if len(tops) > 2 * MOST_LOOKS else None
