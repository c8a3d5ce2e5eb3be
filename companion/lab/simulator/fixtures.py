"""Renders the tests' game and pictures: python -m companion.lab.simulator.fixtures FOLDER. Needs ffmpeg."""

import json
import sys
from pathlib import Path
from typing import Any, TypeVar

import cv2

from companion.lab.simulator.bare_stage import BareStage
from companion.lab.simulator.film import Film
from companion.lab.simulator.stage import SIZE, Stage
from companion.lab.simulator.stills import random_still
from companion.lab.simulator.video import video_sink
from companion.rules.box import Box, Card, Piece
from companion.storage.boxfile import box_to_json, save_box

AnyStage = TypeVar("AnyStage", bound=Stage)

FLUSH = "flush stones of one colour are parted wrongly"
STILLS: dict[int, dict[str, str]] = {
    1000: {"stones": FLUSH, "plot 3": FLUSH},
    1005: {},
    1010: {},
    1015: {"plot 3": "the seam between flush stones hardly shows, so the verdict is unsure"},
}
"""Seeds, with what the shipped model is known to get wrong in each, and why."""
BRICK, ROOF = Piece("brick", 0, 0, 2, 1), Piece("triangle", 0, 1, 2, 1)
HUT = Card("hut", (BRICK, ROOF))
GATE = Card("gate", (Piece("cube", 0, 0, 1, 1), Piece("cylinder", 1, 0, 1, 1), ROOF))
CHIMNEY = Card("chimney", (BRICK, Piece("cylinder", 0, 1, 1, 1)))
MUSHROOM = Card("mushroom", (Piece("cube", 0.5, 0, 1, 1), Piece("half_round", 0, 1, 2, 1)))
SMALL_BOX = Box((HUT, GATE, CHIMNEY, MUSHROOM), stones=12)
SMALL_SUPPLY = {
    "red": ("brick", "triangle", "cube"),
    "orange": ("cylinder", "half_round", "brick"),
    "yellow": ("triangle", "cube", "brick"),
    "purple": ("cube", "cylinder", "brick"),
}


def small_table(seed: int, light: str = "daylight", surface: str = "oak", sheets: bool = True, blue: int = 12) -> Stage:
    return _stocked(Stage(seed, light, surface, sheets=sheets), blue)


def small_bare_table(
    seed: int, light: str = "daylight", surface: str = "oak", children: int = 2, side: str = "exact", blue: int = 12
) -> BareStage:
    """With the small box's stones, and its cards in a pile. `with_photos(SMALL_BOX, stage.style)` is that box."""
    stage = _stocked(BareStage(seed, light, surface, children, side), blue)
    stage.put_pile(SMALL_BOX.cards[::-1])
    return stage


def _stocked(stage: AnyStage, blue: int) -> AnyStage:
    for colour, shapes in (SMALL_SUPPLY | {"blue": ("cube",) * blue}).items():
        for shape in shapes:
            stage.drop(colour, shape)
    return stage


def play_on_sheets(film: Film) -> list[dict[str, Any]]:
    """Returns the events that the game holds. The pauses leave the voice its time."""
    events: list[dict[str, Any]] = []

    def expect(event: str, **details: object) -> None:
        events.append({"event": event, **details})

    def roll(player: int, *dice: str, then_wait: float) -> None:
        film.child = player - 1
        film.roll(*dice, then_wait=then_wait)
        expect("roll", player=player, dice=sorted(dice))

    for sheet, degrees in (("1", 20), ("2", -35), ("3", 40), ("4", -15), ("kobold", 25)):
        film.stage.set_site(sheet, degrees)
    film.wait(5)
    for player, cards in ((1, (HUT, GATE)), (2, (CHIMNEY, MUSHROOM))):
        film.child = player - 1
        film.show(*cards, seconds=5)
        film.wait(3.5)
        for plot, card in enumerate(cards, start=2 * player - 1):
            expect("card", player=player, plot=plot, card=card.id)
    film.wait(2)
    roll(1, "red", "yellow", "purple", then_wait=8.5)
    film.build(1, "red", BRICK, 2)
    film.build(2, "purple", GATE.stones[0], 2)
    film.build(1, "yellow", ROOF, 8.5)
    expect("house_complete", plot=1)
    film.straighten("1", 0, -6, then_wait=1)
    roll(2, "orange", "white", "purple", then_wait=6.5)
    film.build(3, "orange", BRICK, 2)
    film.build(4, "yellow", MUSHROOM.stones[0], 2)
    slip = film.build(3, "red", Piece("cube", 0, 1, 1, 1), 7)
    expect("slip", plot=3)
    film.put_back(slip, then_wait=3)
    film.build(3, "purple", CHIMNEY.stones[1], 5)
    expect("house_complete", plot=3)
    film.roll("red", "red", "white", then_wait=5)  # Ben again, out of turn
    roll(1, "blue", "purple", "orange", then_wait=8.5)
    film.show_blue(symbol=True, then_wait=8)
    expect("symbol")
    film.add_to_tower(9.5)
    expect("tower", height=1)
    film.put_back(*film.stage.on("2"), then_wait=6)
    expect("house_toppled", plot=2)
    film.build(2, "purple", GATE.stones[0], 2)
    film.build(2, "orange", GATE.stones[1], 4)
    roll(2, "orange", "red", "red", then_wait=3.5)
    film.rummage()
    film.build(4, "orange", MUSHROOM.stones[1], 5.5)
    expect("house_complete", plot=4)
    roll(1, "red", "yellow", "white", then_wait=4.5)
    film.build(2, "red", ROOF, 7)
    expect("house_complete", plot=2)
    expect("game_over", winner="dwarves")
    return events


def write_game(folder: Path) -> None:
    with video_sink(folder / "sheets.mp4", SIZE, "slow", 30) as sink:
        events = play_on_sheets(Film(small_table(8), sink, children=2, restless=True))
    save_box(SMALL_BOX, folder / "sheets.box.json")
    expected = {"players": 2, "game": 1, "side": "exact", "box": "sheets.box.json", "events": events}
    (folder / "sheets.expected.json").write_text(json.dumps(expected, indent=1) + "\n")


def write_stills(folder: Path) -> None:
    for seed, misses in STILLS.items():
        still = random_still(seed)
        name = f"{still.truth['light']}-{still.truth['surface']}".replace(" ", "-")
        cv2.imwrite(str(folder / f"{name}.jpg"), still.picture, [cv2.IMWRITE_JPEG_QUALITY, 88])
        (folder / f"{name}.expected.json").write_text(
            json.dumps(still.truth | ({"known_misses": misses} if misses else {}) | {"box": box_to_json(still.box)})
            + "\n"
        )


if __name__ == "__main__":
    write_stills(Path(sys.argv[1]))
    write_game(Path(sys.argv[1]))
