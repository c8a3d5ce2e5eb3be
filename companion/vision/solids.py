"""Stones as solids of known size, to hold a box in the picture against."""

from functools import lru_cache

import cv2
import numpy as np

from companion.layout import MEADOW
from companion.rules.box import USUAL_SIZES, Box
from companion.vision.classes import DETECTOR_CLASSES
from companion.vision.pose import Survey
from companion.vision.things import Floats, Thing

Sizes = dict[str, list[tuple[float, float]]]
BOX_ERROR = 0.1
TALLEST_TOWER = 11
ODD_SIZE_ODDS = 0.012
"""A box may hold a stone of a size that nobody has told us of."""
FOREIGN_SHAPE_ODDS = 0.2


def sizes_in(box: Box) -> Sizes:
    """Widths and heights in cube edges: the usual ones, and those on the box's cards."""
    sizes: Sizes = {shape: [usual] for shape, usual in USUAL_SIZES.items()}
    sizes["brick"].append((1, 2))
    for piece in (piece for card in box.cards for piece in card.stones):
        if all(max(abs(piece.w - w), abs(piece.h - h)) >= 0.4 for w, h in sizes[piece.shape]):
            sizes[piece.shape].append((piece.w, piece.h))
    return sizes


@lru_cache(maxsize=200)
def outline(shape: str, w: float, h: float) -> Floats:
    """16 points around the centre, in cube edges; a little inside the corners, which are bevelled."""
    angles = np.linspace(0, 2 * np.pi, 8, endpoint=False)
    if shape == "cylinder":
        return np.multiply([(w / 2 * np.cos(a), w / 2 * np.sin(a), z * h / 2) for a in angles for z in (-1, 1)], 0.99)
    face = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] * 2
    if shape == "triangle":
        face = [(-0.95, -1.0), (0.95, -1.0), (0.0, 0.96), (0.0, 0.96)] * 2
    elif shape == "half_round":
        face = [(np.cos(a), 2 * np.sin(a) - 1) for a in np.linspace(0, np.pi, 8)]
    return np.multiply([(x * w / 2, y, z * h / 2) for x, z in face for y in (-0.5, 0.5)], 0.98)


class Gauge:
    """The detector does not know how far away a stone is. With the cube's size, its box says much of its shape."""

    def __init__(self, box: Box) -> None:
        poses, shapes = [], []
        for shape, sizes in sizes_in(box).items():
            for size in sizes:
                for tipped in (0, np.pi / 2):
                    for turned in np.linspace(0, np.pi, 12, endpoint=False):
                        rotation = (
                            cv2.Rodrigues(np.array([0, 0, turned]))[0] @ cv2.Rodrigues(np.array([tipped, 0.0, 0]))[0]
                        )
                        poses.append(outline(shape, *size) @ rotation.T)
                        shapes.append(DETECTOR_CLASSES.index(shape))
        self._poses, self._shapes = np.array(poses), np.array(shapes)
        own = {piece.shape for card in box.cards for piece in card.stones} | {stock.shape for stock in box.inventory}
        self._prior = np.array([1 if shape in own or not own else FOREIGN_SHAPE_ODDS for shape in USUAL_SIZES])

    def odds(self, stone: Thing, survey: Survey, cube_mm: float) -> Floats:
        camera = survey.camera
        points = camera.project(self._poses * cube_mm + (*camera.locate(stone.centre, cube_mm / 2), cube_mm / 2))
        expected, seen = np.ptp(points, axis=1), np.subtract(stone.box[2:], stone.box[:2])
        # A stone high up in a house is nearer, and looks larger.
        heights = np.arange(0.5, TALLEST_TOWER) * cube_mm
        beneath = camera.locate(np.tile(stone.centre, (len(heights), 1)), heights).tolist()
        built_on = [sheet for sheet in survey.sheets.values() if sheet.name != MEADOW]
        possible = [z for z, at in zip(heights, beneath, strict=True) if any(s.beyond_field(*at) < 0 for s in built_on)]
        nearest = camera.height / max(camera.height - max(possible, default=cube_mm), camera.height / 2)
        nearer = np.clip(expected @ seen / (expected**2).sum(axis=1), 0.97, nearest)[:, None]
        misfit = (((expected * nearer - seen) / (camera.px_per_mm(stone.centre) * cube_mm * BOX_ERROR)) ** 2).sum(
            axis=1
        )
        fit = np.zeros(len(self._prior))
        np.maximum.at(fit, self._shapes, np.exp(-misfit / 2))
        odds = np.append(stone.odds[:-1] * (fit + ODD_SIZE_ODDS) * self._prior, 0)
        return np.asarray(odds / odds.sum())
