"""Who reached where: follows an arm from the hand to the body, in the last seconds' outlines of people."""

from collections import deque
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.geometry.rects import Floats, Picture
from companion.world.cells import Cells, spread
from companion.world.observation import SECTORS, Arm
from companion.world.scan import Scan

COARSER = 10 / 3
"""An outline's cell is so many of the scan's. Lengths are in these: a hand is about eight long and three wide."""
KEPT_S = 4.0
"""A place is read within this time of the hand that changed it, unless another hand stays on it."""
DIRECTIONS = np.exp(2j * np.pi * np.arange(90) / 90)
STEPS = np.arange(110)
HAND_RADIUS = 3
HAND_LENGTH = 9
SLEEVE_LENGTH = 22
LEAST_LENGTH = 9
"""Anything shorter is no arm."""
EDGE_BONUS = 15
"""An arm that leads out of the picture is preferred to one that ends in it, by this much length."""
BEND = 0.6
"""The cosine of the sharpest bend at an elbow."""
FIDGET = 2
"""A hovering hand wanders by this much."""
TOUCHING = 1.5
"""No hand is nearer to a place than one within this."""
MOST_ARMS = 3
BEYOND_DEG = (-12, 0, 12)
"""An arm may go on in any of these directions."""
RESTING_S = 0.5
"""A hand that has been where it is since this long before a move had no part in it."""
SWING_S, SWUNG_SHARE = 0.65, 0.15
"""A hand has swung to a place if people covered less than this share of it at some time within that."""
BRIGHTNESS_WEIGHT = 0.1
"""Shadows change a sleeve's brightness far more than its colours."""
PRESENCE_S = 1.5
"""The time over which a seat's being taken is averaged."""


@dataclass(frozen=True, eq=False)
class _Outline:
    t: float
    people: Cells
    small: Picture


class ArmTracker:
    """`presence` is, for each sector round the picture's centre, the share of its rim that people cover."""

    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        self._outlines: deque[_Outline] = deque()
        rows, columns = round(len(scan.hidden) / COARSER), round(len(scan.hidden[0]) / COARSER)
        self._centre = complex(columns, rows) / 2
        y, x = np.mgrid[:rows, :columns]
        self._cells = x + 1j * y
        self._rim = (np.abs(x / columns - 0.5) > 0.4) | (np.abs(y / rows - 0.5) > 0.37)
        self._sectors = (np.angle(self._cells[self._rim] - self._centre) / (2 * np.pi) % 1 * SECTORS).astype(int)
        self._rim_cells = np.flatnonzero(self._rim)
        self._sector_sizes = np.maximum(np.bincount(self._sectors, minlength=SECTORS), 1)
        self.presence = np.zeros(SECTORS)

    def note(self) -> None:
        """After each scan."""
        scan = self._scan
        people = cv2.resize(scan.shows.person, self._cells.shape[::-1], interpolation=cv2.INTER_LINEAR) > 0.4
        passed = scan.t - self._outlines[-1].t if self._outlines else PRESENCE_S
        now = np.bincount(self._sectors, people.take(self._rim_cells), SECTORS) / self._sector_sizes
        self.presence = self.presence + (now - self.presence) * min(passed / PRESENCE_S, 1)
        self._outlines.append(_Outline(scan.t, people, scan.small))
        while self._outlines[0].t < scan.t - KEPT_S:
            self._outlines.popleft()

    def nearest(
        self, pixel: tuple[float, float], since: float, until: float, reach_px: float, white: Floats, rivals: bool
    ) -> tuple[Arm, ...]:
        """The arms that came within reach of the pixel between those times, the nearest first. Without `rivals`,
        a hand right on it is the only one."""
        cell_px = COARSER * self._scan.cell_px
        distances = np.abs(self._cells + 0.5 + 0.5j - complex(*pixel) / cell_px)
        # A hand that lay there all along has done nothing.
        earlier = [outline.people for outline in self._outlines if since - RESTING_S <= outline.t < since]
        idle = spread(np.logical_and.reduce([*earlier, self._outlines[-1].people]), FIDGET) if earlier else np.False_
        moments = [
            (outline, outline.people & ~idle) for outline in reversed(self._outlines) if since <= outline.t <= until
        ]
        moments = [(outline, people) for outline, people in moments if people.any()]
        if not moments:
            return ()
        # Of equally near moments the latest: an arm may have passed over before the hand came.
        outline, people = min(moments, key=lambda moment: max(distances[moment[1]].min(), TOUCHING))
        limit, arms = reach_px / cell_px, list[Arm]()
        for _ in range(MOST_ARMS + 1):
            left = np.where(people, distances, np.inf)
            if left.min() > limit or len(arms) == MOST_ARMS:
                break
            around = people & (np.abs(self._cells - self._cells.flat[left.argmin()]) <= HAND_RADIUS)
            path = _followed(outline.people, complex(self._cells[around].mean()))
            if len(path) >= LEAST_LENGTH and not _passes_over(outline.people, path):
                arms.append(replace(self._arm(path, outline.small, white), swung=self._is_new(around, outline.t)))
                limit = limit if rivals or left.min() > TOUCHING else 0
            along = around.copy()
            along[path.imag.astype(int), path.real.astype(int)] = True
            people &= ~spread(along, HAND_RADIUS + 1)
        return tuple(arms)

    def _is_new(self, hand: Cells, t: float) -> bool:
        before = [outline.people for outline in self._outlines if t - SWING_S <= outline.t < t]
        return any(people[hand].mean() < SWUNG_SHARE for people in before)

    def _arm(self, path: np.typing.NDArray[np.complex128], small: Picture, white: Floats) -> Arm:
        sleeve = path[min(HAND_LENGTH, 2 * len(path) // 3) :][:SLEEVE_LENGTH] * COARSER
        x, y = sleeve.real.astype(int).clip(1, small.shape[1] - 1), sleeve.imag.astype(int).clip(1, len(small) - 1)
        pixels = np.vstack(
            [small[row - 1 : row + 2, column - 1 : column + 2].reshape(-1, 3) for row, column in zip(y, x, strict=True)]
        )
        light = (pixels + 4.0) / white
        shares = light / light.sum(axis=1, keepdims=True)
        look = [*shares.mean(axis=0), *shares.std(axis=0), BRIGHTNESS_WEIGHT * np.log(light.mean())]
        return Arm(float(np.degrees(np.angle(path[-1] - self._centre)) % 360), tuple(np.round(look, 3).tolist()))


def _passes_over(people: Cells, path: np.typing.NDArray[np.complex128]) -> bool:
    """The arm goes on beyond the path's start, so that its hand is somewhere else."""
    back = path[0] - path[min(len(path) - 1, SLEEVE_LENGTH)]
    beyond = path[0] + back / abs(back) * np.exp(1j * np.radians(BEYOND_DEG))[:, None] * STEPS[1 : HAND_LENGTH + 2]
    rows, columns = (
        beyond.imag.astype(int).clip(0, len(people) - 1),
        beyond.real.astype(int).clip(0, people.shape[1] - 1),
    )
    return bool(people[rows, columns].all(axis=1).any())


def _followed(people: Cells, hand: complex) -> np.typing.NDArray[np.complex128]:
    """The cells from a hand along its arm, by the longest straight runs. So it keeps to its arm where arms cross."""
    solid = cv2.morphologyEx(people.view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)) > 0
    rows, columns = people.shape
    path, heading = np.array([hand + 0.5 + 0.5j]), None
    for _ in range(3):
        rays = path[-1] + DIRECTIONS[:, None] * STEPS
        inside = (rays.real >= 0) & (rays.real < columns) & (rays.imag >= 0) & (rays.imag < rows)
        on_arm = inside & solid[rays.imag.astype(int).clip(0, rows - 1), rays.real.astype(int).clip(0, columns - 1)]
        on_arm[:, :2] = inside[:, :2]
        runs = on_arm.argmin(axis=1)
        leaves = ~inside[np.arange(len(runs)), runs]
        worth = runs + EDGE_BONUS * leaves
        if heading is not None:
            worth = np.where((DIRECTIONS / heading).real > BEND, worth, 0)
        best = int(worth.argmax())
        heading = DIRECTIONS[best]
        path = np.append(path, rays[best, 1 : runs[best] if leaves[best] else max(3 * runs[best] // 4, 1)])
        if leaves[best]:
            break
    return path
