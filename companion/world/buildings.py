"""Which building each stone belongs to, and how the buildings stand."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

import numpy as np

from companion.geometry.building import Building, Options, fit_building, options_for
from companion.geometry.plan import fit_plan
from companion.geometry.pose import Sheet
from companion.geometry.rects import rounded
from companion.layout import KOBOLD, MEADOW
from companion.perception.classes import DETECTOR_CLASSES
from companion.perception.detection import Detection
from companion.perception.placing import CERTAIN_SCORE, CERTAIN_SHAPE_PROB, FIELD_MARGIN_MM, in_front
from companion.perception.recogniser import Recogniser
from companion.perception.view import View
from companion.rules.box import Card, Piece
from companion.rules.houses import Stone, judge
from companion.world.sheets import SheetTracker
from companion.world.supply import SupplyPlaces, on_table
from companion.world.tracks import Track, touching

BESIDE_MM = 40.0
"""A stone that is put down this near a plot's field is built, unless it lies with the supply."""
BEFORE_LINE_CUBES = 1.5
"""Where the supply has spilled onto a sheet, only what is nearer to the line than this is built."""
JOINING_COST = 9.0
"""A stone that fits a building at a lower cost than this belongs to it, wherever its box seems to stand.
Twice as much is allowed for deep buildings, and again where nothing else would explain the stone."""
NEIGHBOUR_CUBES = 2.3
"""On the table, a stone this near one of a building's belongs to it."""
STRAINED_COST = 4.0
"""For each stone. A worse fit is tried again from the bottom of the picture up, as a house may have been rebuilt."""
CLEAR_PROB = 0.55
"""With less of the search agreeing on a stone's shape and level, there is no verdict."""
PLAN_MARGIN, PLAN_MARGIN_IN_DOUBT = 2.0, 7.0
"""The card's arrangement may cost this much more than the best, and more where the best is unclear itself."""
PLAN_MARGIN_A_GUESS = 5.0
"""And this much more for each stone whose shape is known from the supply, but whose outline does not show."""
LEAST_STONES_TO_MEASURE = 4
"""Fewer would let one bad box set the cube's size."""


@dataclass(frozen=True, eq=False)
class _Fitted:
    tracks: tuple[Track, ...]
    detections: tuple[Detection, ...]
    building: Building
    plans: dict[Card, tuple[float, tuple[Piece, ...]]] = field(default_factory=dict)


class Buildings:
    """With `flat`, houses are meant to be one row deep, as on the cards' exact side."""

    def __init__(self, recogniser: Recogniser, sheets: SheetTracker, supply: SupplyPlaces) -> None:
        self._recogniser, self.flat, self._sheets, self._supply = recogniser, True, sheets, supply
        self._fitted_for: object = None
        self._options: WeakKeyDictionary[Detection, dict[str, Options]] = WeakKeyDictionary()
        self._fitted: dict[str, _Fitted] = {}

    def stones(self, plot: str, tracks: Sequence[Track], cards: Sequence[Card] = ()) -> tuple[Stone, ...]:
        """`cards` are what the one beside the building may be."""
        view = self._view
        members = [track for track in tracks if track.place == plot]
        if not members:
            self._fitted.pop(plot, None)
            return ()
        known = self._fitted.get(plot)
        if known is None or set(known.detections) != {track.detection for track in members}:
            known = self._fitted[plot] = self._fit(plot, members)
        sheet = self._sheet(plot)
        origin = (sheet.origin / view.cube_mm / known.building.heading).real
        origin = origin if sheet.printed else known.building.stones[0].along
        stones = []
        for track, standing in zip(known.tracks, known.building.stones, strict=True):
            seen = track.detection
            piece = Piece(
                standing.shape,
                round(standing.along - origin - standing.w / 2, 2),
                standing.level,
                standing.w,
                standing.h,
            )
            carried = standing.base is not None or not standing.level
            clear = standing.prob > CLEAR_PROB and carried and track.why != "counted" and not sheet.edge_on
            shape_prob = max(standing.shape_prob, seen.probs.max() * bool(track.before))
            sure_shape = shape_prob > CERTAIN_SHAPE_PROB and standing.shape == seen.kind
            sure_shape &= track.before is None or track.before.kind == seen.kind
            # A stone that no other place was seen to lose may be an old one read twice.
            doubled = any(
                t is not track and t.detection.colour == seen.colour and touching(seen, t.detection) for t in members
            )
            witnessed = track.why == "seen" and (track.before or (seen.score > CERTAIN_SCORE and not doubled))
            certain = (sure_shape or (track.before and not self.flat)) and witnessed and not track.beside
            stones.append(
                Stone(
                    seen.colour, piece, standing.aside, bool(clear), seen.colour_clear, bool(certain), rounded(seen.box)
                )
            )
        return self._as_on_card(plot, known, tuple(stones), [card for card in cards if len(card.stones) == len(stones)])

    def _as_on_card(
        self, plot: str, fitted: _Fitted, stones: tuple[Stone, ...], cards: Sequence[Card]
    ) -> tuple[Stone, ...]:
        """Where the picture leaves it open how the stones stand, and a card's way fits it. One that waits only lies."""
        waiting = any(track.waits for track in fitted.tracks)
        if waiting or not cards or any(judge(card, stones).verdict == "complete" for card in cards):
            return stones
        as_fitted = tuple(
            replace(s, clear=track.why != "counted") for s, track in zip(stones, fitted.tracks, strict=True)
        )
        if any(judge(card, as_fitted).verdict == "complete" for card in cards):
            return as_fitted  # the search saw no card, and so its best guess is not the card's by chance
        for card in set(cards) - fitted.plans.keys():
            options = [self._options[seen][plot] for seen in fitted.detections]
            fitted.plans[card] = fit_plan(options, card.stones, self._sheet(plot).heading)
        cost, pieces = min((fitted.plans[card] for card in cards), key=lambda plan: plan[0])
        margin = PLAN_MARGIN_IN_DOUBT if not all(stone.clear for stone in stones) else PLAN_MARGIN
        margin += PLAN_MARGIN_A_GUESS * sum(_box_is_a_guess(track, fitted.tracks) for track in fitted.tracks)
        if cost > fitted.building.cost + margin:
            return stones
        return tuple(replace(s, piece=piece, aside=False, clear=True) for s, piece in zip(stones, pieces, strict=True))

    def cube_scale(self) -> float:
        """How much larger the built stones look than the view's cube. They show its size better than loose ones."""
        scales = [stone.scale for fitted in self._fitted.values() for stone in fitted.building.stones]
        return float(np.median(scales)) if len(scales) >= LEAST_STONES_TO_MEASURE else 1.0

    def ground_plan(self, plot: str) -> list[complex]:
        """Where the building's stones stand on the table, as it was last fitted."""
        stones = self._fitted[plot].building.stones if plot in self._fitted else ()
        return [stone.at * self._cube_mm for stone in stones]

    def foot(self, plot: str) -> complex | None:
        stones = self._fitted[plot].building.stones if plot in self._fitted else ()
        own = [stone.at for stone in stones if not stone.aside] or [stone.at for stone in stones]
        return complex(np.mean(own)) * self._cube_mm if own else None

    def edge_on(self, plot: str) -> bool:
        """The camera looks along the building, so that its stones hide each other."""
        sheet = self._sheet(plot)
        if sheet.printed or plot not in self._fitted:
            return sheet.edge_on
        building = self._fitted[plot].building
        wide = sum(not stone.level and not stone.aside for stone in building.stones) > 1
        return wide and replace(sheet, heading=building.heading).edge_on

    @property
    def _view(self) -> View:
        """Forgets what was fitted under another pose, or with other sizes."""
        view, sheets = self._sheets.view, self._sheets.printed
        pose = view.survey and (view.survey.camera, view.cube_mm, [view.survey.sheets[name] for name in sheets])
        fitted_for = pose, self._recogniser.sizes
        if fitted_for != self._fitted_for:
            self._options, self._fitted, self._fitted_for = WeakKeyDictionary(), {}, fitted_for
        return view

    def _sheet(self, name: str) -> Sheet:
        assert self._sheets.view.survey
        return self._sheets.view.survey.sheets[name]

    def settle(self, track: Track, tracks: Sequence[Track]) -> None:
        """Gives a stone its printed sheet, if it has one."""
        view = self._view
        assert view.survey
        seen, blue = track.detection, track.detection.colour == "blue"
        at = on_table(seen, view)
        sheets = {name: view.survey.sheets[name] for name in self._sheets.printed}
        if MEADOW in sheets and sheets[MEADOW].beyond_field(at.real, at.imag) < FIELD_MARGIN_MM:
            track.place = MEADOW if blue and track.arrived else None
            return
        sites = [sheet for sheet in sheets.values() if (sheet.name == KOBOLD if blue else sheet.is_plot)]
        if track.in_play and sites:
            nearest = min(sites, key=lambda sheet: sheet.beyond_field(at.real, at.imag))
            beyond = nearest.beyond_field(at.real, at.imag)
            with_supply = self._supply.near(at, view)
            could_stand_alone = with_supply or beyond < FIELD_MARGIN_MM
            built = [other for other in tracks if other.place in {site.name for site in sites}]
            track.place = self.joined(track, built, JOINING_COST * (1 if could_stand_alone else 2))
            before_line = (
                nearest.local(at.real, at.imag)[1]
                < (nearest.layout.building_line_y or 0) - BEFORE_LINE_CUBES * view.cube_mm
            )
            if track.place is None and beyond < FIELD_MARGIN_MM and not (with_supply and before_line):
                track.place = nearest.name
            elif track.place is None and beyond < BESIDE_MM and track.arrived and not with_supply:
                track.place, track.beside = nearest.name, True

    def joined(
        self, track: Track, built: Sequence[Track], most_cost: float, neighbours: Container[str] = ()
    ) -> str | None:
        """The building that the stone stands on or against. It belongs to one of the `neighbours` only if on it."""
        costs = {}
        for place in {other.place for other in built if other.place and touching(track.detection, other.detection)}:
            if place == KOBOLD:
                return place
            members = [other for other in built if other.place == place]
            before, after = self._fit(place, members), self._fit(place, [*members, track])
            own = after.building.stones[after.tracks.index(track)]
            near = sorted(abs(own.at - other.at) for other in after.building.stones)[1] < NEIGHBOUR_CUBES
            x, y = own.at.real * self._cube_mm, own.at.imag * self._cube_mm
            on_field = self._sheet(place).beyond_field(x, y) < FIELD_MARGIN_MM
            with_supply = self._supply.near(complex(x, y), self._view, 1)
            if own.level or (place not in neighbours and (on_field or (near and not with_supply and track.arrived))):
                costs[place] = after.building.cost - before.building.cost
        best = min(costs, key=costs.__getitem__, default=None)
        return best if best and costs[best] < most_cost * (1 if self.flat else 2) else None

    @property
    def _cube_mm(self) -> float:
        return self._sheets.view.cube_mm

    def _fit(self, plot: str, members: Sequence[Track]) -> _Fitted:
        by_arrival = self._fit_in_order(plot, sorted(members, key=lambda t: (t.since, -t.detection.box[3])))
        if by_arrival.building.cost < STRAINED_COST * len(members) or not self.flat:
            return by_arrival
        upwards = self._fit_in_order(plot, sorted(members, key=lambda track: -track.detection.box[3]))
        return min(by_arrival, upwards, key=lambda fitted: fitted.building.cost)

    def _fit_in_order(self, plot: str, members: Sequence[Track]) -> _Fitted:
        survey = self._view.survey
        assert survey
        seen, line = tuple(track.detection for track in members), self._sheet(plot).heading
        for stone in seen:
            if plot not in self._options.setdefault(stone, {}):
                probs = dict(zip(DETECTOR_CLASSES[:-1], stone.probs.tolist(), strict=False))
                self._options[stone][plot] = options_for(
                    stone.box, probs, self._recogniser.sizes, survey.camera, self._cube_mm, line
                )
        # A track keeps the mask of its best look, from before later stones hid it; so only a hidden latecomer tells.
        order = np.array(
            [
                [min(in_front(one, other), 0) if i > j else 0 for j, other in enumerate(seen)]
                for i, one in enumerate(seen)
            ]
        )
        return _Fitted(
            tuple(members), seen, fit_building([self._options[stone][plot] for stone in seen], order, line, self.flat)
        )


def _box_is_a_guess(stone: Track, members: Sequence[Track]) -> bool:
    alike = (
        other.detection for other in members if other is not stone and other.detection.colour == stone.detection.colour
    )
    return bool(stone.before) and (stone.why == "counted" or any(touching(stone.detection, other) for other in alike))
