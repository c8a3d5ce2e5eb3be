"""The looks that a deck of illustrated cards may have. All cards of a deck share one.

"storybook" is held out: the card reader is never made or tuned with it, so that it can be measured on it.
"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.random import Generator

from companion.lab.simulator.canvas import mixed
from companion.lab.simulator.scene import Rgb
from companion.lab.simulator.textures import hsv

WHITE: Rgb = (0.98, 0.98, 0.96)


@dataclass(frozen=True)
class Style:
    """Lengths are millimetres. Without a `line`, stones are painted, and only their darker rims part them."""

    size_mm: tuple[float, float]
    border_mm: float
    sky: tuple[Rgb, Rgb]
    grass: Rgb
    line: Rgb | None
    line_mm: float
    walls: tuple[Rgb, ...]
    roofs: tuple[Rgb, ...]
    opening: Rgb
    """The colour of windows and doors."""
    opening_probs: float
    scenery: Literal["clouds", "hills", "forest", "stars", "none"]
    corner_mm: float = 0
    wobble_mm: float = 0
    """How far the illustrator's hand strays."""
    mottle: float = 0
    seed: int = 0
    """Lays out the background, which is the same on every card."""
    dwarves: bool = True
    ground: float = 0.17
    """The share of a card's height at which its house stands."""
    largest_cube_mm: float = 15.5
    cylinder: Literal["shaded", "rimmed", "hatched"] = "shaded"
    roundness: float = 0.42
    """How much darker a cylinder's edges or marks are."""
    highlight: float = 0.38
    """Where across a cylinder it is brightest."""


STYLES = {
    "ink": Style(
        (70, 90),
        3,
        (hsv(170, 0.2, 0.93), hsv(60, 0.15, 0.97)),
        hsv(95, 0.55, 0.72),
        hsv(0, 0, 0.12),
        0.7,
        (WHITE,),
        (WHITE,),
        hsv(30, 0.5, 0.4),
        0.3,
        "clouds",
    ),
    "valley": Style(
        (80, 80),
        0,
        (hsv(208, 0.55, 0.92), hsv(190, 0.2, 0.98)),
        hsv(110, 0.65, 0.6),
        hsv(22, 0.7, 0.28),
        0.6,
        (hsv(45, 0.2, 0.98),),
        (hsv(8, 0.7, 0.85),),
        hsv(215, 0.6, 0.55),
        0.65,
        "hills",
        corner_mm=4,
    ),
    "painted": Style(
        (66, 96),
        4,
        (hsv(200, 0.3, 0.97), hsv(200, 0.12, 1)),
        hsv(85, 0.7, 0.68),
        None,
        0.5,
        (hsv(48, 0.65, 0.97), hsv(28, 0.65, 0.95), hsv(290, 0.35, 0.75)),
        (hsv(2, 0.75, 0.8), hsv(18, 0.7, 0.55)),
        hsv(25, 0.6, 0.3),
        0.5,
        "hills",
        corner_mm=3,
        mottle=0.02,
    ),
    "night": Style(
        (76, 76),
        2.5,
        (hsv(232, 0.7, 0.32), hsv(215, 0.6, 0.55)),
        hsv(150, 0.6, 0.35),
        WHITE,
        0.7,
        (hsv(225, 0.45, 0.5),),
        (hsv(255, 0.45, 0.5),),
        hsv(50, 0.7, 0.98),
        0.5,
        "stars",
        wobble_mm=0.15,
    ),
    "storybook": Style(
        (72, 94),
        2.5,
        (hsv(28, 0.35, 0.98), hsv(55, 0.28, 0.96)),
        hsv(75, 0.55, 0.6),
        hsv(345, 0.5, 0.3),
        0.55,
        (hsv(40, 0.08, 0.97), hsv(200, 0.12, 0.92)),
        (hsv(15, 0.5, 0.8), hsv(185, 0.4, 0.65)),
        hsv(140, 0.5, 0.45),
        0.6,
        "forest",
        corner_mm=5,
        wobble_mm=0.3,
        mottle=0.035,
    ),
}
HELD_OUT = "storybook"


def paled(style: Style) -> Style:
    """Returns the deck as white houses in grey lines on a nearly white ground. On a white table it shows no edge."""
    return replace(
        style,
        sky=(mixed(hsv(200, 0.4, 1), WHITE, 0.85), WHITE),
        grass=mixed(style.grass, WHITE, 0.75),
        line=hsv(0, 0, 0.42),
        walls=(WHITE,),
        roofs=(WHITE,),
        opening=mixed(style.opening, WHITE, 0.7),
        scenery="clouds",
    )


def deck_style(which: str | int) -> Style:
    """Returns the style of that name. A seed varies one that is not held out: its size, border, sky and scenery."""
    if isinstance(which, str):
        if which not in STYLES:
            raise ValueError(f"There is no style {which!r}. Choose one of: {', '.join(STYLES)}.")
        return STYLES[which]
    rng, usable = np.random.default_rng([which, 7]), [style for name, style in STYLES.items() if name != HELD_OUT]
    style, width, hue = usable[which % len(usable)], round(rng.uniform(64, 80)), rng.uniform(40, 230)
    day = hsv(hue, rng.uniform(0.2, 0.5), rng.uniform(0.85, 0.97)), hsv(hue, rng.uniform(0.15, 0.4), 0.97)
    return replace(
        style,
        size_mm=(width, width if rng.random() < 0.3 else round(rng.uniform(86, 98))),
        border_mm=0 if rng.random() < 0.3 else rng.uniform(2, 4.5),
        corner_mm=0 if rng.random() < 0.5 else rng.uniform(2, 5),
        sky=style.sky if style.scenery == "stars" else day,
        grass=hsv(rng.uniform(80, 135), rng.uniform(0.45, 0.75), max(style.grass)),
        line_mm=rng.uniform(0.45, 0.9),
        opening_probs=rng.uniform(0.1, 0.7),
        seed=which,
    )


def any_style(rng: Generator) -> Style:
    """For training: any paints, on any ground, in any hand."""

    def paint(palest: float = 0.0) -> Rgb:
        return mixed(hsv(rng.uniform(0, 360), rng.uniform(0, 0.9), rng.uniform(0.3, 1)), WHITE, palest)

    style, white = deck_style(int(rng.integers(1 << 30))), rng.random() < 0.45
    if rng.random() < 0.6:
        sky = paint(rng.uniform(0, 0.7))
        style = replace(style, sky=(sky, mixed(sky, paint(), rng.uniform(0, 0.4))))
    if rng.random() < 0.4:
        style = replace(style, grass=style.sky[1] if rng.random() < 0.3 else paint())
    if white or rng.random() < 0.5:
        walls, roofs = ((WHITE,) if white else tuple(paint() for _ in range(rng.integers(1, 4))) for _ in range(2))
        line = mixed(paint(), (0, 0, 0), rng.uniform(0.5, 1)) if white or rng.random() < 0.7 else None
        style = replace(style, walls=walls, roofs=roofs, line=line, opening=paint())
    style = replace(
        style,
        size_mm=style.size_mm[::-1] if rng.random() < 0.1 else style.size_mm,
        line_mm=rng.uniform(0.35, 1.2),
        opening_probs=style.opening_probs * (rng.random() < 0.6),
        scenery=("clouds", "hills", "stars", "none")[rng.integers(4)],
        wobble_mm=rng.uniform(0, 0.35) * (rng.random() < 0.4),
        mottle=rng.uniform(0, 0.08) * (rng.random() < 0.5),
        dwarves=rng.random() < 0.6,
        ground=rng.uniform(0.13, 0.26),
        largest_cube_mm=rng.uniform(11, 19),
        cylinder=("shaded", "shaded", "shaded", "rimmed", "hatched")[rng.integers(5)],
        roundness=rng.uniform(0.25, 0.6),
        highlight=rng.uniform(0.3, 0.7),
    )
    return paled(style) if rng.random() < 0.06 else style
