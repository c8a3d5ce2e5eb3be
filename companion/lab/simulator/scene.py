"""What the renderer draws: bodies, light and a viewpoint. Lengths are millimetres."""

import math
from dataclasses import dataclass, field
from enum import IntEnum

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.lab.simulator.meshes import Mesh

Rgb = tuple[float, float, float]


class Mapping(IntEnum):
    """How a body's picture lies on it."""

    NONE = 0
    FLAT = 1
    FACES = 2
    WRAPPED = 3
    AROUND = 4


@dataclass(frozen=True, eq=False)
class Material:
    """Colours are sRGB, 0 to 1. A picture is RGBA; for FACES it holds +x, -x, +y, -y, +z, -z in a row."""

    colour: Rgb = (1.0, 1.0, 1.0)
    gloss: float = 0.0
    shininess: float = 20.0
    grain: float = 0.0
    picture: NDArray[np.uint8] | None = None
    mapping: Mapping = Mapping.NONE
    repeat: float = 1.0


@dataclass(frozen=True)
class Label:
    """`kind` is a shape, "die" or "arm"; `top` is a die's top face, or "symbol" or "plain" on a stone."""

    kind: str
    colour: str = ""
    top: str = ""
    place: str = ""


@dataclass(frozen=True, eq=False)
class Body:
    mesh: Mesh
    material: Material
    pose: NDArray[np.float64] = field(default_factory=lambda: np.eye(4))
    label: Label | None = None
    casts_shadow: bool = True

    def corners(self) -> NDArray[np.float64]:
        return np.asarray(self.mesh.corners @ self.pose[:3, :3].T + self.pose[:3, 3])

    def moved(self, motion: NDArray[np.float64]) -> "Body":
        return Body(self.mesh, self.material, motion @ self.pose, self.label, self.casts_shadow)

    def resting(self, height: float = 0.0) -> "Body":
        return self.moved(shift(0, 0, height - self.corners()[:, 2].min()))


@dataclass(frozen=True)
class Lamp:
    towards: tuple[float, float, float]
    colour: Rgb
    softness: float


@dataclass(frozen=True)
class Lighting:
    """The third lamp stands for the sky: it shines from above, and its blurred shadow darkens contacts."""

    lamps: tuple[Lamp, Lamp, Lamp]
    ambient: Rgb
    bounce: Rgb
    seam_darkness: float
    chamfered: bool
    shoulder: float


@dataclass(frozen=True)
class Viewpoint:
    target: tuple[float, float, float]
    distance: float
    elevation_deg: float
    focal_px: float
    size: tuple[int, int]
    azimuth_deg: float = 0.0
    roll_deg: float = 0.0
    off_axis: tuple[float, float] = (0.0, 0.0)
    """Makes the picture a crop from the side of a wide one, where towers lean outwards. In focal lengths."""

    def pose(self) -> NDArray[np.float64]:
        """From camera to table coordinates. The camera looks along its -z."""
        aim = turn("z", self.azimuth_deg) @ turn("x", 90 - self.elevation_deg) @ turn("z", self.roll_deg)
        across, up = self.off_axis
        return shift(*self.target) @ aim @ shift(-across * self.distance, -up * self.distance, self.distance)

    def matrix(self) -> NDArray[np.float64]:
        """What `project` does, in homogeneous coordinates."""
        x, y = np.array(self.size) / 2 - self.focal_px * np.multiply(self.off_axis, (1, -1))
        lens = np.array([(self.focal_px, 0, -x), (0, -self.focal_px, -y), (0, 0, -1)])
        return np.asarray(lens @ np.linalg.inv(self.pose())[:3])

    def project(self, points: ArrayLike) -> NDArray[np.float64]:
        pose = self.pose()
        local = (np.asarray(points, np.float64) - pose[:3, 3]) @ pose[:3, :3]
        flat = self.focal_px * (local[:, :2] / np.maximum(-local[:, 2:], 1.0) - self.off_axis) * (1, -1)
        return np.asarray(flat + np.array(self.size) / 2)


@dataclass(frozen=True)
class Scene:
    """Shadows are drawn within `reach` of the viewpoint's target."""

    bodies: list[Body]
    lighting: Lighting
    viewpoint: Viewpoint
    reach: float


def shift(x: float, y: float, z: float = 0.0) -> NDArray[np.float64]:
    return np.array([(1, 0, 0, x), (0, 1, 0, y), (0, 0, 1, z), (0, 0, 0, 1)], np.float64)


def lift(place: ArrayLike, z: float) -> NDArray[np.float64]:
    """To x and y, at a height."""
    x, y = np.asarray(place).tolist()
    return shift(x, y, z)


def turn(axis: str, degrees: float) -> NDArray[np.float64]:
    motion = np.eye(4)
    motion[:3, :3] = cv2.Rodrigues(np.eye(3)["xyz".index(axis)] * np.radians(degrees))[0]
    return motion


def stretch(x: float, y: float, z: float) -> NDArray[np.float64]:
    return np.array([(x, 0, 0, 0), (0, y, 0, 0), (0, 0, z, 0), (0, 0, 0, 1)], np.float64)


def aim(direction: ArrayLike) -> NDArray[np.float64]:
    """Turns the z axis into `direction`."""
    x, y, z = np.asarray(direction, dtype=np.float64).tolist()
    heading, tilt = math.atan2(y, x), math.atan2(math.hypot(x, y), z)
    east, north, up, out = math.cos(heading), math.sin(heading), math.cos(tilt), math.sin(tilt)
    return np.array(
        [(east * up, -north, east * out, 0), (north * up, east, north * out, 0), (-out, 0, up, 0), (0, 0, 0, 1)]
    )
