"""Finds the camera with no markers. A stone's edges are plumb, or level and at right angles to each other."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from companion.geometry.pose import USUAL_FOCAL, CameraPose
from companion.geometry.rects import Floats, Rect, middle
from companion.geometry.solids import outline

Edges = Floats
"""The straight edges of one stone or card in pixels: by edge, by its two ends, x and y."""

USUAL_PITCH_RAD = float(np.radians(50))
"""As the guide asks for it, and assumed until stones show better."""
PITCHES_RAD, ROLLS_RAD = np.radians(np.arange(18, 90, 4)), np.radians(np.arange(-32, 33, 4))
FIRST_STEPS, ROUNDS = np.array([np.radians(2), np.radians(2), 0.15]), 5
"""In pitch, roll and log focal length. Each round of the search halves them."""
END_ERROR_PX = 0.7
LEAST_ERROR_RAD, COARSE_ERROR_RAD = 0.015, 0.05
"""Even a long edge's direction is this uncertain: at the end of the search, and on its first grid."""
FOCAL_PRIOR = 0.25
"""What a unit of squared log focal length costs, as a share of all support. Edges say little about the lens."""
CORNER_SINE = 0.35
"""Two edges that are more nearly parallel in the picture make no corner."""
LEAST_SUPPORT, LEAST_SUPPORT_SHARE = 18, 0.3
"""With fewer edges that fit, the pose may be chance."""
LEAST_THINGS = 8
"""The edges of fewer stones fit poses that are far apart."""
TURNED_LEAD = 1.15
"""From straight above, all ways up fit about alike."""
TURNS = 6
"""A cube is tried at this many headings within a quarter turn."""


@dataclass(frozen=True, eq=False)
class _Evidence:
    ends: Floats
    errors: Floats
    corners: np.typing.NDArray[np.intp]
    """Pairs of edges of one thing."""

    @classmethod
    def of(cls, things: Sequence[Edges]) -> "_Evidence":
        ends, owner = np.vstack(things), np.repeat(np.arange(len(things)), [len(edges) for edges in things])
        along = (ends[:, 1] - ends[:, 0]) @ (1, 1j)
        crossing = abs(np.sin(np.angle(along[:, None] / along))) > CORNER_SINE
        return cls(ends, END_ERROR_PX / abs(along), np.argwhere(crossing & (owner[:, None] == owner)))

    def support(self, camera: CameraPose, least_error: float) -> float:
        """How many edges are plumb, or level and square to another. Long ones count for more, if they are exact."""
        errors = np.hypot(self.errors, least_error)
        ground = camera.locate(self.ends) @ (1, 1j)
        level = ground[:, 1] - ground[:, 0]
        # Cast onto the table, a plumb edge points away from the spot beneath the camera.
        plumb = np.exp(-((np.sin(np.angle(level / ground[:, 0])) / errors) ** 2) / 2)
        one, other = self.corners.T
        square = np.exp(
            -((np.cos(np.angle(level[one] / level[other])) / np.hypot(errors[one], errors[other])) ** 2) / 2
        )
        squared = np.zeros(len(errors))
        np.maximum.at(squared, one, square)
        weights = 1 / np.hypot(self.errors, LEAST_ERROR_RAD)
        return float(np.maximum(plumb, squared) @ weights / weights.mean())


def usual_camera(size: tuple[int, int], cube_px: float, cube_mm: float) -> CameraPose:
    focal = USUAL_FOCAL * max(size)
    return CameraPose(size, focal, USUAL_PITCH_RAD, 0.0, focal * cube_mm / cube_px * np.sin(USUAL_PITCH_RAD))


def camera_from_edges(things: Sequence[Edges], size: tuple[int, int]) -> CameraPose | None:
    """Returns a camera of height 1, or None if the edges do not tell."""
    if len(things) < LEAST_THINGS:
        return None
    evidence, focal = _Evidence.of(things), USUAL_FOCAL * max(size)
    grid = (CameraPose(size, focal, pitch, roll, 1.0) for pitch, roll in product(PITCHES_RAD, ROLLS_RAD))
    camera = _climbed(evidence, max(grid, key=lambda camera: evidence.support(camera, COARSE_ERROR_RAD)), FIRST_STEPS)
    enough = max(LEAST_SUPPORT, LEAST_SUPPORT_SHARE * len(evidence.ends))
    return camera if evidence.support(camera, LEAST_ERROR_RAD) >= enough else None


def quarter_turns(things: Sequence[Edges], size: tuple[int, int]) -> int:
    """Returns how many quarter turns anticlockwise the picture is from upright. Plumb edges meet beneath it."""
    if len(things) < LEAST_THINGS:
        return 0
    evidence, focal = _Evidence.of(things), USUAL_FOCAL * max(size)
    supports = [
        max(
            evidence.support(CameraPose(size, focal, pitch, roll - turns * np.pi / 2, 1.0), COARSE_ERROR_RAD)
            for pitch, roll in product(PITCHES_RAD[4:13:2], ROLLS_RAD[6:11:2])
        )
        for turns in range(4)
    ]
    return int(np.argmax(supports)) if max(supports) > TURNED_LEAD * supports[0] else 0


def refined(camera: CameraPose, things: Sequence[Edges]) -> CameraPose:
    """Returns the best tilt near the camera's. The picture's middle stays as far away as it was."""
    if len(things) < LEAST_THINGS:
        return camera
    better = _climbed(_Evidence.of(things), camera, FIRST_STEPS * (1, 1, 0))
    return replace(better, height=camera.height * float(np.sin(better.pitch) / np.sin(camera.pitch)))


def _climbed(evidence: _Evidence, camera: CameraPose, steps: Floats) -> CameraPose:
    def worth(camera: CameraPose, least_error: float) -> float:
        zoom = float(np.log(camera.focal / USUAL_FOCAL / max(camera.size)))
        return evidence.support(camera, least_error) * (1 - FOCAL_PRIOR * zoom**2)

    moves = np.unique(np.array(list(product((-1, 0, 1), repeat=3))) * steps, axis=0)
    for halved in range(ROUNDS):
        error = max(COARSE_ERROR_RAD / 2 ** (halved + 1), LEAST_ERROR_RAD)
        near = [
            replace(camera, pitch=camera.pitch + pitch, roll=camera.roll + roll, focal=camera.focal * math.exp(zoom))
            for pitch, roll, zoom in (moves / 2**halved).tolist()
        ]
        camera = max(near, key=lambda camera: worth(camera, error))
    return camera


def at_height_of(camera: CameraPose, cubes: Sequence[Rect], cube_mm: float) -> CameraPose:
    """Returns the camera at the height from which cubes on the table have these boxes."""
    turns = np.exp(1j * np.linspace(0, np.pi / 2, TURNS, endpoint=False))[:, None]
    corners = outline("cube", 1, 1) * cube_mm
    turned = (corners[:, :2] @ (1, 1j)) * turns
    poses = np.stack([turned.real, turned.imag, np.broadcast_to(corners[:, 2], turned.shape)], axis=-1)
    ratios = []
    for box in cubes:
        centre = *camera.locate(middle(box), cube_mm / 2), cube_mm / 2
        expected = np.ptp(camera.project(poses + centre), axis=1).prod(axis=1).mean()
        ratios.append(np.sqrt(expected / np.subtract(box[2:], box[:2]).prod()))
    return replace(camera, height=cube_mm / 2 + (camera.height - cube_mm / 2) * float(np.median(ratios)))
