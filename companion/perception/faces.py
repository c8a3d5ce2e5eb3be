"""Reads the top of a die, and the underside of a blue stone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from companion.geometry.rects import (
    Picture,
    grown,
    pixels_of,
)
from companion.perception.classes import READER_CLASSES
from companion.perception.colour import (
    PALEST_DOT,
    PAPER,
    Palette,
    WhiteBalance,
    as_levels,
    hue_and_saturation,
    hue_gap,
    is_all_pale,
    is_palest,
    is_tinted,
    paint_at,
    stands_out,
)
from companion.perception.detection import Detection
from companion.perception.looks import likeness, look_of, looks_are_stale
from companion.perception.networks import FaceReading, Networks
from companion.perception.view import View
from companion.rules.box import DIE_COLOURS, UNDERSIDES, Box, Look

DIE_FACES = READER_CLASSES[: READER_CLASSES.index("hidden")]
NO_MIDDLE_PIP = ("0", "2", "4", "6")
BLANKS = {"white", "0"}
CONVINCING_DIE_SCORE = 0.8
"""From this score on, the face reader must be all but certain to overrule the detector."""
FACE_MARGIN = 0.4
"""In box sizes: the context that is cropped for the face reader."""
FACE_MARGIN_PX = 2
"""Added to that margin for rounding and interpolation."""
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
TOP_RADIUS = 0.22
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
NEAR_LOOK = 0.88
"""A face that is more like a taught one than this is not believed to be another, however sure the reader is."""
SAME_LOOK_LEAD = 0.03
"""The lead in likeness over the next taught face, without which the match is ambiguous."""
AGREEING_LESSONS = 3
"""Children slip, so a face counts as learned only once they have played it alike so often, and never otherwise."""
SAME_DOT_DEG = 7


@dataclass(frozen=True)
class UnknownFace:
    """It is in plain sight, and neither the reader nor a taught look knows it. A dot is known by its paint."""

    of: Literal["die", "dot", "stone"]
    features: tuple[float, ...]
    rgb: tuple[int, int, int] = (0, 0, 0)


class FaceReader:
    """`learned` speaks only where all else is unsure."""

    def __init__(self, networks: Networks, box: Box) -> None:
        self._networks = networks
        self._looks = () if looks_are_stale(networks, box) else box.looks
        stale = looks_are_stale(networks, Box(looks=box.learned.faces))
        self.learned = replace(box.learned, faces=()) if stale else box.learned

    def face(self, picture: Picture, detection: Detection, whites: WhiteBalance) -> FaceReading:
        rows, columns = pixels_of(grown(detection.box, FACE_MARGIN * detection.size + FACE_MARGIN_PX), picture)
        x, y = columns.start, rows.start
        inside = replace(
            detection, box=(detection.box[0] - x, detection.box[1] - y, detection.box[2] - x, detection.box[3] - y)
        )
        face = self._networks.read(whites.balanced(picture[rows, columns], detection.centre), inside)
        return replace(face, centre=(face.centre[0] + x, face.centre[1] + y))

    def read_die(
        self, picture: Picture, die: Detection, view: View, face: FaceReading, palette: Palette
    ) -> Detection | None:
        read = self._read_die(picture, die, view, face, palette)
        unknown = read and _unknown(read, face, view)
        return replace(read, top=self._as_played(unknown)) if read and unknown else read

    def unknown_top(self, picture: Picture, die: Detection, view: View, palette: Palette) -> UnknownFace | None:
        """Also one that has been learned, so that the children may yet show otherwise."""
        face = self.face(picture, die, view.whites)
        read = self._read_die(picture, die, view, face, palette)
        return _unknown(read, face, view) if read else None

    def _read_die(
        self, picture: Picture, die: Detection, view: View, face: FaceReading, palette: Palette
    ) -> Detection | None:
        taught, alike = self._nearest(face, (*DIE_FACES, *DIE_COLOURS))
        not_a_die = face.probs["nothing"] + face.probs["plain"] + face.probs["symbol"]
        most = NOT_A_DIE_PROB if die.score < CONVINCING_DIE_SCORE else SURELY_NOT_A_DIE_PROB
        if not_a_die > most and alike <= SAME_LOOK:
            return None
        if view.survey:
            # On a die, a top of one colour all over is as good as a dot. At an unknown scale it is likelier a cube.
            face = replace(face, probs=face.probs | {"dot": face.probs["dot"] + face.probs["plain"]})
        top = max(DIE_FACES, key=face.probs.__getitem__)
        white = view.whites.at(die.centre)
        rgb = paint_at(picture, face.centre, DOT_RADIUS * die.size, white)
        painted = stands_out(picture, face.centre, RIM_RADIUS * die.size) or (top == "dot" and is_tinted(rgb))
        dot = palette.name_dot(rgb, painted)
        if painted and dot in DIE_COLOURS and dot != "white":  # a pale dot may pass for none, or for pips round it
            ruled_out = NO_MIDDLE_PIP if face.probs["dot"] > 1 - SURE_FACE else ("0",)
            likely = face.probs["dot"] + sum(face.probs[other] for other in ruled_out)
            face = replace(face, probs=face.probs | dict.fromkeys(ruled_out, 0.0) | {"dot": likely})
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
            top = "unsure"
        elif top == "dot":
            top = dot
        top = _outweighed(top, dot, taught, alike)
        return replace(die, rgb=rgb, top="unsure" if tilt(die, face, view) > COCKED else top)

    def read_underside(self, picture: Picture, stone: Detection, whites: WhiteBalance) -> str:
        """Returns what a blue stone shows: "symbol", "plain" or "unsure"."""
        top = self._read_underside(face := self.face(picture, stone, whites))
        return self._as_played(_unknown_underside(face)) if top == "unsure" else top

    def unknown_underside(self, picture: Picture, stone: Detection, whites: WhiteBalance) -> UnknownFace | None:
        face = self.face(picture, stone, whites)
        return _unknown_underside(face) if self._read_underside(face) == "unsure" else None

    def _read_underside(self, face: FaceReading) -> str:
        sure = [top for top in UNDERSIDES if face.probs[top] > SURE_FACE]
        taught, alike = self._nearest(face, UNDERSIDES)
        return taught[0] if alike > SAME_LOOK and len(taught) == 1 else sure[0] if sure else "unsure"

    def _as_played(self, face: UnknownFace) -> str:
        if face.of == "dot":
            tops = [dot.colour for dot in self.learned.dots if hue_gap(dot.rgb, face.rgb) < SAME_DOT_DEG]
        else:
            own = (look for look in self.learned.faces if look.top in (UNDERSIDES if face.of == "stone" else DIE_FACES))
            tops = [look.top for look in own if likeness(look, Look("", face.features)) > SAME_LOOK]
        return tops[0] if len(tops) >= AGREEING_LESSONS and len(set(tops)) == 1 else "unsure"

    def _nearest(self, face: FaceReading, tops: Sequence[str]) -> tuple[list[str], float]:
        """Returns the taught top that is most like `face`, with any that are about as near, and the likeness."""
        best: dict[str, float] = {}
        for look in self._looks:
            if look.top in tops:
                best[look.top] = max(best.get(look.top, 0), likeness(look, look_of("", face.features)))
        highest = max(best.values(), default=0)
        return [top for top, alike in best.items() if highest - alike <= SAME_LOOK_LEAD], highest


def _unknown(die: Detection, face: FaceReading, view: View) -> UnknownFace | None:
    """A die that is cocked, hidden or under glare is unread for a reason that will pass."""
    if die.top != "unsure" or face.probs["hidden"] > 1 - SURE_FACE or tilt(die, face, view) > COCKED:
        return None
    if face.probs["dot"] <= SURE_FACE:
        return UnknownFace("die", look_of("", face.features).features)
    return UnknownFace("dot", (), as_levels(die.rgb)) if hue_and_saturation(die.rgb)[1] > PALEST_DOT else None


def _unknown_underside(face: FaceReading) -> UnknownFace:
    return UnknownFace("stone", look_of("", face.features).features)


def _outweighed(read: str, dot: str, taught: Sequence[str], alike: float) -> str:
    """Returns a die's top, given the reader's answer, its dot's colour, and the nearest taught tops.

    A look does not tell one colour from another, nor white from blank: the paint does.
    """
    meant = {dot if top in DIE_COLOURS else top for top in taught}
    if alike <= NEAR_LOOK or meant <= (BLANKS if read in BLANKS else {read}):
        return read
    return meant.pop() if alike > SAME_LOOK and len(meant) == 1 else "unsure"


def tilt(die: Detection, face: FaceReading, view: View) -> float:
    """Returns how far the top is from where it would be if the die lay flat, in die edges."""
    if view.survey is None:
        return 0.0
    camera, edge_px = view.survey.camera, die.size / DIE_BOX_EDGES
    edge_mm = edge_px / camera.px_per_mm(die.centre)
    expected = camera.project([*camera.locate(die.centre, edge_mm / 2), edge_mm])
    return float(np.linalg.norm(expected - face.centre) / edge_px)
