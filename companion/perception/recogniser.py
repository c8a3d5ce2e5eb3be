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
    overlap,
    pixels_of,
    whole,
)
from companion.perception.classes import READER_CLASSES
from companion.perception.colour import (
    PAPER,
    Palette,
    WhiteBalance,
    is_all_pale,
    is_palest,
    paint_at,
    paint_of,
    stands_out,
)
from companion.perception.detection import Detection
from companion.perception.looks import likeness, look_of, looks_are_stale
from companion.perception.networks import FaceReading, Networks
from companion.perception.size_prior import SizePrior
from companion.perception.view import View
from companion.rules.box import DIE_COLOURS, Box

CUBE_PX = 33.0
"""The detector reads a cube best when its edge is about this long."""
LARGEST_TILE_PX = 560
"""Bounds the memory that one inference takes."""
DIE_FACES = READER_CLASSES[: READER_CLASSES.index("hidden")]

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
CONVINCING_DIE_SCORE = 0.8
"""From this score on, the face reader must be all but certain to overrule the detector."""
DOUBT_ABOVE = 0.2
"""Score times shape probability; anything fainter is not worth another inference."""
DOUBT_BELOW = 0.66
"""Score times shape probability; anything surer needs no second opinion."""
DOUBT_MARGIN = 0.15
"""In box sizes: the region around a doubtful stone that is detected again."""
FURTHER_LOOKS = ((1.1, True), (0.88, False))
"""The zoom of each further look, and whether it is mirrored."""
SAME_DETECTION_IOU = 0.6
"""Boxes from different looks that overlap more are votes on one object."""
BEST_LOOK_WEIGHT = 0.3
"""Two looks have no majority, so their mean score is drawn this far towards the better one."""

DUPLICATE_STONE_IOU = 0.68
"""High, because stacked stones overlap a lot in the picture."""
DUPLICATE_DIE_IOU = 0.38
"""Low, because dice never lie on each other."""
SAME_SIDE_TOLERANCE = 0.13
"""In sizes of the smaller box: sides that are closer count as one side."""
DUPLICATE_SHARED_SIDES = 3
"""Half of a brick, taken for a cube as well, shares this many sides with the brick."""
WEAK_SCORE = 0.7
"""Below this score, a detection needs more pixels of its own to be kept."""
WEAK_CLAIMED_SHARE = 0.62
"""A weak detection is dropped once better ones claim this share of its mask."""
STRONG_CLAIMED_SHARE = 0.8
"""Any detection is dropped once better ones claim this share of its mask."""
PART_INSIDE_SHARE = 0.8
"""With more of the smaller box inside the larger, both may show the same stone."""
PART_BELOW_SCORE = 0.72
"""A detection with this score is a stone of its own, even inside another of its colour."""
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

FACE_MARGIN = 0.4
"""In box sizes: the context that is cropped for the face reader."""
FACE_MARGIN_PX = 2
"""Added to that margin for rounding and interpolation."""
PLAIN_STONE_PROB = 0.7
"""A "die" whose top is plain with a higher probability is a stone."""
NOT_A_DIE_PROB = 0.5
"""A die is dropped if the probability that it shows no die's face is higher."""
SURELY_NOT_A_DIE_PROB = 0.97
"""The same for a convincing die."""
SURE_FACE = 0.8
"""The probability from which the face reader's answer is accepted."""
DOT_RADIUS = 0.08
"""In box sizes: small enough to sample only the dot's paint."""
RIM_RADIUS = 0.33
"""In the die's box sizes: the top around a usual dot."""
TOP_RADIUS = 0.27
"""In box sizes: covers a die's top and leaves out its sides."""
ROUGH_WHITE_LEVEL = 0.55
"""With no paper, white is only roughly known. A dot with this much of it in every channel is white, if nothing on
the die's top is paler."""
DIE_BOX_EDGES = 1.36
"""A die's box in die edges; it is larger than the die, which is turned and seen at an angle."""
COCKED = 0.2
"""In die edges: a top further from its place belongs to a die that does not lie flat."""
SAME_LOOK = 0.93
"""The likeness above which a face matches a taught one."""
SAME_LOOK_LEAD = 0.03
"""The lead in likeness over the next taught face, without which the match is ambiguous."""


class Recogniser:
    def __init__(self, networks: Networks, box: Box) -> None:
        self.networks, self.box = networks, box
        self.palette = Palette.of(box.palette)
        self._size_prior = SizePrior(box)
        self._looks = () if looks_are_stale(networks, box) else box.looks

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
            if (detection.is_die and detection.score < SURE_DIE_SCORE) or _is_printed(detection, view):
                continue
            face = self.face(picture, detection, view.whites) if detection.is_die else None
            if face is None or face.probs["plain"] > PLAIN_STONE_PROB:
                detection = replace(
                    detection, probs=np.append(detection.probs[:-1], 0) / max(detection.probs[:-1].sum(), 1e-12)
                )
                painted = replace(detection, rgb=paint_of(picture, detection, view.whites.at(detection.centre)))
                result.append(self.gauged(self.named(painted), view))
            elif die := self.read_die(picture, detection, view, face):
                result.append(die)
        return [detection for detection in result if not any(_part_of(detection, other) for other in result)]

    def named(self, stone: Detection) -> Detection:
        colour, clear = self.palette.name(stone.rgb)
        return replace(stone, colour=colour, colour_clear=clear)

    def gauged(self, stone: Detection, view: View) -> Detection:
        if view.survey is None or not view.cube_measured:
            return stone
        return replace(stone, probs=self._size_prior.probs(stone, view.survey, view.cube_mm))

    def learn_palette(self, detections: Sequence[Detection], on_paper: bool = True) -> None:
        """Adapts the palette to the stones in view: much for an untaught box, a little for a taught one whose
        white is known from paper."""
        paints = [detection.rgb for detection in detections if not detection.is_die and detection.score > PALETTE_SCORE]
        if len(paints) >= PALETTE_LEAST_STONES:
            own = Palette.of(self.box.palette)
            if self.box.palette:
                self.palette = own.adapted(paints, TAUGHT_FIRMNESS_STONES if on_paper else UNTAUGHT_FIRMNESS_STONES)
            else:
                self.palette = own.sorted_out(paints, UNTAUGHT_FIRMNESS_STONES)

    def follow_light(self, stones: Sequence[Detection]) -> None:
        """`stones` have the names that they had before, and their paint as it looks now."""
        self.palette = self.palette.shown_by([(stone.colour, stone.rgb) for stone in stones if stone.colour_clear])

    def face(self, picture: Picture, detection: Detection, whites: WhiteBalance) -> FaceReading:
        rows, columns = pixels_of(grown(detection.box, FACE_MARGIN * detection.size + FACE_MARGIN_PX), picture)
        x, y = columns.start, rows.start
        inside = replace(
            detection, box=(detection.box[0] - x, detection.box[1] - y, detection.box[2] - x, detection.box[3] - y)
        )
        face = self.networks.read(whites.balanced(picture[rows, columns], detection.centre), inside)
        return replace(face, centre=(face.centre[0] + x, face.centre[1] + y))

    def read_die(
        self, picture: Picture, die: Detection, view: View, face: FaceReading | None = None
    ) -> Detection | None:
        face = face or self.face(picture, die, view.whites)
        not_a_die = face.probs["nothing"] + face.probs["plain"] + face.probs["symbol"]
        if not_a_die > (NOT_A_DIE_PROB if die.score < CONVINCING_DIE_SCORE else SURELY_NOT_A_DIE_PROB):
            return None
        if view.survey:
            # On a die, a top of one colour all over is as good as a dot. At an unknown scale it is likelier a cube.
            face = replace(face, probs=face.probs | {"dot": face.probs["dot"] + face.probs["plain"]})
        top = max(DIE_FACES, key=face.probs.__getitem__)
        white = view.whites.at(die.centre)
        rgb = paint_at(picture, face.centre, DOT_RADIUS * die.size, white)
        painted = stands_out(picture, face.centre, RIM_RADIUS * die.size)
        dot = self.palette.name_dot(rgb, painted)
        if painted and dot in DIE_COLOURS and dot != "white":  # a pale dot may pass for none
            face = replace(face, probs=face.probs | {"dot": face.probs["dot"] + face.probs["0"], "0": 0})
            top = max(DIE_FACES, key=face.probs.__getitem__)
        if (dot, top) == ("white", "dot") and not is_all_pale(picture, face.centre, TOP_RADIUS * die.size, white):
            dot = "unsure"
        elif view.survey and not view.markers and not painted and min(rgb) > ROUGH_WHITE_LEVEL * PAPER:
            pale = is_palest(picture, die, rgb, white) and is_all_pale(
                picture, face.centre, TOP_RADIUS * die.size, white
            )
            dot = "white" if pale else dot
        if top in ("dot", "0") and dot == "white" and face.probs["dot"] + face.probs["0"] > SURE_FACE:
            top = "white" if top == "dot" else "0"
        elif face.probs[top] < SURE_FACE:
            taught = self._taught(face, (*DIE_FACES, *DIE_COLOURS))
            top = "unsure" if taught is None or (taught in DIE_COLOURS and taught != dot) else taught
        elif top == "dot":
            top = dot
        return replace(die, rgb=rgb, top="unsure" if tilt(die, face, view) > COCKED else top)

    def read_underside(self, picture: Picture, stone: Detection, whites: WhiteBalance) -> str:
        """Returns what a blue stone shows: "symbol", "plain" or "unsure"."""
        face = self.face(picture, stone, whites)
        sure = [top for top in ("symbol", "plain") if face.probs[top] > SURE_FACE]
        return self._taught(face, ("symbol", "plain")) or (sure[0] if sure else "unsure")

    def _taught(self, face: FaceReading, tops: Sequence[str]) -> str | None:
        """Returns the taught top that matches `face` clearly better than any other, or None."""
        best: dict[str, float] = {}
        for look in self._looks:
            if look.top in tops:
                best[look.top] = max(best.get(look.top, 0), likeness(look, look_of("", face.features)))
        ranked = sorted(best.values(), reverse=True)
        if ranked and ranked[0] > SAME_LOOK and (len(ranked) < 2 or ranked[0] - ranked[1] > SAME_LOOK_LEAD):
            return max(best, key=best.__getitem__)
        return None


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


def _part_of(detection: Detection, other: Detection) -> bool:
    """Whether `detection` is a weak duplicate of `other`: of the same colour, with one box almost inside the other.
    A stone that stands on, under or behind another always sticks out."""
    inside = area(common(detection.box, other.box)) > PART_INSIDE_SHARE * min(area(detection.box), area(other.box))
    return (
        inside
        and detection.colour == other.colour
        and detection.score < min(other.score, PART_BELOW_SCORE)
        and not detection.is_die
    )


def _in_doubt(detection: Detection) -> bool:
    return not detection.is_die and bool(DOUBT_ABOVE < detection.score * detection.probs.max() < DOUBT_BELOW)


def tilt(die: Detection, face: FaceReading, view: View) -> float:
    """Returns how far the top is from where it would be if the die lay flat, in die edges."""
    if view.survey is None:
        return 0.0
    camera, edge_px = view.survey.camera, die.size / DIE_BOX_EDGES
    edge_mm = edge_px / camera.px_per_mm(die.centre)
    expected = camera.project([*camera.locate(die.centre, edge_mm / 2), edge_mm])
    return float(np.linalg.norm(expected - face.centre) / edge_px)


def consensus(detection: Detection, looks: Sequence[Sequence[Detection]]) -> Detection:
    """Returns the detection averaged over the looks. With more than two, the score leaves out the weakest."""
    twins = [
        max(near, key=lambda other: other.score)
        for detections in looks
        if (near := [other for other in detections if overlap(other.box, detection.box) > SAME_DETECTION_IOU])
    ] or [detection]
    scores = np.array([twin.score for twin in twins])
    votes = scores**2 / (scores**2).sum()
    x0, y0, x1, y1 = (votes @ [twin.box for twin in twins]).tolist()
    counted = max(len(looks) - 1, 2)
    score = float(np.sort(scores)[-counted:].sum() / counted)
    if len(looks) == 2:
        score = (1 - BEST_LOOK_WEIGHT) * score + BEST_LOOK_WEIGHT * float(scores.max())
    best = twins[int(scores.argmax())]
    return replace(best, box=(x0, y0, x1, y1), score=score, probs=votes @ [twin.probs for twin in twins])


def distinct(detections: Sequence[Detection]) -> list[Detection]:
    """Returns the detections without duplicates: twins from another tile, and second boxes around the same pixels."""
    kept: list[Detection] = []
    for detection in sorted(detections, key=lambda detection: -detection.score):
        near = [other for other in kept if area(common(detection.box, other.box))]
        if any(
            overlap(detection.box, other.box)
            > (DUPLICATE_DIE_IOU if detection.is_die and other.is_die else DUPLICATE_STONE_IOU)
            for other in near
        ):
            continue
        if any(
            (
                np.abs(np.subtract(detection.box, other.box)) < SAME_SIDE_TOLERANCE * min(detection.size, other.size)
            ).sum()
            >= DUPLICATE_SHARED_SIDES
            for other in near
        ):
            continue
        own = detection.sight_of(detection.box) ** 2
        taken = np.minimum(sum((other.sight_of(detection.box) for other in near), np.zeros_like(own)), 1)
        most_claimed = WEAK_CLAIMED_SHARE if detection.score < WEAK_SCORE else STRONG_CLAIMED_SHARE
        if (own * taken).sum() < most_claimed * own.sum():
            kept.append(detection)
    return kept


def _tiles(region: Rect, largest: float) -> Iterator[Rect]:
    x0, y0, x1, y1 = region
    if area(region):
        across = np.linspace(x0, x1, math.ceil((x1 - x0) / largest) + 1).tolist()
        down = np.linspace(y0, y1, math.ceil((y1 - y0) / largest) + 1).tolist()
        for top, bottom in zip(down, down[1:], strict=False):
            for left, right in zip(across, across[1:], strict=False):
                yield left, top, right, bottom
