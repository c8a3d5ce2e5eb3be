"""Lays people over a picture of the table, with their shadows. That is far quicker than rendering both together."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.lab.simulator.textures import Picture


@dataclass(frozen=True)
class Shadow:
    """`offset` and `softness` are in picture widths. `light` is what is left in the shadow, of blue, green and red."""

    offset: tuple[float, float]
    softness: float
    light: tuple[float, float, float]

    @classmethod
    def random(cls, rng: Generator) -> "Shadow":
        x, y = (rng.normal(0, 0.04, 2) + (0, 0.025)).tolist()
        blue, green, red = (rng.uniform(0.42, 0.9) * (1 + rng.normal(0, 0.04) * np.array([1, 0, -1]))).clip(0, 1)
        return cls((x, y), float(np.exp(rng.uniform(np.log(0.003), np.log(0.025)))), (blue, green, red))

    def cast_by(self, cover: Picture) -> Picture:
        """How much of the shadow lies on each pixel, 0 to 255."""
        height, width = cover.shape
        motion = np.column_stack([np.eye(2), np.multiply(self.offset, width)])
        moved = cv2.warpAffine(cover, motion, (width, height), borderMode=cv2.BORDER_REPLICATE)
        across = 2 * round(self.softness * width) + 1
        return np.asarray(cv2.blur(cv2.blur(moved, (across, across)), (across, across)), np.uint8)

    def light_beneath(self, cover: Picture) -> Picture:
        """For each pixel and colour, how much light is left: 255 is all."""
        return ~np.asarray(
            cv2.transform(cv2.merge([self.cast_by(cover)] * 3), np.diag(1 - np.array(self.light))), np.uint8
        )


def overlaid(table: Picture, layer: Picture, shadow: Shadow) -> Picture:
    """`layer` is BGRA with its colours premultiplied, and may be smaller than `table`."""
    cover = np.ascontiguousarray(layer[..., 3])
    showing = cv2.multiply(shadow.light_beneath(cover), cv2.merge([~cover] * 3), scale=1 / 255)
    size = table.shape[1::-1]
    people = cv2.resize(cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), size)
    return np.asarray(cv2.add(cv2.multiply(table, cv2.resize(showing, size), scale=1 / 255), people), np.uint8)
