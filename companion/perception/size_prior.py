"""Weighs a stone's shape by the size of its box."""

import numpy as np

from companion.geometry.pose import TableGeometry
from companion.geometry.rects import Floats
from companion.geometry.solids import Sizes, lying_outlines
from companion.layout import MEADOW
from companion.perception.classes import DETECTOR_CLASSES
from companion.perception.detection import Detection
from companion.rules.box import USUAL_SIZES, Box

BOX_ERROR = 0.1
"""In cube edges: the usual error of a box's width and height."""
TALLEST_TOWER = 11
"""In cube edges: no stone's centre is expected higher up."""
ODD_SIZE_PROB = 0.012
"""No shape is ruled out by size, as a box may hold a stone of a size that was never taught."""
FOREIGN_SHAPE_PROB = 0.2
"""The prior of a shape that is neither on the box's cards nor in its inventory."""
LEAST_SCALE = 0.97
"""A stone cannot be further away than the table, so its box is hardly smaller than expected there."""


class SizePrior:
    """Corrects a stone's shape probabilities by its box's size in cubes, which the detector does not know."""

    def __init__(self, box: Box, sizes: Sizes) -> None:
        poses, shapes = [], []
        for shape, own_sizes in sizes.items():
            for size in own_sizes:
                poses += list(lying := lying_outlines(shape, *size))
                shapes += [DETECTOR_CLASSES.index(shape)] * len(lying)
        self._poses, self._shapes = np.array(poses), np.array(shapes)
        own = {piece.shape for card in box.cards for piece in card.stones} | {stock.shape for stock in box.inventory}
        self._prior = np.array([1 if shape in own or not own else FOREIGN_SHAPE_PROB for shape in USUAL_SIZES])

    def probs(self, stone: Detection, survey: TableGeometry, cube_mm: float) -> Floats:
        camera = survey.camera
        points = camera.project(self._poses * cube_mm + (*camera.locate(stone.centre, cube_mm / 2), cube_mm / 2))
        expected, seen = np.ptp(points, axis=1), np.subtract(stone.box[2:], stone.box[:2])
        # A stone high up in a house is nearer, and looks larger.
        heights = np.arange(0.5, TALLEST_TOWER) * cube_mm
        beneath = camera.locate(np.tile(stone.centre, (len(heights), 1)), heights).tolist()
        built_on = [sheet for sheet in survey.sheets.values() if sheet.name != MEADOW]
        possible = [z for z, at in zip(heights, beneath, strict=True) if any(s.beyond_field(*at) < 0 for s in built_on)]
        nearest = camera.height / max(camera.height - max(possible, default=cube_mm), camera.height / 2)
        nearer = np.clip(expected @ seen / (expected**2).sum(axis=1), LEAST_SCALE, nearest)[:, None]
        misfit = (((expected * nearer - seen) / (camera.px_per_mm(stone.centre) * cube_mm * BOX_ERROR)) ** 2).sum(
            axis=1
        )
        fit = np.zeros(len(self._prior))
        np.maximum.at(fit, self._shapes, np.exp(-misfit / 2))
        probs = np.append(stone.probs[:-1] * (fit + ODD_SIZE_PROB) * self._prior, 0)
        return np.asarray(probs / probs.sum())
