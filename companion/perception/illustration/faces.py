"""Tells a drawn wall's shape from its face: flat, or shaded like a cylinder."""

import cv2
import numpy as np

from companion.perception.drawing.pixels import Array
from companion.perception.illustration.lines import Lines
from companion.perception.illustration.outlines import Outline
from companion.perception.illustration.scenery import Patch

_INSET_CUBES = 0.19
"""Left out on each side of a face, where the outline tints it."""
_CORE_INSET_CUBES = 0.07
"""A face's core leaves out this much more."""
_CLEAN_PERCENT = 12
"""This percentage of a face's rows passes above or below any window."""
_DARK_OFFSET = 10
"""Added to lightness before the logarithm, so that noise in the dark does not count."""
_FLAT_SHADE, _LIKELY_SHADE, _ROUND_SHADE = 0.04, 0.065, 0.09
"""In log lightness: how much more a face changes across than upwards."""
_FLAT_CORE = 0.04
"""In log lightness: a face that is surely flat changes less than this across."""
_EVEN_BRICK = 0.05
"""In log lightness."""
_WINDOW_CONTRAST = 0.6
"""A face that changes upwards by this share of its shading has a window, which blur may have made the shading of."""
_OTHER_PAINT = 15
"""In Lab units."""
_WIDEST_DOOR_CUBES = 0.62
"""A wider opening at a brick's foot may be an arch's."""


def face_of(stone: Outline) -> Patch:
    inset = _INSET_CUBES * stone.cube
    if stone.is_roof:
        return stone.left + 3 * inset, stone.bottom - 2 * inset, stone.right - 3 * inset, stone.bottom - inset
    bottom = stone.top + 1.5 * inset if stone.form.shape == "arch" else stone.bottom - inset
    return stone.left + inset, stone.top + inset, stone.right - inset, bottom


def shape_of(lines: Lines, stone: Outline) -> tuple[str, bool]:
    """Returns the likeliest shape, and whether the face leaves no doubt."""
    shape = stone.form.shape
    if shape not in ("cube", "brick"):
        return shape, True
    left, top, right, bottom = (round(side) for side in face_of(stone))
    face = lines.lab[top : bottom + 1, left : right + 1]
    light = np.log(face[..., 0] + _DARK_OFFSET)
    if stone.form.w > 1:
        return shape, _is_one_stone(light) and not _has_wide_opening(face, stone.cube)
    if shape == "brick" and not _is_one_stone(light.T):
        return shape, False
    trim = max(round(_CORE_INSET_CUBES * stone.cube), 1)
    (across, upwards), (core_across, core_upwards) = _changes(light), _changes(light[trim:-trim, trim:-trim])
    shade, core_shade = across - upwards / stone.form.h, core_across - core_upwards / stone.form.h
    if shape == "brick" or (shade < _LIKELY_SHADE and core_shade < _FLAT_SHADE):
        # A blurred outline darkens a face all round, and can hide its shading. Then only the core tells.
        return shape, shade < _FLAT_SHADE and min(across, core_across) < _FLAT_CORE
    windowless = np.percentile(np.ptp(light[trim:-trim], axis=0), 75) < _WINDOW_CONTRAST * np.median(
        np.ptp(light, axis=1)
    )
    return "cylinder" if windowless else shape, bool(windowless and shade > _ROUND_SHADE)


def _changes(light: Array) -> tuple[float, float]:
    """Returns how much the light changes across the evenest rows, and up the evenest columns."""
    across, upwards = (float(np.percentile(np.ptp(light, axis=axis), _CLEAN_PERCENT)) for axis in (1, 0))
    return across, upwards


def _is_one_stone(light: Array) -> bool:
    """Whether a brick, given lying, is even from end to end. Blur can hide the seam between two stones of one paint."""
    trim = light.shape[1] // 10
    return _changes(cv2.blur(light, (3, 3))[:, trim:-trim])[0] < _EVEN_BRICK


def _has_wide_opening(face: Array, cube: float) -> bool:
    other = np.linalg.norm(face[-2] - np.median(face[:2], axis=(0, 1)), axis=1) > _OTHER_PAINT
    return bool(other.sum() > _WIDEST_DOOR_CUBES * cube)
