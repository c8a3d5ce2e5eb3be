"""Renders the demo, a short game on a bare table: python -m companion.lab.simulator.demo_game FOLDER. Needs ffmpeg."""

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.lab.simulator.bare_film import BareFilm
from companion.lab.simulator.bare_stage import BareStage
from companion.lab.simulator.fixtures import BRICK, CHIMNEY, GATE, HUT, MUSHROOM, ROOF, SMALL_BOX, SMALL_SUPPLY
from companion.lab.simulator.illustration import with_photos
from companion.lab.simulator.video import video_sink
from companion.rules.box import Piece
from companion.storage.boxfile import save_box

SEED, STYLE = 8, 29
SIZE = (2048, 1152)
"""A cube has about as many pixels as under a Pi's camera."""
QUALITY = 33
CARD_FROM_SEAT_MM = 325
"""Far enough that no child leans over the cards for long."""
BOX = replace(SMALL_BOX, stones=2 * SMALL_BOX.stones)
ASKEW_DEG = {HUT: 20, GATE: -25, CHIMNEY: 30, MUSHROOM: -15}


def demo_table(seed: int = SEED) -> BareStage:
    stage = BareStage(seed, surface="walnut", style=STYLE, size=SIZE, card_from_seat_mm=CARD_FROM_SEAT_MM)
    for colour, shapes in (SMALL_SUPPLY | {"blue": ("cube",) * (BOX.blue_stones // 2)}).items():
        for shape in 2 * shapes:
            stage.drop(colour, shape)
    stage.put_pile(BOX.cards[::-1])
    stage.throw(("white", "red", "yellow"))
    return stage


def play_demo(film: BareFilm) -> list[dict[str, Any]]:
    """Returns the game's true events, each with the span in which it happens. The pauses leave the voice its time."""
    events: list[dict[str, Any]] = []

    @contextmanager
    def event(name: str, then_wait: float, plot: int | None = None, **details: object) -> Iterator[None]:
        line = {"event": name, **details, "from": film.t} | ({"box": film.stage.foot_box(plot)} if plot else {})
        yield
        events.append(line | {"t": film.t})
        film.wait(then_wait)

    def roll(player: int, *dice: str, then_wait: float) -> None:
        film.child = player - 1
        with event("roll", then_wait, player=player, dice=sorted(dice)):
            film.wait_for_sight(film.roll(*dice, then_wait=0))

    def finish(plot: int, colour: str, piece: Piece, then_wait: float) -> None:
        with event("house_complete", then_wait, plot):
            film.wait_for_sight([film.build(plot, colour, piece, 0)])

    film.wait(4)
    for player, cards in ((1, (HUT, GATE)), (2, (CHIMNEY, MUSHROOM))):
        film.child = player - 1
        for card in cards:
            with event("card", 1.2, card=card.id):
                film.lay_card(card, ASKEW_DEG[card], then_wait=0)
                film.wait_for_sight([f"card {card.id}"])
    film.wait(3)
    roll(1, "red", "yellow", "purple", then_wait=6)
    film.build(1, "red", BRICK)
    film.build(2, "purple", GATE.stones[0])
    finish(1, "yellow", ROOF, 5)
    roll(2, "orange", "white", "purple", then_wait=4)
    film.build(3, "orange", BRICK)
    film.build(4, "yellow", MUSHROOM.stones[0])
    with event("slip", 5.5, 3):
        film.wait_for_sight([slip := film.build(3, "red", Piece("cube", 0, 1, 1, 1), 0)])
    film.put_back(slip)
    finish(3, "purple", CHIMNEY.stones[1], 3.5)
    roll(1, "blue", "purple", "orange", then_wait=4.5)
    with event("symbol", 4.5):
        film.show_blue(symbol=True, then_wait=0)
    with event("tower", 4.5, height=1):
        film.add_to_tower(0)
    with event("house_toppled", 4, 2):
        film.put_back(*film.stage.on("2"), then_wait=0)
    film.build(2, "purple", GATE.stones[0])
    film.build(2, "orange", GATE.stones[1], 2)
    roll(2, "orange", "red", "red", then_wait=2.5)
    finish(4, "orange", MUSHROOM.stones[1], 3.5)
    roll(1, "red", "yellow", "white", then_wait=2.5)
    with event("game_over", 6.5, winner="dwarves"):
        finish(2, "red", ROOF, 0)
    return events


def write_demo(folder: Path, with_truth: bool = False) -> None:
    stage = demo_table()
    with video_sink(folder / "demo.mp4", SIZE, "medium", QUALITY) as sink:
        events = play_demo(BareFilm(stage, sink, restless=True))
    save_box(with_photos(BOX, stage.style), folder / "demo.box.json")
    game = {"players": 2, "game": 1, "side": "exact"}
    untimed = [{key: event[key] for key in event if key not in ("from", "t", "box")} for event in events]
    expected = game | {"box": "demo.box.json", "events": untimed}
    (folder / "demo.expected.json").write_text(json.dumps(expected, indent=1) + "\n")
    if with_truth:
        truth = game | {"table": "bare", "events": events}
        (folder / "demo.truth.json").write_text(json.dumps(truth, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Renders the demo, a short game on a bare table.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--truth", action="store_true", help="also write when and where each event happens")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    write_demo(options.folder, options.truth)


if __name__ == "__main__":
    main()
