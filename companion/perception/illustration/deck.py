"""Finds all cards of a deck from a few of them: they have one size, and much the same sky and grass."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.geometry.rects import Floats
from companion.perception.drawing.pixels import Array
from companion.perception.illustration.plane import Plane
from companion.perception.illustration.quads import (
    PATCH_PX,
    UNIT,
    Quad,
    area,
    edges_along,
    flattened,
    part_of,
    shared_area,
    snapped,
    straight_steps,
)

_THUMB_PX = 28
"""A card's long side while it is sought: enough for its layout, too little for its own house to matter."""
_ANGLE_STEP = 7.5
_REACH_CARDS = 7
"""Cards are sought this far from the middle of the known ones."""
_HUE_WEIGHTS = np.array([1, 2, 2], np.float32)
"""Light and shadow change lightness, and leave the hues."""
_WORTH_A_LOOK, _ALIKE, _SAME_LAYOUT = 0.4, 0.5, 0.72
"""Correlations with the deck's usual look. An alike card needs its edges too; one with the same layout does not."""
_OTHER_HUES = 30
"""In weighted Lab levels. The cloth around a stone can have a card's layout, but not its colours."""
_CLEAR_EDGES = 0.6
_MOST_TRIES = 80
_OVERLAP, _UNCLEAR_OVERLAP = 0.2, 0.06
"""Places that share more of a card are the same card. Pale cloth beside a card's grass looks much like its sky."""
_SQUARE = 1.08
"""A card whose sides differ less may lie any of four ways."""
_FIT_DEGREES, _FIT_STEP_DEGREES = 6, 1.5
_FIT_REACH, _SNAP_REACH = 0.07, 0.016
"""A card may move by the first share of a side, and then each side by the second, which is less than a rim."""
_WIDEST_RIM = 0.1
"""A rim is at most this share of the card's side."""
_RIM_STEP, _RIM_SHARE, _RIM_CARDS = 5, 0.2, 3
"""A step of so many Lab levels, and this share of the clearest, around most of so many cards is not the cloth's."""


@dataclass(frozen=True, eq=False)
class PlacedCard:
    """Cards that are `alike` have their corners in the same order, so that one way up holds for them all."""

    corners: Quad
    alike: bool


def whole_deck(lab: Array, plane: Plane, known: list[Quad]) -> tuple[list[PlacedCard], float]:
    """Returns the cards, and their width over their height."""
    size = size_of(plane, known)
    cards: list[Quad] = []
    for quad in known:
        if _is_free(quad, cards):
            cards.append(quad)
    # The second round knows the look better, from more cards.
    for _ in range(2):
        count = len(cards)
        cards, look = _aligned(lab, cards, size)
        for place in _places(lab, plane, cards, look, size):
            if _is_free(place, cards):
                quad, support = snapped(lab, _fitted(lab, plane, place, size), _SNAP_REACH)
                edged = support > _CLEAR_EDGES
                free = _is_free(quad, cards, _OVERLAP if edged else _UNCLEAR_OVERLAP)
                if free and _in_view(quad, lab) and _is_card(_thumb(lab, quad, size), look, edged):
                    cards.append(quad)
        if len(cards) == count or count > len(cards) / 2:
            break
    cards, look = _aligned(lab, cards, size)
    alike = [_likeness(_thumb(lab, quad, size), look) > _SAME_LAYOUT for quad in cards]
    cards = [_fitted(lab, plane, quad, size) for quad in cards]
    if len(cards) >= _RIM_CARDS:
        size = _outer_size(lab, cards, size)
    cards = [snapped(lab, _fitted(lab, plane, quad, size), _SNAP_REACH)[0] for quad in cards]
    width, height = size_of(plane, cards)
    return [PlacedCard(*card) for card in zip(cards, alike, strict=True)], width / height


def size_of(plane: Plane, quads: list[Quad]) -> Floats:
    corners = plane.on_table(np.array(quads))
    sides = np.linalg.norm(np.roll(corners, -1, axis=1) - corners, axis=2)
    return np.asarray(np.median(sides.reshape(-1, 2), axis=0))


def _is_free(quad: Quad, cards: list[Quad], overlap: float = _OVERLAP) -> bool:
    return all(shared_area(quad, card) < overlap * area(quad) for card in cards)


def _is_card(thumb: Array, look: Array, edged: bool) -> bool:
    same_hues = np.linalg.norm(np.median(thumb - look, axis=(0, 1))[1:]) < _OTHER_HUES
    return bool(same_hues) and _likeness(thumb, look) > (_ALIKE if edged else _SAME_LAYOUT)


def _in_view(quad: Quad, lab: Array) -> bool:
    slack = 0.03 * np.sqrt(area(quad))
    return bool((quad > -slack).all() and (quad < np.add(lab.shape[1::-1], slack)).all())


def _thumb(lab: Array, quad: Quad, size: Floats) -> Array:
    width, height = np.round(size / size.max() * _THUMB_PX).astype(int).tolist()
    return np.asarray(flattened(lab, quad, (width, height)) * _HUE_WEIGHTS)


def _likeness(thumb: Array, look: Array) -> float:
    return float(cv2.matchTemplate(thumb, look, cv2.TM_CCOEFF_NORMED)[0, 0])


def _aligned(lab: Array, cards: list[Quad], size: Floats) -> tuple[list[Quad], Array]:
    """Returns the cards turned the same way, and their usual look."""
    turns = range(0, 4, 1 if size.max() < _SQUARE * size.min() else 2)
    ways = [[np.roll(quad, turn, axis=0) for turn in turns] for quad in cards]
    thumbs = np.array([[_thumb(lab, quad, size) for quad in own] for own in ways])
    flat = (thumbs - thumbs.mean(axis=(2, 3), keepdims=True)).reshape(len(cards), len(turns), -1)
    flat /= np.linalg.norm(flat, axis=2, keepdims=True) + 1e-6
    likeness = flat @ flat[:, 0].T
    best = likeness[..., np.argmax(likeness.max(axis=1).sum(axis=0))].argmax(axis=1)
    look = np.median(thumbs[np.arange(len(cards)), best], axis=0).astype(np.float32)
    return [own[turn] for own, turn in zip(ways, best, strict=True)], look


def _rectangle(middle: Floats, size: Floats, radians: float) -> Floats:
    corners = (np.array([-1, 1, 1, -1]) * size[0] + 1j * np.array([-1, -1, 1, 1]) * size[1]) / 2 * np.exp(1j * radians)
    return np.asarray(np.column_stack([corners.real, corners.imag]) + middle)


def _places(lab: Array, plane: Plane, cards: list[Quad], look: Array, size: Floats) -> list[Quad]:
    """Returns where the table, seen from above, has the deck's look; the best places first."""
    middle, unit = plane.on_table(np.array(cards)).mean(axis=(0, 1)), size.max() / _THUMB_PX
    side = 2 * _REACH_CARDS * _THUMB_PX
    to_table = np.array([(unit / 2, 0, middle[0]), (0, unit / 2, middle[1]), (0, 0, 1)])
    to_table[:2, 2] -= (side - 0.5) * unit / 2
    blurred = cv2.GaussianBlur(lab, (0, 0), max(np.sqrt(area(cards[0])) / _THUMB_PX / 5, 0.3))
    above = cv2.warpPerspective(blurred, np.linalg.inv(to_table) @ plane.to_table, (2 * side, 2 * side))
    above = cv2.resize(above, (side, side), interpolation=cv2.INTER_AREA) * _HUE_WEIGHTS
    # Noise keeps the correlation defined where the cloth is perfectly even.
    above += np.random.default_rng(0).standard_normal(above.shape, np.float32)
    found, centre = [], (side - 1) / 2
    for degrees in np.arange(0, 90, _ANGLE_STEP):
        to_turned = cv2.getRotationMatrix2D((centre, centre), float(degrees), 1)
        turned = cv2.warpAffine(above, to_turned, (side, side), borderMode=cv2.BORDER_REFLECT)
        for turn in range(4):
            template = np.ascontiguousarray(np.rot90(look, -turn))
            fit = cv2.matchTemplate(turned, template, cv2.TM_CCOEFF_NORMED)
            peaks = (fit > _WORTH_A_LOOK) & (fit == cv2.dilate(fit, np.ones((_THUMB_PX // 2,) * 2, np.uint8)))
            for y, x in np.argwhere(peaks):
                at = np.add((x, y), np.subtract(template.shape[1::-1], 1) / 2) - centre
                found.append((fit[y, x], middle + at @ to_turned[:, :2] * unit, np.radians(degrees + 90 * turn)))
    best: list[tuple[Floats, float]] = []
    for _, at, radians in sorted(found, key=lambda place: -place[0])[: 20 * _MOST_TRIES]:
        if len(best) < _MOST_TRIES and all(np.hypot(*(at - other)) > size.min() / 2 for other, _ in best):
            best.append((at, radians))
    places = [plane.in_picture(_rectangle(at, size, radians)) for at, radians in best]
    return [quad for quad in places if cv2.isContourConvex(quad.astype(np.float32)) and area(quad) > _THUMB_PX**2 / 2]


def _fitted(lab: Array, plane: Plane, quad: Quad, size: Floats) -> Quad:
    """Shifts and turns a card of this size onto the edges near the quad, so that one unclear side does not matter."""
    corners = plane.on_table(quad)
    heading = float(np.angle(complex(*(corners[1] - corners[0] + corners[2] - corners[3]))))
    fits = []
    for degrees in np.arange(-_FIT_DEGREES, _FIT_DEGREES + 1, _FIT_STEP_DEGREES):
        turned = plane.in_picture(_rectangle(corners.mean(axis=0), size, heading + np.radians(degrees)))
        edges = edges_along(lab, turned, _FIT_REACH).mean(axis=2)
        down, across = edges[0] + edges[2, ::-1], edges[3] + edges[1, ::-1]
        shift = (np.array([across.argmax(), down.argmax()]) - len(down) // 2) / PATCH_PX
        fits.append((down.max() + across.max(), part_of(turned, UNIT + shift)))
    return max(fits, key=lambda fit: fit[0])[1]


def _outer_size(lab: Array, cards: list[Quad], size: Floats) -> Floats:
    """Returns the largest size at which most cards have edges: what was found may be the print within a white rim."""
    steps = np.array([straight_steps(lab, quad, _WIDEST_RIM) for quad in cards])
    count = steps.shape[2]
    insets = np.add.outer(np.arange(count), np.arange(count))
    outer = []
    for first, length in zip((1, 0), size, strict=True):
        both = np.minimum(steps[:, first, :, None], steps[:, first + 2, None])
        fits = [np.percentile(both[:, insets == inset].max(axis=1), 25) for inset in range(2 * count - 1)]
        least = max(_RIM_STEP, _RIM_SHARE * max(fits))
        crests = (at for at in range(1, count - 1) if fits[at] >= max(fits[at - 1], fits[at + 1], least))
        outer.append(length * (1 + (count - 1 - next(crests, count - 1)) / PATCH_PX))
    return np.array(outer)
