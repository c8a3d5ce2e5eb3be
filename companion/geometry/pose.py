"""Fits one camera, and every sheet's place on the table, to all markers.

Table coordinates are millimetres as printed: x to the right, y away, z up, with the camera above the origin.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.geometry.rects import Floats, Rect, around
from companion.layout import LOT, SHEETS, SheetLayout

Markers = dict[int, Floats]
"""Each marker's four corners in pixels, clockwise from its upper left."""
USUAL_FOCAL = 0.77
"""In picture widths: a Camera Module 3."""
CORNERS = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]) / 2
WORST_FIT = 0.2
"""A sheet whose markers miss their places by this share of their size is something else."""

LEAST_SHEETS_FOR_DISTORTION = 3
"""Fewer sheets cover too little of the picture to measure the lens's distortion."""
DISTORTION_MUST_LEAVE = 0.7
"""A lens is taken to distort only if that leaves at most this share of a straight one's misses."""
EDGE_ON_COSINE = 0.92
"""A building line within 23 degrees of the line of sight is seen edge on."""
BENEATH_CAMERA_MM = 1
"""A sheet this near to the point beneath the camera is seen from no side."""

LEAST_DEPTH_MM = 1e-3
"""Keeps the projection of a point behind the camera finite."""
LEAST_DESCENT = 0.02
"""A ray at or above the horizon is given this slope, so that it meets the table far away."""
LEAST_DISTORTION_DIVISOR = 0.1
"""Keeps the lens model finite far outside the picture."""
LEAST_DISTORTION_SCALE = 0.3
"""Keeps the local scale positive far outside the picture."""

FOCAL_PRIOR_PX = 3
"""The miss that a unit of log focal length costs: few markers say little about the lens."""
ROLL_PRIOR_PX = 2
"""The miss that an upside-down camera costs, which draws an unclear roll to upright."""
DISTORTION_PRIOR_PX = 10
"""The miss that a unit of radial distortion costs, which draws an unclear lens to straight."""
OUTLIER_PX = 3
"""Larger misses count about linearly, so that one bad corner cannot bend the fit."""
START_PITCHES_RAD = (0.5, 0.85, 1.3)
"""The fit is local, so it starts from the best of these: from a low camera to one nearly overhead."""
START_ROLLS_RAD = (0, 1.57, 3.14, -1.57)
"""A camera may be mounted any way up."""

MOST_FIT_STEPS = 25
"""Bounds the time of a fit that does not converge."""
SLOPE_STEP = 1e-5
"""The step of the finite differences; all parameters are of the order of 1."""
LONGEST_STEP = 0.4
"""Keeps a parameter from leaping to another minimum."""
CONVERGED_STEP = 2e-4
"""A shorter step moves the markers by a fraction of a pixel."""
FIRST_DAMPING = 1e-3
"""Small, because the start is usually near the minimum."""
DAMPING_FALL = 5
"""The divisor of the damping after a step that helped."""
DAMPING_RISE = 20
"""The factor of the damping after a step that failed; large, so that few steps are wasted."""


@dataclass(frozen=True)
class CameraPose:
    size: tuple[int, int]
    focal: float
    pitch: float
    roll: float
    height: float
    distortion: float = 0.0
    """The share by which a wide lens pulls the picture's corners inwards, in Fitzgibbon's division model."""

    @cached_property
    def _axes(self) -> Floats:
        """Rows: the picture's right, its down, and the line of sight."""
        sin, cos = np.sin(self.pitch), np.cos(self.pitch)
        level = np.array([(1, 0, 0), (0, -sin, -cos), (0, cos, -sin)])
        sin, cos = np.sin(self.roll), np.cos(self.roll)
        return np.asarray(np.array([(cos, -sin, 0), (sin, cos, 0), (0, 0, 1)]) @ level)

    def project(self, points: ArrayLike) -> Floats:
        seen = (np.asarray(points) - (0, 0, self.height)) @ self._axes.T
        flat = seen[..., :2] / np.maximum(seen[..., 2:], LEAST_DEPTH_MM) * self.focal
        if self.distortion:
            flat = flat * 2 / (1 + np.sqrt(np.maximum(1 + 4 * self._distortion_at(flat), 0)))
        return np.asarray(flat + np.array(self.size) / 2)

    def locate(self, pixels: ArrayLike, z: ArrayLike = 0.0) -> Floats:
        """Returns x and y of the point at height `z` that each pixel shows."""
        flat = np.asarray(pixels) - np.array(self.size) / 2
        if self.distortion:
            flat = flat / np.maximum(1 - self._distortion_at(flat), LEAST_DISTORTION_DIVISOR)
        rays = flat / self.focal @ self._axes[:2] + self._axes[2]
        lengths = (np.asarray(z) - self.height) / np.minimum(rays[..., 2], -LEAST_DESCENT)
        return np.asarray(rays[..., :2] * lengths[..., None])

    def px_per_mm(self, pixel: ArrayLike) -> float:
        shrunk = 1 - 2 * self._distortion_at(np.subtract(pixel, np.array(self.size) / 2))[0] if self.distortion else 1
        return float(
            self.focal / ((*self.locate(pixel), -self.height) @ self._axes[2]) * max(shrunk, LEAST_DISTORTION_SCALE)
        )

    def _distortion_at(self, from_centre: Floats) -> Floats:
        return np.asarray(
            4 * self.distortion * (from_centre**2).sum(axis=-1, keepdims=True) / np.square(self.size).sum()
        )


@dataclass(frozen=True)
class Sheet:
    """One that is not `printed` is a lot: the ground where a building has arisen on the bare table."""

    name: str
    origin: complex
    heading: complex
    printed: bool = True

    @property
    def layout(self) -> SheetLayout:
        return SHEETS[self.name] if self.printed else LOT

    @property
    def is_plot(self) -> bool:
        return self.name.isdigit()

    def to_table(self, points: ArrayLike) -> Floats:
        """Maps x and y on the sheet to x, y and z on the table."""
        moved = _complex(points) * self.heading + self.origin
        return np.stack([moved.real, moved.imag, np.zeros_like(moved.real)], axis=-1)

    def local(self, x: float, y: float) -> tuple[float, float]:
        point = (complex(x, y) - self.origin) / self.heading
        return point.real, point.imag

    def beyond_field(self, x: float, y: float) -> float:
        """Returns how many millimetres a point of the table lies outside the field; negative inside."""
        x, y = self.local(x, y)
        x0, y0, x1, y1 = self.layout.field
        return max(x0 - x, x - x1, y0 - y, y - y1)

    @property
    def edge_on(self) -> bool:
        """True if the camera looks along the building line, so that a house's stones hide each other."""
        distance = abs(self.origin)
        return distance > BENEATH_CAMERA_MM and abs((self.heading / self.origin * distance).real) > EDGE_ON_COSINE


@dataclass(frozen=True)
class TableGeometry:
    camera: CameraPose
    sheets: dict[str, Sheet]

    def outline(self, name: str) -> Floats:
        sheet = self.sheets[name]
        return self.camera.project(sheet.to_table(CORNERS * sheet.layout.size))

    def bounds(self, name: str) -> Rect:
        return around(self.outline(name))

    def flatten(
        self, picture: NDArray[np.uint8], name: str, px_per_mm: float, margin_mm: float = 0
    ) -> NDArray[np.uint8]:
        """Returns the sheet as seen from above, with its centre in the middle."""
        sheet = self.sheets[name]
        size = np.array(sheet.layout.size) + 2 * margin_mm
        width, height = (size * px_per_mm).astype(int).tolist()
        flat = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
        seen = self.camera.project(sheet.to_table(CORNERS * size)).astype(np.float32)
        warp = cv2.getPerspectiveTransform(seen - 0.5, flat - 0.5)
        return np.asarray(
            cv2.warpPerspective(picture, warp, (width, height), borderMode=cv2.BORDER_REPLICATE), np.uint8
        )


def _complex(points: ArrayLike) -> NDArray[np.complex128]:
    array = np.asarray(points)
    return np.asarray(array[..., 0] + 1j * array[..., 1])


class _Fit:
    """For a given lens and tilt, the camera's height and the sheets' places follow in closed form."""

    def __init__(self, markers: Markers, names: list[str]) -> None:
        found = [(i, SHEETS[name], m) for i, name in enumerate(names) for m in SHEETS[name].markers if m in markers]
        self.names = names
        self.seen = np.vstack([markers[m] for _, _, m in found])
        self.printed = _complex(np.vstack([CORNERS * sheet.marker_size + sheet.markers[m] for _, sheet, m in found]))
        self.member = np.eye(len(names))[np.repeat([i for i, _, _ in found], 4)]
        self.mean = self.member.T / self.member.sum(axis=0)[:, None]
        self.marker_px = self.mean @ np.repeat(
            [cv2.arcLength(markers[m].astype(np.float32), True) / 4 for *_, m in found], 4
        )

    def solve(self, camera: CameraPose) -> tuple[TableGeometry, Floats]:
        """Returns the table's geometry, and by how many pixels it misses each corner."""
        ground = _complex(replace(camera, height=1).locate(self.seen))
        centred = self.printed - self.member @ (self.mean @ self.printed)
        match = self.member.T @ (ground * centred.conj())
        height = float((abs(centred) ** 2).sum() / max(abs(match).sum(), 1e-9))
        headings = match / np.maximum(abs(match), 1e-12)
        origins = self.mean @ ground * height - headings * (self.mean @ self.printed)
        placed = self.member @ origins + self.member @ headings * self.printed
        camera = replace(camera, height=height)
        misses = camera.project(np.stack([placed.real, placed.imag, 0 * placed.real], axis=1)) - self.seen
        sheets = {name: Sheet(name, complex(origins[i]), complex(headings[i])) for i, name in enumerate(self.names)}
        return TableGeometry(camera, sheets), misses

    def best(self, size: tuple[int, int]) -> tuple[TableGeometry, Floats]:
        def camera(values: Floats) -> CameraPose:
            focal = USUAL_FOCAL * max(size) * float(np.exp(values[0]))
            return CameraPose(size, focal, values[1], values[2], 1, *values[3:])

        def errors(values: Floats) -> Floats:
            misses = self.solve(camera(values))[1].ravel()
            usual = [
                FOCAL_PRIOR_PX * values[0],
                ROLL_PRIOR_PX * np.sin(values[2] / 2),
                *DISTORTION_PRIOR_PX * values[3:],
            ]
            return np.append(misses / (1 + (misses / OUTLIER_PX) ** 2) ** 0.25, usual)

        starts = [np.array([0, pitch, roll]) for pitch in START_PITCHES_RAD for roll in START_ROLLS_RAD]
        values = _least_squares(errors, min(starts, key=lambda start: float(np.linalg.norm(errors(start)))))
        if len(self.names) >= LEAST_SHEETS_FOR_DISTORTION:
            bulging = _least_squares(errors, np.append(values, 0))
            if np.linalg.norm(errors(bulging)) < DISTORTION_MUST_LEAVE * np.linalg.norm(errors(values)):
                values = bulging
        return self.solve(camera(values))


def _least_squares(errors: Callable[[Floats], Floats], values: Floats) -> Floats:
    """Returns the values that minimise the squared errors, by the Levenberg-Marquardt method."""
    error, damping = errors(values), FIRST_DAMPING
    for _ in range(MOST_FIT_STEPS):
        slopes = np.stack(
            [(errors(values + SLOPE_STEP * axis) - error) / SLOPE_STEP for axis in np.eye(len(values))], axis=1
        )
        normal = slopes.T @ slopes
        step = np.linalg.solve(normal + damping * np.diag(np.diag(normal) + 1), -slopes.T @ error)
        step = step.clip(-LONGEST_STEP, LONGEST_STEP)
        if abs(step).max() < CONVERGED_STEP:
            break
        if ((tried := errors(values + step)) ** 2).sum() < (error**2).sum():
            values, error, damping = values + step, tried, damping / DAMPING_FALL
        else:
            damping *= DAMPING_RISE
    return values


def survey(markers: Markers, size: tuple[int, int]) -> TableGeometry | None:
    """Returns the geometry of the sheets whose markers fit, or None if there is no such sheet."""
    names = [name for name, sheet in SHEETS.items() if sheet.markers.keys() & markers.keys()]
    while names:
        fit = _Fit(markers, names)
        result, misses = fit.best(size)
        badness = fit.mean @ np.linalg.norm(misses, axis=1) / fit.marker_px
        if badness.max() < WORST_FIT:
            return result
        del names[int(badness.argmax())]
    return None
