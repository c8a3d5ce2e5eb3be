"""Looks at a part of a picture, and says which stones and dice are in it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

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
from companion.perception.colour import Palette, WhiteBalance, is_all_pale, paint_at, paint_of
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
MARGIN_CUBES = 1.5
SURE_SCORE = 0.45
SURE_DIE_SCORE = 0.55
DOUBT_BELOW = 0.66
FURTHER_LOOKS = ((1.1, True), (0.88, False))
"""Zoom, and whether mirrored."""
SURE_FACE = 0.8
COCKED = 0.2
SAME_LOOK = 0.93
DIE_FACES = READER_CLASSES[: READER_CLASSES.index("hidden")]


@dataclass(frozen=True, eq=False)
class Detections:
    """`arms` are crops of the picture, each with a coarse map of the odds that it shows a hand or sleeve."""

    detections: list[Detection]
    arms: list[tuple[Rect, NDArray[np.float32]]]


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
    ) -> Detections:
        """Finds the things whose centre is in `region`."""
        region = common(region, whole(picture))
        detections: list[Detection] = []
        arms = []
        for tile in _tiles(region, LARGEST_TILE_PX * view.cube_px(middle(region)) / CUBE_PX / zoom):
            cube_px = view.cube_px(middle(tile))
            scale = CUBE_PX * zoom / cube_px
            rows, columns = pixels_of(grown(tile, margin_cubes * cube_px), picture)
            part = picture[rows, columns]
            size = max(round(part.shape[1] * scale), 1), max(round(part.shape[0] * scale), 1)
            small = np.asarray(
                cv2.resize(part, size, interpolation=cv2.INTER_AREA if scale < 0.6 else cv2.INTER_LINEAR), np.uint8
            )
            found, arm = self.networks.detect(view.whites.balanced(small, middle(tile)), mirrored)
            crop = columns.start, rows.start, columns.stop, rows.stop
            arms.append((crop, arm))
            for detection in found:
                x0, y0, x1, y1 = np.array(detection.box) * np.tile(np.divide(part.shape[1::-1], size), 2) + crop[:2] * 2
                detection = replace(detection, box=common((x0, y0, x1, y1), whole(picture)))
                if area(detection.box) > 16 and holds(grown(tile, 0.15 * cube_px), detection.centre):
                    detections.append(detection)
        return Detections(distinct(detections), arms)

    def second_opinion(
        self, picture: Picture, detections: list[Detection], critical: Sequence[Detection], view: View
    ) -> list[Detection]:
        """While one of the `critical` stones is in doubt, looks at it again another way, and lets all looks vote."""
        for region in joined(
            [grown(detection.box, 0.15 * detection.size) for detection in critical if _in_doubt(detection)]
        ):
            others = [detection for detection in detections if not holds(region, detection.centre)]
            looks = [detections]
            for zoom, mirrored in FURTHER_LOOKS:
                looks.append(self.glance(picture, region, view, zoom, mirrored).detections)
                inside = [detection for look in looks for detection in look if holds(region, detection.centre)]
                voted = distinct([consensus(detection, looks) for detection in inside])
                if not any(map(_in_doubt, voted)):
                    break
            detections = distinct(others + voted)
        return detections

    def examined(self, picture: Picture, detections: Sequence[Detection], view: View) -> list[Detection]:
        """Adds each stone's colour and each die's top, and drops dice that the reader takes for nothing."""
        result = []
        for detection in detections:
            if (detection.is_die and detection.score < SURE_DIE_SCORE) or _is_printed(detection, view):
                continue
            face = self.face(picture, detection, view.whites) if detection.is_die else None
            if face is None or face.odds["plain"] > 0.7:
                detection = replace(
                    detection, odds=np.append(detection.odds[:-1], 0) / max(detection.odds[:-1].sum(), 1e-12)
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
        return replace(stone, odds=self._size_prior.odds(stone, view.survey, view.cube_mm))

    def learn_palette(self, detections: Sequence[Detection]) -> None:
        """An untaught box gets its hues from the stones in view. A taught one follows them only a little."""
        paints = [detection.rgb for detection in detections if not detection.is_die and detection.score > 0.6]
        if len(paints) >= 12:
            self.palette = Palette.of(self.box.palette).adapted(paints, 8 if self.box.palette else 1.5)

    def face(self, picture: Picture, detection: Detection, whites: WhiteBalance) -> FaceReading:
        rows, columns = pixels_of(grown(detection.box, 0.4 * detection.size + 2), picture)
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
        if face.odds["nothing"] + face.odds["plain"] + face.odds["symbol"] > (0.5 if die.score < 0.8 else 0.97):
            return None
        top = max(DIE_FACES, key=face.odds.__getitem__)
        white = view.whites.at(die.centre)
        rgb = paint_at(picture, face.centre, 0.08 * die.size, white)
        dot = self.palette.name_dot(rgb)
        if (dot, top) == ("white", "dot") and not is_all_pale(picture, face.centre, 0.27 * die.size, white):
            dot = "unsure"
        if top in ("dot", "0") and dot == "white" and face.odds["dot"] + face.odds["0"] > SURE_FACE:
            top = "white" if top == "dot" else "0"
        elif face.odds[top] < SURE_FACE:
            taught = self._taught(face, (*DIE_FACES, *DIE_COLOURS))
            top = "unsure" if taught is None or (taught in DIE_COLOURS and taught != dot) else taught
        elif top == "dot":
            top = dot
        return replace(die, rgb=rgb, top="unsure" if tilt(die, face, view) > COCKED else top)

    def read_underside(self, picture: Picture, stone: Detection, whites: WhiteBalance) -> str:
        """For a blue stone: "symbol", "plain" or "unsure"."""
        face = self.face(picture, stone, whites)
        sure = [top for top in ("symbol", "plain") if face.odds[top] > SURE_FACE]
        return self._taught(face, ("symbol", "plain")) or (sure[0] if sure else "unsure")

    def _taught(self, face: FaceReading, tops: Sequence[str]) -> str | None:
        """The taught top that looks the same as this one, and clearly more so than any other."""
        best: dict[str, float] = {}
        for look in self._looks:
            if look.top in tops:
                best[look.top] = max(best.get(look.top, 0), likeness(look, look_of("", face.features)))
        ranked = sorted(best.values(), reverse=True)
        if ranked and ranked[0] > SAME_LOOK and (len(ranked) < 2 or ranked[0] - ranked[1] > 0.03):
            return max(best, key=best.__getitem__)
        return None


def _is_printed(detection: Detection, view: View) -> bool:
    """The animal between a sheet's markers can pass for a die, but never for a very convincing one."""
    if view.survey is None or detection.score > 0.86:
        return False
    spot = view.survey.camera.locate(detection.centre).tolist()
    return any(
        math.dist(sheet.local(*spot), np.mean(list(sheet.layout.markers.values()), axis=0)) < 14
        for sheet in view.survey.sheets.values()
        if sheet.layout.building_line_y is not None
    )


def _part_of(detection: Detection, other: Detection) -> bool:
    """Of two boxes of one colour, one all but inside the other, a weak one is a second reading of the same paint.
    A stone that stands on, under or behind another always sticks out."""
    inside = area(common(detection.box, other.box)) > 0.8 * min(area(detection.box), area(other.box))
    return (
        inside
        and detection.colour == other.colour
        and detection.score < min(other.score, 0.72)
        and not detection.is_die
    )


def _in_doubt(detection: Detection) -> bool:
    return not detection.is_die and bool(0.2 < detection.score * detection.odds.max() < DOUBT_BELOW)


def tilt(die: Detection, face: FaceReading, view: View) -> float:
    """How far the top is from where it would be if the die lay flat, in die edges."""
    if view.survey is None:
        return 0.0
    camera, edge_px = view.survey.camera, die.size / 1.36
    edge_mm = edge_px / camera.px_per_mm(die.centre)
    expected = camera.project([*camera.locate(die.centre, edge_mm / 2), edge_mm])
    return float(np.linalg.norm(expected - face.centre) / edge_px)


def consensus(detection: Detection, looks: Sequence[Sequence[Detection]]) -> Detection:
    """The thing as several looks agree on it. Of more than two looks, the weakest is left out."""
    twins = [
        max(near, key=lambda other: other.score)
        for detections in looks
        if (near := [other for other in detections if overlap(other.box, detection.box) > 0.6])
    ] or [detection]
    scores = np.array([twin.score for twin in twins])
    votes = scores**2 / (scores**2).sum()
    x0, y0, x1, y1 = (votes @ [twin.box for twin in twins]).tolist()
    counted = max(len(looks) - 1, 2)
    score = float(np.sort(scores)[-counted:].sum() / counted)
    if len(looks) == 2:
        score = 0.7 * score + 0.3 * float(scores.max())
    best = twins[int(scores.argmax())]
    return replace(best, box=(x0, y0, x1, y1), score=score, odds=votes @ [twin.odds for twin in twins])


def distinct(detections: Sequence[Detection]) -> list[Detection]:
    """Drops what a better thing explains: a twin from another tile, or a second box around the same pixels."""
    kept: list[Detection] = []
    for detection in sorted(detections, key=lambda detection: -detection.score):
        near = [other for other in kept if area(common(detection.box, other.box))]
        # Stacked stones overlap a lot in the picture; dice, which never lie on each other, cannot.
        if any(
            overlap(detection.box, other.box) > (0.38 if detection.is_die and other.is_die else 0.68) for other in near
        ):
            continue
        # Half of a brick, taken for a cube as well, has three of its sides where the brick has them.
        if any(
            (np.abs(np.subtract(detection.box, other.box)) < 0.13 * min(detection.size, other.size)).sum() >= 3
            for other in near
        ):
            continue
        own = detection.sight_of(detection.box) ** 2
        taken = np.minimum(sum((other.sight_of(detection.box) for other in near), np.zeros_like(own)), 1)
        if (own * taken).sum() < (0.62 if detection.score < 0.7 else 0.8) * own.sum():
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
