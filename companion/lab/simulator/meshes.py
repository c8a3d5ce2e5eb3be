"""Triangle meshes. z is up, and a stone's outline faces -y, as it does in a house."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

SMOOTH_BELOW_COSINE = 0.85


@dataclass(frozen=True, eq=False)
class Mesh:
    """Three rows a triangle: position, normal, and 1 on a bevel."""

    vertices: NDArray[np.float32]
    corners: NDArray[np.float64]


def _mesh(rows: NDArray[np.float64]) -> Mesh:
    return Mesh(rows.astype(np.float32), np.unique(rows[:, :3].round(3), axis=0))


def _unit(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def _cross(a: NDArray[np.float64], b: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0])


def _triangulate(polygon: NDArray[np.float64]) -> list[tuple[int, int, int]]:
    """Ear clipping, because an arch is not convex."""
    left, triangles = list(range(len(polygon))), []
    while len(left) > 3:
        for k in range(len(left)):
            ear = left[k - 2], left[k - 1], left[k]
            a, b, c = polygon[list(ear)]
            rest = polygon[[i for i in left if i not in ear]]
            inside = (_cross(b - a, rest - a) > 0) & (_cross(c - b, rest - b) > 0)
            if _cross(b - a, c - b) > 0 and not (inside & (_cross(a - c, rest - c) > 0)).any():
                break
        triangles.append(ear)
        left.remove(ear[1])
    return [*triangles, (left[0], left[1], left[2])]


def prism(outline: NDArray[np.float64], depth: float, bevel: float) -> Mesh:
    """Extrudes a counter-clockwise outline in x and z along y, with every sharp edge bevelled."""
    ahead = _unit(np.roll(outline, -1, axis=0) - outline)
    behind = np.roll(ahead, 1, axis=0)
    out_ahead, out_behind = ahead[:, ::-1] * (1, -1), behind[:, ::-1] * (1, -1)
    cosine = (ahead * behind).sum(axis=1)
    inset = outline - bevel * (out_ahead + out_behind) / np.maximum(1 + cosine, 0.25)[:, None]
    ring = []
    for i, point in enumerate(outline):
        if cosine[i] > SMOOTH_BELOW_COSINE:
            ring.append((i, point, _unit(out_ahead[i] + out_behind[i])))
        else:
            cut = float(np.dot(inset[i] - point, ahead[i]))
            ring.append((i, point - cut * behind[i], out_behind[i]))
            ring.append((i, point + cut * ahead[i], out_ahead[i]))

    def wall(k: int, side: int, on_bevel: bool) -> list[float]:
        _, point, normal = ring[k]
        return [point[0], side * (depth / 2 - bevel), point[1], normal[0], 0, normal[1], on_bevel]

    def cap(i: int, side: int, on_bevel: bool) -> list[float]:
        return [inset[i][0], side * depth / 2, inset[i][1], 0, side, 0, on_bevel]

    quads = []
    for k in range(len(ring)):
        before, here = ring[k - 1][0], ring[k][0]
        edge = before == here
        quads.append([wall(k - 1, -1, edge), wall(k - 1, 1, edge), wall(k, 1, edge), wall(k, -1, edge)])
        for side in (-1, 1):
            quad = [wall(k - 1, side, True), cap(before, side, True), cap(here, side, True), wall(k, side, True)]
            quads.append(quad[::side])
    rows = [quad[i] for quad in quads for i in (0, 1, 2, 0, 2, 3)]
    for triangle in _triangulate(inset):
        rows += [cap(i, side, False) for side in (-1, 1) for i in triangle[::-side]]
    return _mesh(np.array(rows, dtype=np.float64))


def _arc(radius_x: float, radius_z: float, start: float, end: float, steps: int) -> NDArray[np.float64]:
    angles = np.radians(np.linspace(start, end, steps))
    return np.stack([radius_x * np.cos(angles), radius_z * np.sin(angles)], axis=1)


@lru_cache(maxsize=4000)
def stone(shape: str, width: float, height: float, depth: float, bevel: float, form: float = 0.0) -> Mesh:
    """A stone around the origin. `form` moves a triangle's tip sideways or widens an arch's opening."""
    x, z = width / 2, height / 2
    if shape == "cylinder":
        lying = prism(_arc(x, x, 0, 345, 24), height, bevel).vertices.astype(np.float64)
        return _mesh(lying[:, [0, 2, 1, 3, 5, 4, 6]] * (1, -1, 1, 1, -1, 1, 1))
    if shape == "triangle":
        outline = np.array([(-x, -z), (x, -z), (form * x, z)])
    elif shape == "half_round":
        outline = _arc(x, height, 0, 180, 15) - (0, z)
    elif shape == "arch":
        radius = 0.55 + form * 0.13
        opening = _arc(radius * x, radius * height, 180, 0, 11) - (0, z)
        outline = np.vstack([opening, [(x, -z), (x, z), (-x, z), (-x, -z)]])
    else:
        outline = np.array([(-x, -z), (x, -z), (x, z), (-x, z)])
    return prism(outline, depth, bevel)


def _grid_rows(points: NDArray[np.float64], normals: NDArray[np.float64]) -> NDArray[np.float64]:
    grid = np.concatenate([points, normals, np.zeros((*points.shape[:2], 1))], axis=2)
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 7)


@lru_cache(maxsize=200)
def die(rounding: float, ball: float) -> Mesh:
    """A die of edge 1. Its edges have the radius `rounding`; a ball of radius `ball` cuts its corners."""
    core = 0.5 - rounding
    steps = np.concatenate([[-0.5], np.linspace(-core, core, 9 if ball < 0.85 else 2), [0.5]])
    u, v = np.meshgrid(steps, steps, indexing="ij")
    faces = []
    for axis in range(3):
        for side in (-1, 1):
            points = np.roll(np.stack([np.full_like(u, side / 2), u * side, v], axis=2), axis, axis=2)
            inner = points.clip(-core, core)
            normals = _unit(points - inner)
            points = inner + rounding * normals
            beyond = np.linalg.norm(points, axis=2, keepdims=True) > ball
            rounded = np.where(beyond, _unit(points) * ball, points)
            faces.append(_grid_rows(rounded, np.where(beyond, _unit(points), normals)))
    return _mesh(np.vstack(faces))


@lru_cache(maxsize=200)
def lathe(profile: tuple[tuple[float, float], ...], sides: int = 16) -> Mesh:
    """Turns (radius, z) points, listed from the bottom up, around the z axis."""
    radius, z = np.array(profile).T
    angles = np.linspace(0, 2 * np.pi, sides + 1)[:, None]
    cos, sin, ones = np.cos(angles), np.sin(angles), np.ones_like(angles)
    points = np.stack([radius * cos, radius * sin, z * ones], axis=2)
    rise, widening = np.gradient(z), np.gradient(radius)
    return _mesh(_grid_rows(points, _unit(np.stack([rise * cos, rise * sin, -widening * ones], axis=2))))


@lru_cache(maxsize=1)
def ball() -> Mesh:
    """Diameter 1."""
    return lathe(tuple((float(r), float(z)) for r, z in _arc(0.5, 0.5, -90, 90, 9)), 12)


@lru_cache(maxsize=1)
def rod() -> Mesh:
    """Diameter 1 and length 1 along z, with blunt, round ends: fingers, sleeves and pens."""
    ends = ((0.0, -0.5), (0.3, -0.49), (0.46, -0.45), (0.5, -0.38))
    return lathe((*ends, *((r, -z) for r, z in ends[::-1])), 10)


@lru_cache(maxsize=1)
def flat() -> Mesh:
    """A square of edge 1 that faces up."""
    corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
    return _mesh(np.array([[*corners[i], 0, 0, 0, 1, 0] for i in (0, 1, 2, 0, 2, 3)], dtype=np.float64))
