"""Notices looks that another face reader made. Its features mean nothing to this one.

The stamp is one more look: that of a fixed pattern. Readers that agree on it are alike enough to share looks.
"""

from collections.abc import Sequence

import numpy as np

from companion.geometry.rects import Floats, Picture
from companion.perception.classes import READER_PX
from companion.perception.detection import Detection
from companion.perception.networks import Networks
from companion.rules.box import Box, Look

STAMP = "reader"
_SAME_READER = 0.999


def look_of(top: str, features: Floats) -> Look:
    return Look(top, tuple(round(value, 3) for value in features.tolist()))


def likeness(one: Look, other: Look) -> float:
    if len(one.features) != len(other.features):
        return 0.0
    lengths = np.linalg.norm(one.features) * np.linalg.norm(other.features)
    return float(np.dot(one.features, other.features) / max(lengths, 1e-9))


def stamp_pattern() -> tuple[Picture, Detection]:
    y, x = np.mgrid[:READER_PX, :READER_PX]
    pattern = np.dstack([128 + 100 * np.sin(x / 3 + shift) * np.cos(y / 5 + shift) for shift in range(3)])
    everything = Detection((0, 0, READER_PX, READER_PX), 1, np.ones(1), np.ones((1, 1), np.float32))
    return pattern.astype(np.uint8), everything


def stamp_of(networks: Networks) -> Look:
    return look_of(STAMP, networks.read(*stamp_pattern()).features)


def taught_looks(box: Box) -> tuple[Look, ...]:
    return tuple(look for look in box.looks if look.top != STAMP)


def bears_stamp(looks: Sequence[Look], stamp: Look) -> bool:
    return any(look.top == STAMP and likeness(look, stamp) > _SAME_READER for look in looks)


def looks_are_stale(networks: Networks, box: Box) -> bool:
    return bool(taught_looks(box)) and not bears_stamp(box.looks, stamp_of(networks))
