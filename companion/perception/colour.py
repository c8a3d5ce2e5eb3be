"""Measures colour against the paper's white, and names it from the box's palette."""

import colorsys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from companion.angles import turn_deg
from companion.geometry.pose import Markers
from companion.geometry.rects import Floats, Picture, pixels_of
from companion.perception.detection import Detection
from companion.rules.box import Paint

Rgb = tuple[float, float, float]
USUAL_HUES = {"red": -2.0, "orange": 26.0, "yellow": 51.0, "blue": 210.0, "purple": 270.0}
"""Blue turns into purple at 240 degrees, where red begins to outweigh green."""

PAPER = 235.0
"""The level of white paper after balancing, which leaves room for brighter stones."""
PAPER_RING = 1.17
"""In marker sizes: the square just outside a marker, where the paper is blank."""
DARKEST_PAPER = 20
"""A floor for the paper's level, which bounds the gain in the dark."""
WHITE_BLEND_PX = 100.0
"""Markers within about this distance weigh alike in the local white."""
GUESS_PERCENTILE = 99.5
"""With no paper in view, this percentile of brightness stands for white; the rest may be glare."""
GUESS_LEAST_LEVEL = 130.0
"""A floor for that white, as a dark picture may show nothing white."""
GUESS_GREYNESS = 0.7
"""A pixel is nearly grey if its weakest channel has more than this share of its strongest."""
GUESS_BRIGHTNESS = 0.5
"""In shares of white: darker pixels say little about the light's tint."""
GUESS_LEAST_PIXELS = 200
"""The guess needs this many pale ones among the 96 x 96 samples. Fewer may all be one tinted object."""
HIGHLIGHT_PERCENTILE = 99
"""Balancing protects the brightness up to this percentile, and lets glare burn out."""
HIGHLIGHT_LEVEL = 250
"""The level below which those highlights are kept."""
LEAST_DIMMING = 0.7
"""The gain is cut to no less than this share for them, or all else would be too dark."""

PALEST_SHARE, PALEST_TRUST, PALEST_GREYNESS = 0.0015, 0.7, 0.5
"""On a bare table, this share of the picture is taken for white: a card's rim, or a die. It may be only wood or skin,
so just that much of its tint is undone, and none if it is less grey than the third."""
BRIGHTEST_PAINT, BRIGHTEST_PAINT_PERCENTILE = 0.92, 85
"""In shares of paper: the strongest channel of the brighter stones."""

BLUE_STONES, BLUE_GREEN_SHARE, GREY_BLUE = 5, 0.9, 0.8
"""This many stones count as blue if, under any lamp, their green and blue reach these shares of their red."""
LEAST_BLUENESS = 1.7
"""Blue over red of the dullest blue paint."""
PASTEL_LEVEL = 0.6
"""In shares of paper: every channel of a pastel paint."""
PASTEL_BELOW = 0.45
"""A warm lamp saturates the warm paints. Where they are paler than this, so is the blue."""
WARM_LAMP = (0.4, 0, -0.6)
"""The powers in which a warmer lamp changes red, green and blue."""

OWN_MASK_SHARE = 0.8
"""In shares of the mask's peak: weaker pixels may be a neighbour's."""
TYPICAL_TINT_PERCENTILE = 70
"""Pixels whose tint is further from the median than this percentile are outliers."""
SAME_TINT = 0.1
"""In summed channel shares: a tint this close to the median is never an outlier."""
TOP_ASPECT = 0.7
"""Height over width of a die's top, which the camera sees at an angle."""
BODY_PERCENTILE = 90
"""This percentile of a top's brightness is the die's own white, short of glare."""
PAINTED_BELOW = 0.42
"""In shares of the die's white: a pixel with a darker channel is paint."""
MOST_PAINTED_SHARE = 0.05
"""A white top has less paint than this in view."""
WHITE_DOT_LEVEL = 0.88
"""In shares of the die's white: a coloured dot under glare stays darker."""
TINTED_BELOW = 0.95
"""In shares of the die's white: a dot with no darker channel cannot be tinted."""
TINTED_SPREAD = 0.03
"""In shares of the die's white: channels that differ by more show a tint."""

STANDS_OUT_BELOW = 0.95
"""In shares of the top around it: a dot with a darker channel is paint, in any light and under any glare."""

REACH_DEG = {"red": 35, "orange": 30, "yellow": 22, "blue": 35, "purple": 60}
"""A hue that is further from every colour is "other"."""
CLEAR_MARGIN_DEG = 5.0
"""A hue is clear if the second nearest colour is this much further away."""
PALEST_PAINT = 0.52
"""The saturation from which an untaught box's limits for paint are derived."""
PALEST_PASTEL, FEWEST_OF_A_PAINT = 0.17, 3
"""The same for a colour of which fewer stones than the second are found."""
TAUGHT_SATURATION_SHARE = 0.75
"""A stone may look this much paler than it did when it was taught."""
WOODEN_HUE_SHARE = 0.9
"""Orange and yellow need this share of the palest saturation: bare wood has their hue, but is paler."""
OTHER_HUE_SHARE = 0.45
"""The other colours need only this share, as wood does not resemble them."""
DARKEST_PAINT = 20
"""Below this level, hue is noise."""
WHITE_SATURATION = 0.16
"""A white dot is less saturated."""
WHITE_LEVEL = 0.62
"""In shares of paper: a white dot is brighter in every channel."""
COLDEST_WHITE = 0.06
"""The most saturation that a white dot may have in a cold hue."""
COLD_HUES_DEG = (180, 330)
"""Ivory and wood are warm; these hues are what strong glare leaves of blue or purple."""
LAMP_HUES_DEG, LAMP_SATURATION = ((20, 70), (190, 250)), 0.33
"""What white may show under a warmer or a colder lamp than was guessed. Paints under strong glare look the same."""
PALEST_DOT = 0.36
"""Replaces the palest saturation for dots, which glare pales more than stones."""
SURE_DOT_SATURATION = 0.26
"""A more saturated dot is coloured, however bright it is."""
SURE_DOT_LEVEL = 0.66
"""In shares of paper: a paler dot is coloured only if it has a darker channel."""
USUAL_SATURATION, GLARE_SHARE = 0.75, 0.7
"""Of the warm paints. A dot with less than that share of the stones' saturation lies under glare."""
LEAST_DOT_SATURATION = 0.2
"""Glare leaves too little of a paler dot, though it stands out from its die."""
GAMMA = 2.2
FIRMNESS_STONES = 1.5
"""By default a hue weighs as much as this many stones when it is adapted."""
OTHER_PURPLES = (300.0, 325.0)
"""Some makers' purple is nearer to red than to the usual purple, and a warm lamp takes it further."""
BETTER_SORTED = 0.75
"""Another purple is taken if it leaves no more than this share of the hues' scatter."""
NEIGHBOURS = (("red", "orange"), ("orange", "yellow"), ("blue", "purple"))
SAME_PAINT_DEG, MOST_OF_A_PAINT = 7.0, 12
"""Stones of two names are one paint if their hues differ by less, and they are no more than a box has of one."""
ADAPTING_ROUNDS = 4
"""Moving a hue changes which stones are nearest to it, so adapting is repeated."""


@dataclass(frozen=True, eq=False)
class WhiteBalance:
    """The paper's BGR colour beside each marker."""

    places: Floats
    colours: Floats

    @classmethod
    def beside(cls, markers: Markers, picture: Picture) -> "WhiteBalance":
        places, colours = [], []
        for corners in markers.values():
            centre = corners.mean(axis=0)
            ring = np.linspace(corners, np.roll(corners, 1, axis=0), 6).reshape(-1, 2)
            x, y = (centre + (ring - centre) * PAPER_RING).clip(0, np.array(picture.shape[1::-1]) - 1).astype(int).T
            samples = picture[y, x].astype(np.float64)
            places.append(centre)
            colours.append(np.median(samples[np.argsort(samples.min(axis=1))[len(samples) // 2 :]], axis=0))
        return cls(np.array(places), np.maximum(colours, DARKEST_PAPER))

    @classmethod
    def guessed(cls, picture: Picture) -> "WhiteBalance":
        """Returns a balance for a picture with no paper. It corrects half the tint of the bright, nearly grey parts."""
        pixels = cv2.resize(picture, (96, 96), interpolation=cv2.INTER_NEAREST).reshape(-1, 3).astype(np.float64)
        level = max(float(np.percentile(pixels.max(axis=1), GUESS_PERCENTILE)), GUESS_LEAST_LEVEL)
        grey = pixels.min(axis=1) > GUESS_GREYNESS * pixels.max(axis=1)
        pale = pixels[grey & (pixels.max(axis=1) > GUESS_BRIGHTNESS * level)]
        tint = pale.mean(axis=0) / pale.mean(axis=0).max() if len(pale) > GUESS_LEAST_PIXELS else np.ones(3)
        return cls(np.zeros((1, 2)), (np.sqrt(tint) * min(level, PAPER))[None])

    @classmethod
    def palest(cls, picture: Picture, stones: Sequence[Detection] = ()) -> "WhiteBalance":
        """Returns a balance for a bare table. Colours are then named by the stones there, so it need not be exact.
        Those of the `stones` that are in pastel paints are not taken for white."""
        small = cv2.resize(picture, (384, 216), interpolation=cv2.INTER_NEAREST).astype(np.float64)
        for stone in (stone for stone in stones if min(stone.rgb) > PASTEL_LEVEL * PAPER):
            x0, y0, x1, y1 = (np.tile(np.divide((384, 216), picture.shape[1::-1]), 2) * stone.box).tolist()
            small[pixels_of((x0 - 1, y0 - 1, x1 + 1, y1 + 1), small)] = 0
        pixels = small.reshape(-1, 3)
        pale = pixels[np.argsort(pixels.min(axis=1))[-round(PALEST_SHARE * len(pixels)) :]].mean(axis=0) + 1
        tint = pale / pale.max() if pale.min() > PALEST_GREYNESS * pale.max() else np.ones(3)
        table = np.median(pixels, axis=0) + 1
        trust = PALEST_TRUST / (3 if abs(tint - table / table.max()).max() < SAME_TINT else 1)  # pale wood, or a lamp
        return cls(np.zeros((1, 2)), (tint**trust * np.clip(pale.max(), GUESS_LEAST_LEVEL, PAPER))[None])

    def at(self, point: tuple[float, float]) -> Floats:
        weights = 1 / (((self.places - point) ** 2).sum(axis=1) + WHITE_BLEND_PX**2) ** 2
        return np.asarray(weights @ self.colours / weights.sum())

    def balanced(self, part: Picture, point: tuple[float, float]) -> Picture:
        """Returns `part` white-balanced, but dimmed where bright stones would burn out and lose their seams."""
        gain = PAPER / self.at(point)
        brightest = np.percentile((part[::4, ::4] * gain).max(axis=2), HIGHLIGHT_PERCENTILE)
        dimming = np.clip(HIGHLIGHT_LEVEL / max(brightest, 1), LEAST_DIMMING, 1)
        return np.asarray(cv2.transform(part, np.diag(gain * dimming)), np.uint8)


def paint_of(picture: Picture, detection: Detection, white: Floats) -> Rgb:
    """Returns the median of the more colourful half of the detection's pixels, which leaves out glare and shade."""
    pixels = cv2.resize(picture[pixels_of(detection.box, picture)], (18, 18), interpolation=cv2.INTER_LINEAR).reshape(
        -1, 3
    )
    sight = cv2.resize(detection.mask, (18, 18), interpolation=cv2.INTER_LINEAR).ravel()
    own = pixels[sight >= OWN_MASK_SHARE * sight.max()] * (PAPER / white)
    tints = own / np.maximum(own.sum(axis=1, keepdims=True), 1)
    strangeness = np.abs(tints - np.median(tints, axis=0)).sum(axis=1)
    own = own[strangeness <= max(np.percentile(strangeness, TYPICAL_TINT_PERCENTILE), SAME_TINT)]
    chroma = np.ptp(own, axis=1)
    blue, green, red = np.median(own[chroma >= np.median(chroma)], axis=0).tolist()
    return red, green, blue


def paint_at(picture: Picture, point: tuple[float, float], radius: float, white: Floats) -> Rgb:
    x, y = point
    spot = x - radius, y - radius * TOP_ASPECT, x + radius, y + radius * TOP_ASPECT
    pixels = picture[pixels_of(spot, picture)].reshape(-1, 3)
    blue, green, red = (np.median(pixels, axis=0) * PAPER / white).tolist()
    return red, green, blue


def light_of(paints: Sequence[Rgb]) -> Floats:
    """How much more red, green and blue these stones have than under the right white. Blue ones show a warm lamp."""
    red, green, blue = np.transpose(paints) + 1
    bluest = np.sort((blue / red)[green > BLUE_GREEN_SHARE * red])[::-1][:BLUE_STONES]
    warmth = max(LEAST_BLUENESS / np.median(bluest), 1) if len(bluest) == BLUE_STONES and bluest[-1] > GREY_BLUE else 1
    warm = 1 - (blue / red)[red > np.maximum(green, blue)]
    warmth = 1 if len(warm) and np.median(warm) < PASTEL_BELOW else warmth
    tint = warmth ** np.array(WARM_LAMP)
    level = np.percentile(np.max(paints / tint, axis=1), BRIGHTEST_PAINT_PERCENTILE) / (BRIGHTEST_PAINT * PAPER)
    return np.asarray(tint * level)


def is_tinted(rgb: Rgb) -> bool:
    """In a way that no lamp and no die's body accounts for."""
    hue, saturation = hue_and_saturation(rgb)
    return saturation > (LAMP_SATURATION if any(low < hue < high for low, high in LAMP_HUES_DEG) else WHITE_SATURATION)


def is_palest(picture: Picture, die: Detection, dot: Rgb, white: Floats) -> bool:
    """Whether the dot is as bright in every channel as anything on its die, whether that is white or wooden."""
    pixels = cv2.resize(picture[pixels_of(die.box, picture)], (18, 18)) * (PAPER / white)
    own = pixels[cv2.resize(die.mask, (18, 18)) >= OWN_MASK_SHARE * die.mask.max() / 2]
    return bool((dot[::-1] > WHITE_DOT_LEVEL * np.percentile(own, BODY_PERCENTILE, axis=0)).all())


def is_all_pale(picture: Picture, point: tuple[float, float], radius: float, white: Floats) -> bool:
    """Whether a die's top is a white one throughout. The pale edge of a cocked die has dots close beside it, and a
    dot that glare has paled stays darker than the die around it, or keeps a tint."""
    x, y = point
    top = picture[pixels_of((x - radius, y - TOP_ASPECT * radius, x + radius, y + TOP_ASPECT * radius), picture)]
    pixels = cv2.resize(top, (15, 15), interpolation=cv2.INTER_NEAREST) / white
    from_middle = np.hypot(*np.ogrid[-7:8, -7:8])
    brightest = np.maximum(np.percentile(pixels[from_middle <= 7], BODY_PERCENTILE, axis=0), 1e-3)
    painted = (pixels.min(axis=2) < PAINTED_BELOW * brightest[1])[from_middle <= 7]
    dot = np.median(pixels[from_middle <= 2], axis=0) / brightest
    tinted = dot.min() < TINTED_BELOW and np.ptp(dot) > TINTED_SPREAD
    return bool(painted.mean() < MOST_PAINTED_SHARE and dot[1] > WHITE_DOT_LEVEL and not tinted)


def stands_out(picture: Picture, point: tuple[float, float], radius: float) -> bool:
    """Whether the middle of a die's top is darker in some channel than its rim."""
    size = max(round(2 * radius), 1), max(round(2 * TOP_ASPECT * radius), 1)
    pixels = cv2.resize(cv2.getRectSubPix(picture, size, (point[0] - 0.5, point[1] - 0.5)), (21, 21))
    from_middle = np.hypot(*np.ogrid[-10:11, -10:11])
    dot, rim = (np.median(pixels[part], axis=0) for part in (from_middle <= 3, abs(from_middle - 9) <= 1))
    return bool((dot < STANDS_OUT_BELOW * rim).any())


def without_glare(rgb: Rgb, saturation: float) -> Rgb:
    """Glare adds white light, which in a picture's levels turns orange towards red. This takes away as much as
    leaves that saturation."""
    light, least_share = np.power(rgb, GAMMA), (1 - saturation) ** GAMMA
    glare = max((light.min() - least_share * light.max()) / (1 - least_share), 0)
    red, green, blue = np.power(np.maximum(light - glare, 0), 1 / GAMMA).tolist()
    return red, green, blue


def hue_and_saturation(rgb: Sequence[float]) -> tuple[float, float]:
    hue, saturation, _ = colorsys.rgb_to_hsv(*rgb)
    return hue * 360, saturation


def as_levels(rgb: ArrayLike) -> tuple[int, int, int]:
    red, green, blue = np.round(np.asarray(rgb)).clip(0, 255).astype(int).tolist()
    return red, green, blue


def hue_gap(one: Rgb, other: Rgb) -> float:
    """In degrees."""
    return abs(turn_deg(hue_and_saturation(one)[0], hue_and_saturation(other)[0]))


@dataclass(frozen=True)
class Palette:
    """Colours are told apart by hue, which shade and glare change the least."""

    hues: dict[str, float]
    palest: float = PALEST_PAINT
    saturation: float = USUAL_SATURATION
    """Of the red, orange and yellow stones."""

    @classmethod
    def of(cls, paints: Iterable[Paint]) -> "Palette":
        taught = {paint.colour: hue_and_saturation(paint.rgb) for paint in paints if paint.colour in USUAL_HUES}
        palest = min([cls.palest, *(TAUGHT_SATURATION_SHARE * saturation for _, saturation in taught.values())])
        return cls(USUAL_HUES | {colour: hue for colour, (hue, _) in taught.items()}, palest)

    def name(self, rgb: Rgb) -> tuple[str, bool]:
        """Returns the colour's name, and whether it is clearly nearer than the next colour."""
        hue, saturation = hue_and_saturation(rgb)
        gaps = {name: abs(turn_deg(hue, own)) for name, own in self.hues.items()}
        colour = min(gaps, key=lambda name: (gaps[name] > REACH_DEG[name], gaps[name]))
        nearest, second = gaps.pop(colour), min(gaps.values())
        least = self.palest * (WOODEN_HUE_SHARE if colour in ("orange", "yellow") else OTHER_HUE_SHARE)
        if nearest > REACH_DEG[colour] or saturation < least or max(rgb) < DARKEST_PAINT:
            return "other", False
        return colour, second - nearest > CLEAR_MARGIN_DEG

    def name_dot(self, rgb: Rgb, painted: bool = False) -> str:
        """Returns the colour of a die's dot, or "unsure". A die has no wooden dot, so a pale one is white, unless it
        is known to be `painted`."""
        hue, saturation = hue_and_saturation(rgb)
        if painted and LEAST_DOT_SATURATION < saturation < GLARE_SHARE * self.saturation:
            colour, clear = self.name(without_glare(rgb, self.saturation))
            return colour if clear else "unsure"
        if saturation < min(WHITE_SATURATION, self.palest if painted else 1) and min(rgb) > WHITE_LEVEL * PAPER:
            return "unsure" if saturation > COLDEST_WHITE and COLD_HUES_DEG[0] < hue < COLD_HUES_DEG[1] else "white"
        # Glare pales a dot. It takes the most from the dark colours, which stay darker than white all the same.
        colour, clear = Palette(self.hues, min(self.palest, PALEST_DOT)).name(rgb)
        least = min(SURE_DOT_SATURATION, self.palest) if painted else SURE_DOT_SATURATION
        return colour if clear and (saturation > least or min(rgb) < SURE_DOT_LEVEL * PAPER) else "unsure"

    def adapted(self, paints: Sequence[Rgb], firmness: float = FIRMNESS_STONES) -> "Palette":
        """Returns the palette with each hue moved towards its stones. The present hue counts as `firmness` stones."""
        palette = self
        for _ in range(ADAPTING_ROUNDS):
            turns: dict[str, list[float]] = {colour: [] for colour in (*self.hues, "other")}
            for rgb in paints:
                colour = palette.name(rgb)[0]
                turns[colour].append(turn_deg(self.hues.get(colour, 0), hue_and_saturation(rgb)[0]))
            hues = {
                colour: hue + sum(turns[colour]) / (len(turns[colour]) + firmness) for colour, hue in self.hues.items()
            }
            palette = replace(self, hues=hues)
        warm = [hue_and_saturation(rgb)[1] for rgb in paints if palette.name(rgb)[0] in ("red", "orange", "yellow")]
        return replace(palette, saturation=float(np.median([self.saturation, *warm])))

    def sorted_out(
        self, paints: Sequence[Rgb], firmness: float = FIRMNESS_STONES, earlier: Sequence[Paint] = ()
    ) -> "Palette":
        """Like `adapted`, for a box that nobody taught: its purple may be far from the usual one. It begins with
        the paints of `earlier` games, unless they sort these stones worse."""
        own = self._with_pastel(paints)
        usual = own.adapted(paints, firmness)
        if earlier:
            known = Palette.of(earlier).adapted(paints, firmness)
            usual = usual if usual._scatter(paints) < BETTER_SORTED * known._scatter(paints) else known
        others = [Palette(own.hues | {"purple": hue}, own.palest).adapted(paints, firmness) for hue in OTHER_PURPLES]
        best = min(others, key=lambda palette: palette._scatter(paints))
        return best if best._scatter(paints) < BETTER_SORTED * usual._scatter(paints) else usual

    def one_name_each(self, paints: Sequence[Rgb]) -> "Palette":
        """Returns the palette with no border between two colours running through the stones of one paint."""
        hues: dict[str, list[float]] = {colour: [] for colour in (*self.hues, "other")}
        for rgb in paints:
            hues[self.name(rgb)[0]].append(hue_and_saturation(rgb)[0])
        moved = dict(self.hues)
        for pair in NEIGHBOURS:
            lower, higher = ([turn_deg(self.hues[pair[0]], hue) for hue in hues[colour]] for colour in pair)
            few = len(lower) > 0 and 0 < len(higher) <= MOST_OF_A_PAINT - len(lower)
            if few and np.median(higher) - np.median(lower) < SAME_PAINT_DEG:
                paint = self.hues[pair[0]] + float(np.median(lower + higher))
                own, other = sorted(pair, key=lambda colour: abs(turn_deg(paint, USUAL_HUES[colour])))
                moved |= {own: paint, other: paint + turn_deg(USUAL_HUES[own], USUAL_HUES[other])}
        return replace(self, hues=moved)

    def shown_by(self, named: Sequence[tuple[str, Rgb]]) -> "Palette":
        """Returns the palette with the hues of stones whose colours are known."""
        hues = dict(self.hues)
        for colour, hue in self.hues.items():
            turns = [turn_deg(hue, hue_and_saturation(rgb)[0]) for name, rgb in named if name == colour]
            hues[colour] += float(np.median([0, *turns]))
        return replace(self, hues=hues)

    def _with_pastel(self, paints: Sequence[Rgb]) -> "Palette":
        """Where pale stones make up all the colours that a box lacks, they are painted and not bare wood."""
        named, lenient = Counter(self.name(rgb)[0] for rgb in paints), replace(self, palest=PALEST_PASTEL)
        pale = [
            [hue_and_saturation(rgb)[1] for rgb in paints if lenient.name(rgb)[0] == colour]
            for colour in self.hues
            if named[colour] < FEWEST_OF_A_PAINT
        ]
        if not pale or min(map(len, pale)) < FEWEST_OF_A_PAINT + 1:
            return self
        return replace(self, palest=min(self.palest, TAUGHT_SATURATION_SHARE * float(min(map(np.median, pale)))))

    def _scatter(self, paints: Sequence[Rgb]) -> float:
        hues = [hue_and_saturation(rgb)[0] for rgb in paints if self.name(rgb)[0] != "other"]
        return sum(min(abs(turn_deg(hue, own)) for own in self.hues.values()) for hue in hues) / max(len(hues), 1)
