"""Draws what is believed onto a frame, or onto a blank ground where there is none."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.geometry.rects import Picture
from companion.perception.annotate import BLACK, INKS, WHITE, Bgr, label
from companion.rules.state import House, State
from companion.world.observation import Observation, Thing

LONGEST_SIDE_PX = 1536
USUAL_SIZE = (2304, 1296)
GROUND: Bgr = (225, 228, 230)
HIDDEN: Bgr = (200, 60, 230)
HIDDEN_TINT = 0.3
ARM: Bgr = (170, 150, 0)
TRUE_PLACE: Bgr = (0, 0, 255)
SURE = 0.9
"""A stone below this, in being there or in what it is, is labelled with its scores. Labelling all would hide them."""
ARMS_SHOWN_S = 5.0
ARM_PX = 110


def drawn_belief(
    picture: Picture | None,
    size: tuple[int, int],
    seen: Observation | None,
    state: State,
    hidden: NDArray[np.bool_] | None = None,
    true_places: Sequence[Sequence[float]] = (),
) -> Picture:
    """`size` is the frame's width and height, and `hidden` covers all of it at any resolution."""
    width, height = size if min(size) > 0 else USUAL_SIZE
    scale = LONGEST_SIDE_PX / max(width, height)
    small = max(round(width * scale), 1), max(round(height * scale), 1)
    if picture is None:
        canvas = np.full((small[1], small[0], 3), GROUND, np.uint8)
    else:
        canvas = np.asarray(cv2.resize(picture, small, interpolation=cv2.INTER_AREA), np.uint8)
    if hidden is not None and hidden.any():
        mask = cv2.resize(hidden.astype(np.uint8), small, interpolation=cv2.INTER_NEAREST) > 0
        canvas[mask] = canvas[mask] * (1 - HIDDEN_TINT) + np.multiply(HIDDEN, HIDDEN_TINT)
    for box in true_places:
        _frame(canvas, box, scale, TRUE_PLACE, 3)
    if seen is None:
        return canvas
    for thing in seen.things:
        _frame(canvas, thing.box, scale, _ink(thing), 2 if thing.why == "seen" and not thing.hidden else 1)
        if thing.came and seen.t - thing.came[1] <= ARMS_SHOWN_S:
            _arms(canvas, thing, scale)
    for thing in seen.things:
        if text := _thing_label(thing):
            x, y = (thing.box[0] + thing.box[2]) / 2 * scale, thing.box[1] * scale - 9
            label(canvas, text, x, y, 0.4, HIDDEN if thing.hidden else _ink(thing))
    for number, site in (seen.sites or {}).items():
        text = " ".join([f"S{number}", *site.fits])
        label(
            canvas, text, site.at[0] * scale, site.at[1] * scale + 18, 0.45, HIDDEN if number in seen.covered else WHITE
        )
    for house in state.houses:
        if house.where:
            x, y = house.where.at
            label(
                canvas,
                _house_label(house),
                x * scale,
                y * scale + 40,
                0.5,
                INKS["complete"] if house.finished else BLACK,
            )
    return canvas


def _frame(canvas: Picture, box: Sequence[float], scale: float, ink: Bgr, weight: int) -> None:
    x0, y0, x1, y1 = (round(min(max(edge * scale, -9), LONGEST_SIDE_PX + 9)) for edge in box)
    if weight > 1:
        cv2.rectangle(canvas, (x0, y0), (x1, y1), BLACK, weight + 1)
    cv2.rectangle(canvas, (x0, y0), (x1, y1), ink, weight)


def _arms(canvas: Picture, thing: Thing, scale: float) -> None:
    x, y = (thing.box[0] + thing.box[2]) / 2 * scale, (thing.box[1] + thing.box[3]) / 2 * scale
    for bearing in (math.radians(arm.bearing) for arm in thing.arms):
        body = round(x + ARM_PX * math.cos(bearing)), round(y + ARM_PX * math.sin(bearing))
        cv2.arrowedLine(canvas, body, (round(x), round(y)), ARM, 2, cv2.LINE_AA, tipLength=0.12)


def _ink(thing: Thing) -> Bgr:
    colour = thing.readings[0][0].partition(" ")[0] if thing.readings else ""
    return INKS.get(colour, INKS["other"] if thing.kind == "stone" else WHITE)


def _thing_label(thing: Thing) -> str:
    name, score = thing.readings[0] if thing.readings else ("?", 0.0)
    if thing.kind != "stone":
        return f"#{thing.serial} {name} {thing.probability:.2f}/{score:.2f}"
    if min(thing.probability, score) < SURE or thing.why != "seen":
        return f"#{thing.serial} {thing.probability:.2f}/{score:.2f}"
    return ""


def _house_label(house: House) -> str:
    card = f"/{len(house.card.stones)} {house.card.id}" if house.card else ""
    return f"{house.plot}: P{house.owner or '?'} {len(house.stones)}{card}"
