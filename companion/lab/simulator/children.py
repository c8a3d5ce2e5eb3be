"""Children round the table: bodies, heads, patterned sleeves, and hands that rest, point and grasp."""

from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.lab.simulator import meshes, textures
from companion.lab.simulator.pieces import random_palette
from companion.lab.simulator.room import limb
from companion.lab.simulator.scene import Body, Label, Mapping, Material, Rgb, aim, shift, stretch, turn
from companion.lab.simulator.textures import Picture, any_colour, hsv

Point = NDArray[np.float64]
Gesture = Literal["flat", "fist", "point"]
GESTURES: tuple[Gesture, ...] = ("flat", "fist", "point")
CURLS = {"flat": (0.1, 0.1, 0.1, 0.1), "fist": (1, 1, 1, 1), "point": (1, 1, 0.1, 0)}
TABLE_CENTRE = np.array([0.0, 90.0])
SEAT_RADII_MM = np.array([570.0, 520.0])
SHOULDER_MM, HEAD_MM = 190.0, 310.0
"""Heights above the table."""
PERSON = Label("arm")


@dataclass(frozen=True, eq=False)
class Hand:
    at: Point
    gesture: Gesture = "flat"


@dataclass(frozen=True, eq=False)
class Posture:
    """`lean` is how far the shoulders have moved over the table. A hand that is None lies in the lap."""

    hands: tuple[Hand | None, Hand | None]
    lean: Point


def seats(count: int) -> list[Point]:
    """Clockwise from the camera's left. Nobody sits where the camera stands."""
    spare = 25 if count > 4 else 0
    return [seat_at(degrees) for degrees in np.linspace(185 + spare, -5 - spare, count)]


def seat_at(degrees: float) -> Point:
    return np.asarray(TABLE_CENTRE + SEAT_RADII_MM * (np.cos(np.radians(degrees)), np.sin(np.radians(degrees))))


def shirt(rng: Generator, palette: dict[str, Rgb], size: int = 96) -> Picture:
    """Plain, striped, checked, dotted or printed, mostly in the stones' own colours."""
    own = list(palette.values())
    first, second = (own[rng.integers(len(own))] if rng.random() < 0.6 else any_colour(rng) for _ in range(2))
    down, across = np.mgrid[:size, :size] / size * rng.integers(2, 8)
    pattern = [
        down < 0,
        down < 0,
        down % 1 < rng.uniform(0.25, 0.6),
        (down + across) % 1 < 0.5,
        (down % 1 < 0.5) ^ (across % 1 < 0.5),
        np.hypot(down % 1 - 0.5, across % 1 - 0.5) < rng.uniform(0.15, 0.35),
        textures.clouds(rng, size, 7, 7) > 0.3,
    ][rng.integers(7)]
    folds = 1 + textures.clouds(rng, size, 4, 14) * rng.uniform(0, 0.12)
    return textures.opaque(np.where(pattern[..., None], second, first) * folds[..., None])


@dataclass(frozen=True, eq=False)
class Child:
    """`cuff` is the share of the forearm that the sleeve covers."""

    seat: Point
    skin: Material
    hair: Material
    cloth: Picture
    size: float
    arm_mm: float
    cuff: float

    @classmethod
    def random(cls, rng: Generator, seat: Point, palette: dict[str, Rgb] | None = None) -> "Child":
        tone = hsv(rng.uniform(10, 34), rng.uniform(0.2, 0.65), rng.uniform(0.3, 0.97))
        creases = 1 - np.abs(cv2.blur(textures.clouds(rng, 48, 14, 6), (2, 2))) * rng.uniform(0, 0.2)
        picture = textures.opaque(creases[..., None] * np.ones(3))
        skin = Material(tone, 0.05, picture=picture, mapping=Mapping.AROUND, repeat=0.5)
        hair = Material(hsv(rng.uniform(12, 45), rng.uniform(0.3, 0.8), rng.uniform(0.06, 0.8)), 0.1, grain=0.1)
        cloth = shirt(rng, palette or random_palette(rng))
        cuff = 1.0 if rng.random() < 0.65 else rng.uniform(0, 0.9)
        return cls(seat, skin, hair, cloth, rng.uniform(0.85, 1.35), rng.uniform(42, 66), cuff)

    @property
    def facing(self) -> Point:
        return np.asarray((TABLE_CENTRE - self.seat) / np.linalg.norm(TABLE_CENTRE - self.seat))

    def rest(self, side: int) -> Point:
        """Where the left (0) or right (1) hand lies at the table's edge."""
        return np.append(self.seat + 110 * self.facing + self._sideways(side) * 0.8, 25)

    def bodies(self, posture: Posture, trunk: bool = True) -> list[Body]:
        """Without `trunk`, only the arms."""
        neck = np.append(self.seat + posture.lean, SHOULDER_MM)
        bodies = self._trunk(neck) if trunk else []
        for side, hand in enumerate(posture.hands):
            if hand:
                bodies += self._arm(neck + np.append(self._sideways(side), 0), hand, side)
        return bodies

    def _sideways(self, side: int) -> Point:
        return np.asarray(np.array([self.facing[1], -self.facing[0]]) * (110 if side else -110))

    def _sleeve(self, length_mm: float) -> Material:
        return Material(picture=self.cloth, mapping=Mapping.AROUND, repeat=length_mm / 190)

    def _trunk(self, neck: Point) -> list[Body]:
        hip = np.append(self.seat, -60)
        pose = shift(*(hip + neck) / 2) @ aim(neck - hip) @ stretch(240, 240, float(np.linalg.norm(neck - hip)) + 130)
        head = neck + np.append(0.3 * (neck[:2] - self.seat), HEAD_MM - SHOULDER_MM)
        crown = head + np.append(-18 * self.facing, 16)
        return [
            Body(meshes.ball(), self._sleeve(250), pose, PERSON),
            Body(meshes.ball(), self.skin, shift(*head) @ stretch(150, 150, 170), PERSON),
            Body(meshes.ball(), self.hair, shift(*crown) @ stretch(162, 162, 165), PERSON),
        ]

    def _arm(self, shoulder: Point, hand: Hand, side: int) -> list[Body]:
        span = hand.at - shoulder
        bend = max(480 - np.linalg.norm(span), 40) / 500
        elbow = shoulder + span * 0.45 + np.append(self._sideways(side) * bend, -40 * bend)
        heading = np.arctan2(*(hand.at - elbow)[1::-1])
        wrist = hand.at - 38 * self.size * np.array([np.cos(heading), np.sin(heading), -0.2])
        cuff = elbow + (wrist - elbow) * self.cuff * 0.93
        pose = shift(*hand.at) @ turn("z", np.degrees(heading)) @ stretch(self.size, self.size, self.size)
        return [
            limb(shoulder, elbow, self.arm_mm * 1.15, self._sleeve(float(np.linalg.norm(elbow - shoulder))), PERSON),
            limb(elbow, cuff, self.arm_mm, self._sleeve(float(np.linalg.norm(cuff - elbow))), PERSON),
            limb(cuff, wrist, 0.75 * self.arm_mm, self.skin, PERSON),
            *(body.moved(pose) for body in self._hand(hand.gesture, 1 if side else -1)),
        ]

    def _hand(self, gesture: Gesture, thumb_side: int) -> list[Body]:
        """The palm is at the origin, and the fingers point along x."""
        bodies = [
            Body(meshes.ball(), self.skin, stretch(84, 66, 44 if gesture == "fist" else 28), PERSON),
            limb((-10, 20 * thumb_side, 0), (26, 40 * thumb_side, -8), 17, self.skin, PERSON),
        ]
        for y, curl in zip(np.multiply((-21, -7, 7, 21), thumb_side), CURLS[gesture], strict=True):
            tip = (88 - 48 * curl - abs(y) / 2, y * (1.6 - 0.6 * curl), -18 * curl)
            bodies.append(limb((20, y, 0), tip, 14, self.skin, PERSON))
        return bodies


class Fidget:
    """One child's restlessness, a frame at a time: hands wander off, point, hover and come back."""

    def __init__(self, rng: Generator, child: Child) -> None:
        self._rng, self._child = rng, child
        self._hands = [Hand(child.rest(side)) for side in (0, 1)]
        self._goals = list(self._hands)
        self._lean, self._frames_left = np.zeros(2), 0

    def step(self, busy_hand: Hand | None = None) -> Posture:
        """`busy_hand` is where the game has the right hand."""
        rng, child = self._rng, self._child
        self._frames_left -= 1
        if self._frames_left <= 0:
            self._frames_left = int(rng.integers(10, 30))
            self._goals = [Hand(child.rest(s) + np.append(rng.normal(0, 20, 2), 0), self._gesture()) for s in (0, 1)]
            if rng.random() < 0.3:
                towards = child.seat + (TABLE_CENTRE + rng.normal(0, 140, 2) - child.seat) * rng.uniform(0.4, 0.8)
                self._goals[0] = Hand(np.append(towards, rng.uniform(60, 130)), self._gesture())
        self._hands = [
            replace(goal, at=hand.at + (goal.at - hand.at) * 0.3 + rng.normal(0, 0.8, 3))
            for hand, goal in zip(self._hands, self._goals, strict=True)
        ]
        if busy_hand:
            self._hands[1] = busy_hand
        farthest = max((hand.at[:2] - child.seat for hand in self._hands), key=lambda reach: float(reach @ reach))
        self._lean = self._lean + (0.22 * farthest - self._lean) * 0.4 + rng.normal(0, 1.5, 2)
        return Posture((self._hands[0], self._hands[1]), self._lean)

    def _gesture(self) -> Gesture:
        return GESTURES[self._rng.integers(len(GESTURES))]
