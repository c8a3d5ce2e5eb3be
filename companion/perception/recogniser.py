"""Detects the stones and dice in a region of a picture."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.geometry.rects import (
    Picture,
    Rect,
    area,
    common,
    grown,
    holds,
    joined,
    middle,
    pixels_of,
    whole,
)
from companion.geometry.solids import sizes_in
from companion.perception.colour import (
    Palette,
    paint_of,
)
from companion.perception.detection import Detection
from companion.perception.duplicates import consensus, distinct, is_part_of
from companion.perception.faces import FaceReader
from companion.perception.networks import Networks
from companion.perception.size_prior import SizePrior
from companion.perception.sizing import other_sizes
from companion.perception.view import View
from companion.rules.box import Box, Card, Piece

CUBE_PX = 33.0
"""The detector reads a cube best when its edge is about this long."""
LARGEST_TILE_PX = 560
"""Bounds the memory that one inference takes."""

AREA_RESIZE_BELOW = 0.6
"""Below this scale, linear resizing would skip pixels and alias."""
MARGIN_CUBES = 1.5
"""Context around a tile, so that a stone on its border is seen whole."""
TILE_SLACK_CUBES = 0.15
"""A centre this far outside a tile still counts, so that none is lost between two tiles."""
LEAST_BOX_AREA_PX = 16
"""A box must be larger to have a colour or a shape."""

SURE_SCORE = 0.45
"""A stone with this score is believed without support from its place."""
SURE_DIE_SCORE = 0.55
"""Higher than a stone's, because a false die makes a false roll."""
DOUBT_ABOVE = 0.2
"""Score times shape probability; anything fainter is not worth another inference."""
DOUBT_BELOW = 0.66
"""Score times shape probability; anything surer needs no second opinion."""
DOUBT_MARGIN = 0.15
"""In box sizes: the region around a doubtful stone that is detected again."""
FURTHER_LOOKS = ((1.1, True), (0.88, False))
"""The zoom of each further look, and whether it is mirrored."""
PRINTED_MOST_SCORE = 0.86
"""A sheet's printed animal can pass for a die, but never with a higher score."""
PRINTED_RADIUS_MM = 14
"""The animal's reach from the point midway between the sheet's markers."""

PALETTE_SCORE = 0.6
"""Only stones with a higher score teach the palette, as fainter ones may be background."""
PALETTE_LEAST_STONES = 12
"""Fewer stones would let a single odd one shift a hue."""
TAUGHT_FIRMNESS_STONES = 8
"""A taught hue was measured on this box, so it weighs as much as this many stones."""
UNTAUGHT_FIRMNESS_STONES = 1.5
"""A default hue is a guess, so a few stones outweigh it."""

OTHER_DECK_CARDS = 3
PLAIN_STONE_PROB = 0.7
"""A "die" whose top is plain with a higher probability is a stone."""
MAY_BE_DIE_PROB = 0.1
"""The face reader is asked about a stone that is so likely a die."""


class Recogniser:
    def __init__(self, networks: Networks, box: Box) -> None:
        self.networks, self.box = networks, box
        self.palette = Palette.of(box.palette or box.learned.palette)
        self._drawn: set[tuple[Piece, ...]] = set()
        self.measured_sizes = box.learned.sizes
        """Those of the supply's stones that are not the usual ones."""
        self._size_up()
        self.faces = FaceReader(networks, box)

    def glance(
        self,
        picture: Picture,
        region: Rect,
        view: View,
        zoom: float = 1.0,
        mirrored: bool = False,
        margin_cubes: float = MARGIN_CUBES,
    ) -> list[Detection]:
        """Returns the detections whose centre is in `region`."""
        region = common(region, whole(picture))
        detections: list[Detection] = []
        for tile in _tiles(region, LARGEST_TILE_PX * view.cube_px(middle(region)) / CUBE_PX / zoom):
            cube_px = view.cube_px(middle(tile))
            scale = CUBE_PX * zoom / cube_px
            rows, columns = pixels_of(grown(tile, margin_cubes * cube_px), picture)
            part = picture[rows, columns]
            size = max(round(part.shape[1] * scale), 1), max(round(part.shape[0] * scale), 1)
            small = np.asarray(
                cv2.resize(part, size, interpolation=cv2.INTER_AREA if scale < AREA_RESIZE_BELOW else cv2.INTER_LINEAR),
                np.uint8,
            )
            found = self.networks.detect(view.whites.balanced(small, middle(tile)), mirrored)
            crop = columns.start, rows.start, columns.stop, rows.stop
            for detection in found:
                x0, y0, x1, y1 = np.array(detection.box) * np.tile(np.divide(part.shape[1::-1], size), 2) + crop[:2] * 2
                detection = replace(detection, box=common((x0, y0, x1, y1), whole(picture)))
                if area(detection.box) > LEAST_BOX_AREA_PX and holds(
                    grown(tile, TILE_SLACK_CUBES * cube_px), detection.centre
                ):
                    detections.append(detection)
        return distinct(detections)

    def second_opinion(
        self, picture: Picture, detections: list[Detection], critical: Sequence[Detection], view: View
    ) -> list[Detection]:
        """Returns `detections` with each doubtful `critical` stone replaced by the vote of further looks."""
        for region in joined(
            [grown(detection.box, DOUBT_MARGIN * detection.size) for detection in critical if _in_doubt(detection)]
        ):
            others = [detection for detection in detections if not holds(region, detection.centre)]
            looks = [detections]
            for zoom, mirrored in FURTHER_LOOKS:
                looks.append(self.glance(picture, region, view, zoom, mirrored))
                inside = [detection for look in looks for detection in look if holds(region, detection.centre)]
                voted = distinct([consensus(detection, looks) for detection in inside])
                if not any(map(_in_doubt, voted)):
                    break
            detections = distinct(others + voted)
        return detections

    def examined(self, picture: Picture, detections: Sequence[Detection], view: View) -> list[Detection]:
        """Returns the detections with stones' colours and dice's tops, less the dice that the face reader rejects."""
        result = []
        for detection in detections:
            if self._is_painted_die(picture, detection, view):
                detection = replace(detection, probs=np.eye(len(detection.probs))[-1])
            if (detection.is_die and detection.score < SURE_DIE_SCORE) or _is_printed(detection, view):
                continue
            face = self.faces.face(picture, detection, view.whites) if detection.is_die else None
            if face is None or face.probs["plain"] > PLAIN_STONE_PROB:
                detection = replace(
                    detection, probs=np.append(detection.probs[:-1], 0) / max(detection.probs[:-1].sum(), 1e-12)
                )
                painted = replace(detection, rgb=paint_of(picture, detection, view.whites.at(detection.centre)))
                result.append(self.gauged(self.named(painted), view))
            elif die := self.faces.read_die(picture, detection, view, face, self.palette):
                result.append(die)
        return [detection for detection in result if not any(is_part_of(detection, other) for other in result)]

    def _is_painted_die(self, picture: Picture, found: Detection, view: View) -> bool:
        """The detector wavers over a die with a dark body, or with faces that are coloured all over. The reader only
        settles that doubt: on its own it takes a cube that carries another stone for a die."""
        if found.is_die or found.probs[-1] < MAY_BE_DIE_PROB or view.survey is None:
            return False
        return bool(1 - self.faces.face(picture, found, view.whites).probs["dot"] < found.probs[-1] / 2)

    def named(self, stone: Detection) -> Detection:
        colour, clear = self.palette.name(stone.rgb)
        return replace(stone, colour=colour, colour_clear=clear)

    def gauged(self, stone: Detection, view: View) -> Detection:
        if view.survey is None or not view.cube_measured:
            return stone
        return replace(stone, probs=self._size_prior.probs(stone, view.survey, view.cube_mm))

    def learn_sizes(self, houses: Sequence[tuple[Piece, ...]]) -> None:
        """From cards that the box does not have. Several such are another deck, of whose stones its own say nothing."""
        if not self._drawn.issuperset(houses):
            self._drawn.update(houses)
            self._size_up()

    def measure_sizes(self, supply: Sequence[Detection], view: View) -> None:
        if view.survey and view.cube_measured:
            sizes = other_sizes(supply, self.measured_sizes, view.survey.camera, view.cube_mm)
            if sizes != self.measured_sizes:
                self.measured_sizes = sizes
                self._size_up()

    def _size_up(self) -> None:
        """A card's drawing is more exact than a stone's box, so cards that were seen or taught have the say."""
        own = self.box.cards if len(self._drawn) < OTHER_DECK_CARDS or self.box.more_cards else ()
        box = replace(self.box, cards=(*own, *(Card("", house) for house in self._drawn)))
        self.sizes = sizes_in(box)
        if self.sizes == sizes_in(Box()) and not (self._drawn or any(card.photo for card in own)):
            measured = tuple(Piece(size.shape, 0, 0, size.w, size.h) for size in self.measured_sizes)
            self.sizes = sizes_in(Box((Card("", measured),)))
        self._size_prior = SizePrior(box, self.sizes)

    def learn_palette(self, detections: Sequence[Detection], on_paper: bool = True) -> None:
        """Adapts the palette to the stones in view: much for an untaught box, a little for a taught one whose
        white is known from paper."""
        paints = [detection.rgb for detection in detections if not detection.is_die and detection.score > PALETTE_SCORE]
        if len(paints) >= PALETTE_LEAST_STONES:
            own = Palette.of(self.box.palette)
            if self.box.palette:
                self.palette = own.adapted(paints, TAUGHT_FIRMNESS_STONES if on_paper else UNTAUGHT_FIRMNESS_STONES)
            else:
                self.palette = own.sorted_out(paints, UNTAUGHT_FIRMNESS_STONES, self.box.learned.palette)
        self.palette = self.palette.one_name_each(paints)

    def follow_light(self, stones: Sequence[Detection]) -> None:
        """`stones` have the names that they had before, and their paint as it looks now."""
        self.palette = self.palette.shown_by([(stone.colour, stone.rgb) for stone in stones if stone.colour_clear])


def _is_printed(detection: Detection, view: View) -> bool:
    """Whether the detection is only the animal that is printed between a sheet's markers."""
    if view.survey is None or detection.score > PRINTED_MOST_SCORE:
        return False
    spot = view.survey.camera.locate(detection.centre).tolist()
    return any(
        math.dist(sheet.local(*spot), np.mean(list(sheet.layout.markers.values()), axis=0)) < PRINTED_RADIUS_MM
        for sheet in view.survey.sheets.values()
        if sheet.printed and sheet.layout.building_line_y is not None
    )


def _in_doubt(detection: Detection) -> bool:
    return not detection.is_die and bool(DOUBT_ABOVE < detection.score * detection.probs.max() < DOUBT_BELOW)


def _tiles(region: Rect, largest: float) -> Iterator[Rect]:
    x0, y0, x1, y1 = region
    if area(region):
        across = np.linspace(x0, x1, math.ceil((x1 - x0) / largest) + 1).tolist()
        down = np.linspace(y0, y1, math.ceil((y1 - y0) / largest) + 1).tolist()
        for top, bottom in zip(down, down[1:], strict=False):
            for left, right in zip(across, across[1:], strict=False):
                yield left, top, right, bottom
