"""Makes one detection of several that show the same thing."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.geometry.rects import (
    area,
    common,
    overlap,
)
from companion.perception.detection import Detection

SAME_DETECTION_IOU = 0.6
"""Boxes from different looks that overlap more are votes on one object."""
BEST_LOOK_WEIGHT = 0.3
"""Two looks have no majority, so their mean score is drawn this far towards the better one."""

DUPLICATE_STONE_IOU = 0.68
"""High, because stacked stones overlap a lot in the picture."""
DUPLICATE_DIE_IOU = 0.38
"""Low, because dice never lie on each other."""
SAME_SIDE_TOLERANCE = 0.13
"""In sizes of the smaller box: sides that are closer count as one side."""
DUPLICATE_SHARED_SIDES = 3
"""Half of a brick, taken for a cube as well, shares this many sides with the brick."""
WEAK_SCORE = 0.7
"""Below this score, a detection needs more pixels of its own to be kept."""
WEAK_CLAIMED_SHARE = 0.62
"""A weak detection is dropped once better ones claim this share of its mask."""
STRONG_CLAIMED_SHARE = 0.8
"""Any detection is dropped once better ones claim this share of its mask."""
PART_INSIDE_SHARE = 0.8
"""With more of the smaller box inside the larger, both may show the same stone."""
PART_BELOW_SCORE = 0.72
"""A detection with this score is a stone of its own, even inside another of its colour."""


def consensus(detection: Detection, looks: Sequence[Sequence[Detection]]) -> Detection:
    """Returns the detection averaged over the looks. With more than two, the score leaves out the weakest."""
    twins = [
        max(near, key=lambda other: other.score)
        for detections in looks
        if (near := [other for other in detections if overlap(other.box, detection.box) > SAME_DETECTION_IOU])
    ] or [detection]
    scores = np.array([twin.score for twin in twins])
    votes = scores**2 / (scores**2).sum()
    x0, y0, x1, y1 = (votes @ [twin.box for twin in twins]).tolist()
    counted = max(len(looks) - 1, 2)
    score = float(np.sort(scores)[-counted:].sum() / counted)
    if len(looks) == 2:
        score = (1 - BEST_LOOK_WEIGHT) * score + BEST_LOOK_WEIGHT * float(scores.max())
    best = twins[int(scores.argmax())]
    return replace(best, box=(x0, y0, x1, y1), score=score, probs=votes @ [twin.probs for twin in twins])


def distinct(detections: Sequence[Detection]) -> list[Detection]:
    """Returns the detections without duplicates: twins from another tile, and second boxes around the same pixels."""
    kept: list[Detection] = []
    for detection in sorted(detections, key=lambda detection: -detection.score):
        near = [other for other in kept if area(common(detection.box, other.box))]
        if any(
            overlap(detection.box, other.box)
            > (DUPLICATE_DIE_IOU if detection.is_die and other.is_die else DUPLICATE_STONE_IOU)
            for other in near
        ):
            continue
        if any(
            (
                np.abs(np.subtract(detection.box, other.box)) < SAME_SIDE_TOLERANCE * min(detection.size, other.size)
            ).sum()
            >= DUPLICATE_SHARED_SIDES
            for other in near
        ):
            continue
        own = detection.sight_of(detection.box) ** 2
        taken = np.minimum(sum((other.sight_of(detection.box) for other in near), np.zeros_like(own)), 1)
        most_claimed = WEAK_CLAIMED_SHARE if detection.score < WEAK_SCORE else STRONG_CLAIMED_SHARE
        if (own * taken).sum() < most_claimed * own.sum():
            kept.append(detection)
    return kept


def is_part_of(detection: Detection, other: Detection) -> bool:
    """Whether `detection` is a weak duplicate of `other`: of the same colour, with one box almost inside the other.
    A stone that stands on, under or behind another always sticks out."""
    inside = area(common(detection.box, other.box)) > PART_INSIDE_SHARE * min(area(detection.box), area(other.box))
    return (
        inside
        and detection.colour == other.colour
        and detection.score < min(other.score, PART_BELOW_SCORE)
        and not detection.is_die
    )
