"""Finds a box's colours in its stones. Hues are grouped first and named after, so that they may be well off."""

import colorsys
import itertools
from collections.abc import Sequence
from statistics import median

from companion.angles import turn_deg
from companion.perception.colour import USUAL_HUES, Rgb, hue_and_saturation
from companion.rules.box import Paint

_SPREAD_DEG = {"red": 14, "orange": 12, "yellow": 11, "blue": 20, "purple": 25}
"""How far makers stray from the usual hue."""
_FAR = 3
"""In spreads: a group further from a colour's usual hue never gets its name."""
_FULL_GROUP_SHARE = 0.5
"""A group with this share of the largest one's stones is a colour of the box, not a stray."""
_NEAREST_WARM_DEG = 9
"""Warm groups whose middles are nearer are one colour."""
_NEAREST_COOL_DEG = 18
"""The same for cool groups, which are dark and measure less steadily."""
_WARM_MIDDLE_DEG = 25
"""Orange, the middle of the warm colours."""
_WARM_REACH_DEG = 55
"""From there, this takes in red and yellow, but not purple or green."""
_GREY_BELOW = 0.2
"""A stone with no more saturation has no reliable hue."""
_WOOD_HUES_DEG = (15, 60)
"""The hues that bare wood can have."""
_WOOD_SHARE = 0.68
"""In those hues, a stone with no more than this share of the warm colours' saturation is wood."""


def palette_of(paints: Sequence[Rgb]) -> tuple[Paint, ...]:
    """Returns a paint for each colour that is present. Green and bare wood get no entry."""
    groups = _grouped(_painted(paints))
    hues = [_middle(group) for group in groups]
    # A large group is worth a name even far from the usual hue; a stray stone only near it.
    weights = [_FAR**2 * min(len(group) / _FULL_GROUP_SHARE / max(map(len, groups)), 1) for group in groups]
    choices = [
        [None, *(index for index, hue in enumerate(hues) if abs(turn_deg(usual, hue)) < _FAR * _SPREAD_DEG[colour])]
        for colour, usual in USUAL_HUES.items()
    ]

    def worth(naming: Sequence[int | None]) -> float:
        named = [(colour, index) for colour, index in zip(USUAL_HUES, naming, strict=True) if index is not None]
        turns = {colour: turn_deg(USUAL_HUES[colour], hues[index]) for colour, index in named}
        order = [USUAL_HUES[colour] + turn for colour, turn in turns.items()]
        if len({index for _, index in named}) < len(named) or order != sorted(order):
            return -1
        return sum(weights[index] - (turns[colour] / _SPREAD_DEG[colour]) ** 2 for colour, index in named)

    best = max(itertools.product(*choices), key=worth)
    return tuple(Paint(c, _typical(groups[i])) for c, i in zip(USUAL_HUES, best, strict=True) if i is not None)


def _painted(paints: Sequence[Rgb]) -> list[Rgb]:
    """Returns the paints less grey and bare wood, which has the hue of orange but is much paler."""
    measured = [(rgb, *hue_and_saturation(rgb)) for rgb in paints]
    warm = median([saturation for _, hue, saturation in measured if _is_warm(hue)] or [0])
    return [
        rgb
        for rgb, hue, saturation in measured
        if saturation > max(_GREY_BELOW, _WOOD_SHARE * warm if _WOOD_HUES_DEG[0] < hue < _WOOD_HUES_DEG[1] else 0)
    ]


def _grouped(paints: Sequence[Rgb]) -> list[list[Rgb]]:
    groups = [[rgb] for rgb in sorted(paints, key=lambda rgb: hue_and_saturation(rgb)[0])]
    hues = [_middle(group) for group in groups]
    while len(groups) > 1:
        gap, index = min(
            (abs(turn_deg(hues[index - 1], hue)) / (_NEAREST_WARM_DEG if _is_warm(hue) else _NEAREST_COOL_DEG), index)
            for index, hue in enumerate(hues)
        )
        if gap >= 1:
            break
        groups[index - 1] += groups[index]
        hues[index - 1] = _middle(groups[index - 1])
        del groups[index], hues[index]
    return groups


def _middle(group: Sequence[Rgb]) -> float:
    hues = [hue_and_saturation(rgb)[0] for rgb in group]
    return (hues[0] + median(turn_deg(hues[0], hue) for hue in hues)) % 360


def _typical(group: Sequence[Rgb]) -> tuple[int, int, int]:
    saturation, value = median(hue_and_saturation(rgb)[1] for rgb in group), median(map(max, group))
    red, green, blue = colorsys.hsv_to_rgb(_middle(group) / 360, saturation, min(value, 255))
    return round(red), round(green), round(blue)


def _is_warm(hue: float) -> bool:
    return abs(turn_deg(_WARM_MIDDLE_DEG, hue)) < _WARM_REACH_DEG
