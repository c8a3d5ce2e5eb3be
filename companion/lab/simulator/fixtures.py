"""Renders the demo game and the test pictures: python -m companion.lab.simulator.fixtures FOLDER. Needs ffmpeg."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import cv2

from companion.camera.ports import Frame
from companion.lab.simulator.film import Film
from companion.lab.simulator.stage import SIZE, Stage
from companion.lab.simulator.stills import random_still
from companion.rules.box import Box, Card, Piece
from companion.storage.boxfile import box_to_json, save_box

STILLS: dict[int, dict[str, object]] = {
    1000: {"may_miss": 2, "may_be_unfinished": ["3"]},
    1005: {},
    1010: {},
    1015: {"may_be_unsure": ["3"]},
}
"""Seeds, with what the shipped model is known to get wrong in each."""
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
    stage = Stage(seed, light, surface, sheets=sheets)
    for colour, shapes in (SMALL_SUPPLY | {"blue": ("cube",) * blue}).items():
        for shape in shapes:
            stage.drop(colour, shape)
    return stage


def play_demo(film: Film) -> list[dict[str, Any]]:
    """Returns the events that the game holds. The pauses leave the voice its time."""
    events: list[dict[str, Any]] = []

    def expect(event: str, **details: object) -> None:
        events.append({"event": event, **details})

    def roll(player: int, *dice: str, then_wait: float) -> None:
        film.child = player - 1
        film.roll(*dice, then_wait=then_wait)
        expect("roll", player=player, dice=sorted(dice))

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
    roll(2, "orange", "white", "purple", then_wait=6.5)
    film.build(3, "orange", BRICK, 2)
    film.build(4, "yellow", MUSHROOM.stones[0], 2)
    slip = film.build(3, "red", Piece("cube", 0, 1, 1, 1), 7)
    expect("slip", plot=3)
    film.put_back(slip, then_wait=3)
    film.build(3, "purple", CHIMNEY.stones[1], 5)
    expect("house_complete", plot=3)
    roll(1, "blue", "purple", "orange", then_wait=8.5)
    film.show_blue(symbol=True, then_wait=8)
    expect("symbol")
    film.add_to_tower(9.5)
    expect("tower", height=1)
    film.put_back(*film.stage.on("2"), then_wait=6)
    expect("house_toppled", plot=2)
    film.build(2, "purple", GATE.stones[0], 2)
    film.build(2, "orange", GATE.stones[1], 4)
    roll(2, "orange", "red", "red", then_wait=4.5)
    film.build(4, "orange", MUSHROOM.stones[1], 5.5)
    expect("house_complete", plot=4)
    roll(1, "red", "yellow", "white", then_wait=4.5)
    film.build(2, "red", ROOF, 7)
    expect("house_complete", plot=2)
    expect("game_over", winner="dwarves")
    return events


def write_demo(folder: Path) -> None:
    command = ["ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "bgr24", "-s", f"{SIZE[0]}x{SIZE[1]}"]
    command += ["-r", "10", "-i", "-", "-preset", "veryfast", "-crf", "22", "-g", "2000", "-pix_fmt", "yuv420p"]
    with subprocess.Popen(
        [*command, "-map_metadata", "-1", str(folder / "demo.mp4")], stdin=subprocess.PIPE
    ) as encoder:

        def encode(frame: Frame) -> None:
            assert encoder.stdin and frame.picture is not None
            encoder.stdin.write(frame.picture.tobytes())

        events = play_demo(Film(small_table(8), encode))
    save_box(SMALL_BOX, folder / "demo.box.json")
    expected = {"players": 2, "game": 1, "side": "exact", "box": "demo.box.json", "events": events}
    (folder / "demo.expected.json").write_text(json.dumps(expected, indent=1) + "\n")


def write_stills(folder: Path) -> None:
    for seed, allowance in STILLS.items():
        still = random_still(seed)
        name = f"{still.truth['light']}-{still.truth['surface']}".replace(" ", "-")
        cv2.imwrite(str(folder / f"{name}.jpg"), still.picture, [cv2.IMWRITE_JPEG_QUALITY, 88])
        (folder / f"{name}.expected.json").write_text(
            json.dumps(still.truth | allowance | {"box": box_to_json(still.box)}) + "\n"
        )


if __name__ == "__main__":
    write_stills(Path(sys.argv[1]))
    write_demo(Path(sys.argv[1]))
