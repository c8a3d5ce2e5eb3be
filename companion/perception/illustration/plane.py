"""Finds the table's plane from the cards on it: seen from above, they are rectangles of one size."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from companion.geometry.rects import Floats
from companion.perception.illustration.quads import Quad

_USUAL_FOCAL = 0.77
"""In long sides of the picture: that of a phone's main camera, and of the Pi's."""
_FOCAL_WEIGHT = 0.002
"""Cards in rows that run along the picture leave the focal length open. Then the usual one wins."""
_STEEPEST_TILT = 1.1
"""In radians from straight above."""
_CROOKED = 0.07
"""A quad is no rectangle if its opposite sides or its diagonals differ by more, as shares."""
_OTHER_SIZE = 0.04
"""Cards of one deck differ by at most this share of a side. A white rim adds more."""
_ROUNDS = 7


@dataclass(frozen=True, eq=False)
class Plane:
    """`to_table` is a homography from pixels. The table's unit is the camera's height."""

    to_table: Floats

    def on_table(self, pixels: Floats) -> Floats:
        return _mapped(pixels, self.to_table)

    def in_picture(self, points: Floats) -> Floats:
        return _mapped(points, np.asarray(np.linalg.inv(self.to_table), np.float64))


def equal_rectangles(quads: list[Quad], shape: tuple[int, ...]) -> tuple[Plane, list[Quad]]:
    """Returns the plane, and the set of equal rectangles in it that covers the most. Each begins with a short side."""
    corners = np.array(quads)
    weights = np.sqrt([cv2.contourArea(quad) for quad in corners.astype(np.float32)])

    def crookedness(sides: Floats, crooked: Floats) -> Floats:
        return np.asarray(np.minimum(crooked, _CROOKED) @ weights / weights.sum())

    plane = _best_plane(corners, shape, crookedness)
    chosen = corners
    for tolerance in (1.5, 1, 1):
        sides, crooked = (measure[0] for measure in _measured(corners, plane.to_table[None]))
        sizes = np.sort(sides, axis=1)
        alike = (np.abs(sizes[:, None] - sizes).max(axis=2) < tolerance * _OTHER_SIZE) & (crooked < _CROOKED)
        members = alike[np.argmax(alike @ weights**2)]
        if not members.any():
            return plane, []
        chosen = np.array(
            [np.roll(q, int(s[0] > s[1]), 0) for q, s in zip(corners[members], sides[members], strict=True)]
        )
        plane = _best_plane(chosen, shape, _unlikeness)
    return plane, list(chosen)


def _unlikeness(sides: Floats, crooked: Floats) -> Floats:
    sizes = np.sort(sides, axis=2)
    return np.asarray((crooked + np.abs(sizes - sizes.mean(axis=1, keepdims=True)).sum(axis=2)).mean(axis=1))


def _best_plane(corners: Floats, shape: tuple[int, ...], cost: Callable[[Floats, Floats], Floats]) -> Plane:
    """Tries a grid of tilts and focal lengths, and then ever finer ones around the best."""
    best, reach = np.zeros(3), np.array([_STEEPEST_TILT, _STEEPEST_TILT, 0.6])
    steps = np.stack(np.meshgrid(*(np.linspace(-1, 1, count) for count in (11, 11, 5))), axis=-1).reshape(-1, 3)
    for _ in range(_ROUNDS):
        tried = best + steps * reach
        costs = cost(*_measured(corners, _homographies(tried, shape))) + _FOCAL_WEIGHT * np.abs(tried[:, 2])
        best, reach = tried[np.argmin(costs)], reach / 2
    return Plane(_homographies(best[None], shape)[0])


def _homographies(cameras: Floats, shape: tuple[int, ...]) -> Floats:
    """A camera is two tilts and the logarithm of its focal length over the usual one."""
    lenses = np.tile(np.array([(1, 0, -shape[1] / 2), (0, 1, -shape[0] / 2), (0, 0, 0)]), (len(cameras), 1, 1))
    lenses[:, 2, 2] = _USUAL_FOCAL * max(shape) * np.exp(cameras[:, 2])
    return np.asarray(np.array([cv2.Rodrigues(np.array([x, y, 0]))[0] for x, y, _ in cameras]) @ lenses)


def _measured(corners: Floats, homographies: Floats) -> tuple[Floats, Floats]:
    """Returns, by plane and quad, the logarithms of the width and height, and how far it is from a rectangle."""
    rays = np.einsum("pij,qcj->ipqc", homographies, np.dstack([corners, np.ones(corners.shape[:2])]), optimize=True)
    points = (rays[0] + 1j * rays[1]) / np.maximum(rays[2], 1e-6)
    sides, diagonals = (np.log(np.abs(np.roll(points, -step, axis=2) - points) + 1e-12) for step in (1, 2))
    crooked = np.abs(sides[..., :2] - sides[..., 2:]).sum(axis=2) / 2 + np.abs(diagonals[..., 0] - diagonals[..., 1])
    return (sides[..., :2] + sides[..., 2:]) / 2, crooked + (rays[2] <= 0).any(axis=2)


def _mapped(points: Floats, homography: Floats) -> Floats:
    return np.asarray(cv2.perspectiveTransform(points.reshape(1, -1, 2), homography), np.float64).reshape(points.shape)
