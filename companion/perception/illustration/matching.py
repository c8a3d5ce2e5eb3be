"""Tells which taught photo a cut-out card shows.

Cards of one deck share most of their picture, so the best likeness proves little. A card is named only if no other
photo explains a part of it better: a hand looks like no card, while an untaught card looks like several in parts.
"""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.geometry.rects import Picture
from companion.perception.drawing.pixels import Array
from companion.rules.box import Card

_SIDE_PX = 64
"""Cards are compared as squares of this size, about what the camera sees of a far one."""
_THUMB_PX = 24
"""And at this size they are searched for."""
_RIM_PX = 4
"""Left out, as a card's edges are not found exactly and its corners may be round."""
_INNER_PX = _SIDE_PX - 2 * _RIM_PX
_INNER = np.s_[..., _RIM_PX:-_RIM_PX, _RIM_PX:-_RIM_PX, :]
_DETAIL_SIGMAS_PX = (1.2, 5.0)
"""Detail lies between these blurs: finer is noise, coarser is the light."""
_BLURS_PX = ((1.0, 1.0), (1.0, 1.3), (1.0, 1.7), (1.3, 1.0))
"""Pairs of blurs for the cut-out and the photos. The pair that makes them equally sharp is taken."""
_MOST_SHIFT_PX = 9
_SHADED_LIKENESS, _SHADOW_PX = 0.7, 9
"""A card whose detail agrees this well is tried again with its shadows taken out. They are wider than its lines."""
_WORTH_ALIGNING, _LEAST_LIKENESS = 0.25, 0.45
"""Correlations of detail, before and after aligning."""
_ALIGNED_PHOTOS = 3
_ALIGNING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 15, 1e-3)
_MOST_PHOTOS = 24
"""In a larger deck, only the likeliest photos are compared."""
_FIT_ROUNDS, _FIT_STRIDE = 4, 9
"""The light is fitted so often, to one in so many places."""
_SAME, _OTHER = 0.22, 0.4
"""A place agrees with a photo if it is off by less than the first share of the contrast, and not above the second."""
_CLEAN, _GRAIN_PEAKS = 0.08, 2.0
"""If most places are off by more than the first, the rest is grain, whose peaks are so many times as high."""
_WHOLE = 0.012
"""If nothing covers a card, at most this share of it disagrees with its photo."""
_MOST_COVERED = 0.4
_LEAST_PROOF = 0.004
"""To tell two photos apart, this share of the card must fit one and not the other."""
_LEAST_RIVALS = 5
"""With fewer other photos, an untaught card could pass for a covered one."""
_PROOF_RATIO = 12
"""A covered card needs this many times more proof than any other card has."""


@dataclass(frozen=True)
class Match:
    """`ids` has none for an unknown card, and several, the likeliest first, if the picture cannot tell.

    `np.rot90(cut_out, turns)` is upright. `unexplained` is the share of the card that differs from the likeliest photo.
    """

    ids: tuple[str, ...] = ()
    turns: int = 0
    unexplained: float = 1.0


class PhotoMatcher:
    """Cards without a photo are left out. Make one for a box, and keep it."""

    def __init__(self, cards: Sequence[Card]) -> None:
        decoded = {c.id: cv2.imdecode(np.frombuffer(c.photo, np.uint8), cv2.IMREAD_COLOR) for c in cards if c.photo}
        self._ids = [name for name, photo in decoded.items() if photo is not None]
        self._photos = [_square(photo) for photo in decoded.values() if photo is not None]
        shapes = [sorted(photo.shape[:2]) for photo in decoded.values() if photo is not None]
        self.aspect = float(np.median([long / short for short, long in shapes])) if shapes else 0.0
        """The photos' longer side over their shorter one; 0 with no photos."""
        self.upright = bool(np.mean([p.shape[0] >= p.shape[1] for p in decoded.values() if p is not None] or 1) >= 0.5)
        thumbs = (cv2.resize(photo, (_THUMB_PX, _THUMB_PX), interpolation=cv2.INTER_AREA) for photo in self._photos)
        self._thumbs = [_outlines(thumb)[2:-2, 2:-2] for thumb in thumbs][:_MOST_PHOTOS]
        self._details = [_detail(photo) for photo in self._photos]
        self._directions = np.array([_direction(detail) for detail in self._details])

    def find(self, surroundings: Picture, spans: float) -> tuple[float, float, float]:
        """Returns the best likeness of any photo, upright and at any place in a picture that `spans` so many cards
        each way, and that place's offset from the middle, in cards."""
        side = round(spans * _THUMB_PX)
        detail = _outlines(cv2.resize(surroundings, (side, side), interpolation=cv2.INTER_AREA))
        likeness = np.max([cv2.matchTemplate(detail, thumb, cv2.TM_CCOEFF_NORMED) for thumb in self._thumbs], axis=0)
        _, best, _, place = cv2.minMaxLoc(likeness)
        x, y = ((np.array(place) - (len(likeness) - 1) / 2) / _THUMB_PX).tolist()
        return best, x, y

    def likeness(self, cut_out: Picture) -> float:
        """How well the best photo agrees with the cut-out as it is: a small part of the work of `match`."""
        if not self._ids or not cut_out.size:
            return 0.0
        detail = _detail(_square(cut_out))
        return float(max((self._directions @ _direction(np.rot90(detail, turns))).max() for turns in range(4)))

    def match(self, cut_out: Picture, hidden: Array | None = None) -> Match:
        """`cut_out` is a BGR picture of one card from edge to edge, any of four ways up, in any size and proportions.

        `hidden` is a mask of the same size, true where something is known to cover the card.
        """
        if not self._ids or not cut_out.size:
            return Match()
        card = _square(cut_out)
        seen = np.ones_like(card) if hidden is None else 1 - _square(np.dstack([hidden > 0] * 3).astype(np.uint8))
        detail = _detail(card) * seen
        turned = [np.ascontiguousarray(np.rot90(detail, turns)) for turns in range(4)]
        likeliest = np.argsort(-np.max([self._directions @ _direction(own) for own in turned], axis=0))[:_MOST_PHOTOS]
        rough = [(*self._shifted(turned[turns], at), turns, at) for turns in range(4) for at in likeliest.tolist()]
        tries = [rough for rough in sorted(rough, reverse=True)[:_ALIGNED_PHOTOS] if rough[0] > _WORTH_ALIGNING]
        fits = [(*self._aligned(turned[turns], at, shift), turns) for _, shift, turns, at in tries]
        if not fits:
            return Match()
        _, warp, turns = max(fits, key=lambda fit: fit[0])
        card, seen, detail = (_warped(np.rot90(picture, turns), warp) for picture in (card, seen, detail))
        likeness = self._directions @ _direction(detail)
        order = np.argsort(-likeness)[:_MOST_PHOTOS]
        if likeness[order[0]] < _LEAST_LIKENESS:
            return Match()
        visible = seen[_INNER][..., 0].ravel() > 0.9
        if visible.mean() < 1 - _MOST_COVERED:
            return Match()
        photos = [self._photos[at] for at in order]
        fitting, unexplained = _judged(_misfits(card, photos, visible), visible)
        if not fitting and likeness[order[0]] > _SHADED_LIKENESS:
            fitting, unexplained = _judged(_misfits(_unshaded(card, photos[0]), photos, visible), visible)
        return Match(tuple(self._ids[order[at]] for at in fitting), turns, unexplained)

    def _shifted(self, detail: Array, at: int) -> tuple[float, tuple[int, int]]:
        """Returns the best likeness at any small shift, and that shift. A cloth's stripe may pass for a card's edge."""
        middle = self._details[at][_MOST_SHIFT_PX:-_MOST_SHIFT_PX, _MOST_SHIFT_PX:-_MOST_SHIFT_PX, 1]
        _, likeness, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(detail[..., 1], middle, cv2.TM_CCORR_NORMED))
        return likeness, (x - _MOST_SHIFT_PX, y - _MOST_SHIFT_PX)

    def _aligned(self, detail: Array, at: int, shift: tuple[int, int]) -> tuple[float, Array]:
        """Returns the likeness, and the homography from the photo's pixels to the cut-out's."""
        warp: Array = np.eye(3, dtype=np.float32)
        warp[:2, 2] = shift
        photo, card = (np.ascontiguousarray(picture.sum(axis=2)) for picture in (self._details[at], detail))
        inner = np.pad(np.ones((_INNER_PX,) * 2, np.uint8), _RIM_PX)
        with contextlib.suppress(cv2.error):  # OpenCV's way to say that they are not alike.
            warp = cv2.findTransformECC(photo, card, warp.copy(), cv2.MOTION_HOMOGRAPHY, _ALIGNING, inner, 3)[1]
        return float(self._directions[at] @ _direction(_warped(detail, warp))), warp


def _square(picture: Array) -> Array:
    return cv2.resize(picture.astype(np.float32), (_SIDE_PX, _SIDE_PX), interpolation=cv2.INTER_AREA)


def _blurred(picture: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(picture, (0, 0), sigma)


def _outlines(thumb: Array) -> Array:
    darkest = np.log(thumb.min(axis=2).astype(np.float32) + 8)
    return np.asarray(np.tanh(8 * (_blurred(darkest, 0.7) - _blurred(darkest, 2.5))), np.float32)


def _detail(card: Array) -> Array:
    """Softly limited, so that a dark sleeve's edge does not outweigh the drawing."""
    inner = cv2.copyMakeBorder(card[_INNER], _RIM_PX, _RIM_PX, _RIM_PX, _RIM_PX, cv2.BORDER_REPLICATE)
    fine, coarse = (_blurred(inner, sigma) for sigma in _DETAIL_SIGMAS_PX)
    detail = (fine - coarse) / (inner.mean(axis=(0, 1)) + 1)
    return np.asarray(np.tanh(detail / (2 * np.abs(detail).mean() + 1e-3)), np.float32)


def _direction(detail: Array) -> Array:
    flat = detail[_INNER].ravel()
    return np.asarray(flat / (np.linalg.norm(flat) + 1e-6))


def _warped(picture: Array, warp: Array) -> Array:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    size = _SIDE_PX, _SIDE_PX
    return cv2.warpPerspective(np.ascontiguousarray(picture), warp, size, None, flags, cv2.BORDER_REPLICATE)


def _unshaded(card: Array, photo: Array) -> Array:
    light = np.log((_blurred(card, 1).sum(axis=2) + 1) / (_blurred(photo, 1).sum(axis=2) + 1))
    smooth = cv2.medianBlur(np.clip(128 + 80 * (light - np.median(light)), 0, 255).astype(np.uint8), _SHADOW_PX)
    return np.asarray(card * np.exp((128 - smooth.astype(np.float32)) / 80)[..., None], np.float32)


def _misfits(card: Array, photos: Sequence[Array], visible: Array) -> Array:
    """Returns how far off each visible place is, by photo, in shares of the card's contrast."""

    def compared(blurs: tuple[float, float], photos: Sequence[Array]) -> Array:
        seen = _blurred(card, blurs[0])[_INNER].reshape(-1, 3)[visible]
        taught = np.array([_blurred(photo, blurs[1])[_INNER].reshape(-1, 3)[visible] for photo in photos])
        return _off_in_any_light(seen, taught, visible)

    return compared(min(_BLURS_PX, key=lambda blurs: np.minimum(compared(blurs, photos[:1]), _OTHER).mean()), photos)


def _off_in_any_light(seen: Array, taught: Array, visible: Array) -> Array:
    """Fits each photo's colours, and a slope of light, to the places that agree with it."""
    ramp = np.linspace(-1, 1, _INNER_PX, dtype=np.float32)
    x, y = (axis.ravel()[visible, None] for axis in np.meshgrid(ramp, ramp))
    taught = taught / (taught.mean(axis=(1, 2), keepdims=True) + 1)
    light = taught @ np.full((3, 1), 1 / 3, np.float32)
    terms = np.concatenate([taught, np.ones_like(light), light**2, light * x, light * y], axis=2)
    some_terms, some_seen = terms[:, ::_FIT_STRIDE].astype(np.float64), seen[::_FIT_STRIDE]
    # Another lamp mostly scales each channel, and that alone cannot be fitted to a hand.
    fitted = some_terms[..., :3] * np.median(some_seen / (some_terms[..., :3] + 0.01), axis=1, keepdims=True)
    for _ in range(_FIT_ROUNDS):
        off = np.linalg.norm(fitted - some_seen, axis=2, keepdims=True)
        weighted = (some_terms / (1 + (off / (2 * np.median(off, axis=1, keepdims=True) + 1e-3)) ** 4)).swapaxes(1, 2)
        colours = np.linalg.solve(weighted @ some_terms + 1e-3 * np.eye(terms.shape[2]), weighted @ some_seen)
        fitted = some_terms @ colours
    apart = terms @ colours.astype(np.float32) - seen
    return np.asarray(np.sqrt(np.einsum("pic,pic->pi", apart, apart)) / (np.linalg.norm(fitted[0].std(axis=0)) + 1e-3))


def _judged(misfits: Array, visible: Array) -> tuple[list[int], float]:
    """Returns the photos that fit, and the share of the card that the best one does not explain."""
    best = int(np.argmin(np.minimum(misfits, _OTHER).mean(axis=1)))
    misfits = misfits - _GRAIN_PEAKS * max(float(np.median(misfits[best])) - _CLEAN, 0)
    agrees, differs = misfits < _SAME, misfits > _OTHER
    unexplained = float(differs[best].mean())
    for_best, against = (agrees[best] & differs).mean(axis=1), (differs[best] & agrees).mean(axis=1)
    alike = [at for at in range(len(misfits)) if at != best and for_best[at] < _LEAST_PROOF]
    if unexplained > _WHOLE:
        contested = (against > np.maximum(for_best / _PROOF_RATIO, _LEAST_PROOF)).any()
        covered = unexplained < _MOST_COVERED and _from_outside(differs[best], visible)
        if contested or not covered or len(misfits) <= _LEAST_RIVALS:
            return [], unexplained
    return [best, *alike], unexplained


def _from_outside(differs: Array, visible: Array) -> bool:
    """Whether all that differs hangs together with the card's edge, as a hand does and another house does not."""
    places = ~visible
    places[visible] = differs
    square = np.pad(places.reshape(_INNER_PX, _INNER_PX), 1, constant_values=True).astype(np.uint8)
    patches = cv2.connectedComponents(square)[1]
    return bool(np.mean((patches[1:-1, 1:-1] > patches[0, 0]).ravel()[visible]) <= _WHOLE)
