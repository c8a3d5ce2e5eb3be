"""Whole tables in mid-game with their truth: piles, deep towers, waiting roofs, plots from behind, symbols."""

from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any

import cv2
import numpy as np

from companion.lab.simulator.arrange import random_facade
from companion.lab.simulator.crops import DIE_TOPS
from companion.lab.simulator.film import shared_renderer
from companion.lab.simulator.pieces import pick
from companion.lab.simulator.sensor import compressed
from companion.lab.simulator.stage import LIGHTS, SURFACES, Stage
from companion.lab.simulator.textures import Picture
from companion.layout import KOBOLD, MEADOW
from companion.rules.box import BUILDING_COLOURS, SHAPES, USUAL_SIZES, Box, Card, Piece

TALLEST_IN_VIEW = 6
CASES = {
    "exact": "complete",
    "mirrored": "complete",
    "from behind": "complete",
    "stone missing": "unfinished",
    "waiting stone": "unfinished",
    "other shape": "wrong",
    "empty": "empty",
}


@dataclass(frozen=True, eq=False)
class Still:
    """`truth` is in the form of what `see` reports, with `cases`, `cards_by_plot` and the conditions added."""

    picture: Picture
    box: Box
    truth: dict[str, Any]


def _deck(stage: Stage, shapes: list[str]) -> Box:
    houses: set[tuple[Piece, ...]] = set()
    cards: list[Card] = []
    while len(cards) < 8:
        spots = random_facade(stage.rng, int(stage.rng.integers(3, 6)), shapes, int(stage.rng.integers(2, 4)))
        left = min((spot[1] for spot in spots), default=0)
        house = tuple(Piece(shape, x - left, y, w, h) for shape, x, y, w, h in spots)
        outline = tuple(sorted((replace(piece, x=0, y=0) for piece in house), key=str))
        if len(house) >= 3 and 2 <= max(piece.y + piece.h for piece in house) <= 4 and outline not in houses:
            houses.add(outline)
            cards.append(Card(f"c{len(cards) + 1}", house))
    return Box(tuple(cards))


def _build(stage: Stage, plot: str, card: Card, case: str) -> None:
    rng, pieces = stage.rng, sorted(card.stones, key=lambda piece: piece.y)
    width, top = max(piece.x + piece.w for piece in pieces), pieces[-1]
    if case == "from behind":
        x, y = stage.spot(plot).tolist()
        stage.put_sheet(plot, x, y, 180 + rng.normal(0, 4))
    elif case == "mirrored":
        pieces = [replace(piece, x=width - piece.x - piece.w) for piece in pieces]
    elif case == "other shape":
        shape = pick(rng, [s for s in SHAPES if s != top.shape and USUAL_SIZES[s][0] == top.w])
        pieces[-1] = replace(top, shape=shape, h=1)
    elif case != "exact":
        pieces = [] if case == "empty" else pieces[:-1]
    colours = [pick(rng, BUILDING_COLOURS) for _ in range(3)]
    for piece in pieces:
        stage.stack(plot, pick(rng, colours), piece, width, crooked=rng.random())
    if case == "waiting stone":
        stage.stack(plot, colours[0], replace(top, x=width / 2 + rng.choice([-2, 0.5]), y=0), width, back=-1.35)


def random_still(seed: int) -> Still:
    """Seeds go through every light and surface in turn. No training scene is made this way."""
    light, surface = list(LIGHTS)[seed % 4], SURFACES[seed // 4 % 4]
    stage = Stage(seed, light, surface, plots=4 + seed % 3)
    rng = stage.rng
    shapes = ["cube", "brick", "cube", "brick", *(str(shape) for shape in rng.choice(SHAPES[2:], 2, replace=False))]
    box, cases = _deck(stage, shapes), {}
    plots = [name for name in stage.poses if name.isdigit()]
    for plot, card in zip(plots, box.cards, strict=False):
        cases[plot] = pick(rng, list(CASES), [3, 2, 2, 2, 1.5, 2, 0.5])
        _build(stage, plot, card, cases[plot])
    height, deep = int(rng.integers(0, 13)), rng.random() < 0.25
    front = height - height // 3 if deep else height
    for back, count in ((0, front), (1.15, height - front)):
        towers = (random_facade(rng, count, ["cube"] * 6 + ["brick", "cylinder"], 3) for _ in repeat(None))
        for spot in next(spots for spots in towers if all(y + h <= TALLEST_IN_VIEW for _, _, y, _, h in spots)):
            stage.stack(KOBOLD, "blue", Piece(*spot), 3, back, rng.random())
    heaped = rng.random() < 0.25
    for _ in range(rng.integers(4, 24)):
        stage.drop(pick(rng, BUILDING_COLOURS), pick(rng, shapes), heaped)
    for _ in range(min(12 - height, 7)):
        stage.drop("blue", "cube")
    cards, symbol = list(box.cards[-2:]) if rng.random() < 0.2 else [], None
    stage.lay_cards(cards)
    if not cards:
        stage.lay_blue(symbol := bool(rng.random() < 0.5), -85)
        stage.throw([pick(rng, DIE_TOPS) for _ in range(8)])
    rendering = shared_renderer().render(stage.scene())
    noisy = cv2.GaussianBlur(rendering.picture, (0, 0), rng.uniform(0.4, 0.8)).astype(np.float32)
    noisy += rng.standard_normal(noisy.shape, np.float32) * np.float32(4 if light == "dim" else 2)
    things = [
        {"box": [round(edge) for edge in seen.box], "visible": round(seen.visible, 2), "place": seen.label.place}
        | (
            {"top": seen.label.top}
            if seen.label.kind == "die"
            else {"colour": seen.label.colour, "shape": seen.label.kind}
        )
        for seen in rendering.sightings
    ]
    truth = {
        "light": light,
        "surface": surface,
        "deep_tower": deep,
        "cases": cases,
        "cards_by_plot": {plot: card.id for plot, card in zip(plots, box.cards, strict=False)},
        "verdicts": {plot: CASES[case] for plot, case in cases.items()},
        "tower": len(stage.on(KOBOLD)),
        "cards": [card.id for card in cards],
        "symbol": symbol if stage.on(MEADOW) else None,
        "stones": [thing for thing in things if "shape" in thing],
        "dice": [thing for thing in things if "top" in thing],
    }
    return Still(compressed(noisy.clip(0, 255).astype(np.uint8), 88), box, truth)
