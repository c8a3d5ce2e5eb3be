"""Films a planned game on a bare table: its video, its box and its truth."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from companion.lab.simulator.bare_film import BareFilm, Rehearsal
from companion.lab.simulator.bare_players import BareGame
from companion.lab.simulator.bare_stage import BareStage, TableFull
from companion.lab.simulator.drawn_cards import deck_for
from companion.lab.simulator.illustration import with_photos
from companion.lab.simulator.plan import Plan
from companion.lab.simulator.stage import LARGE_SIZE
from companion.lab.simulator.video import video_sink
from companion.rules.box import Box
from companion.storage.atomic import write_atomically
from companion.storage.boxfile import default_box, save_box

WEBCAM_SIZE = (1920, 1080)
LAYOUTS = 20
"""How often a table is laid anew, if it fills up before the game ends."""
QUALITY, GRAINY_QUALITY = 24, 28
"""The second keeps most of the grain, in a video of half the size."""


def box_for(plan: Plan, stage: BareStage) -> Box:
    box = default_box()
    if "other-box" in plan.habits:
        box = replace(box, cards=deck_for(np.random.default_rng([plan.seed, 14]), stage.stones.sizes, box.cards))
    return replace(box, blue_stones=plan.tower or box.blue_stones)


def laid_table(plan: Plan, layout: int = 0) -> BareStage:
    stage = BareStage(
        plan.seed + (layout << 32),
        plan.lighting,
        plan.surface,
        plan.players,
        plan.side,
        style=plan.seed,
        size=LARGE_SIZE,
        first_seat=plan.seed // 4 % plan.players,
        lens=plan.lens,
        pale_cards=plan.pale_cards,
        other_box="other-box" in plan.habits,
        heap="middle" in plan.habits,
        barrel=plan.barrel,
    )
    if "webcam" in plan.habits:
        stage.resize(WEBCAM_SIZE)
    stage.spread_stones(box_for(plan, stage))
    return stage


def play(plan: Plan, film: BareFilm) -> BareGame:
    if plan.grain:
        film.add_grain()
    if plan.sun:
        film.let_sun_in()
    game = BareGame(film, box_for(plan, film.stage), plan.game, plan.habits)
    game.play()
    return game


def rehearse(plan: Plan) -> tuple[int, BareGame]:
    """Returns the first layout that has room for the whole game, and that game, played with no pictures."""
    for layout in range(LAYOUTS):
        with suppress(TableFull):
            film = Rehearsal(laid_table(plan, layout), lambda frame: None, restless=True)
            return layout, play(replace(plan, grain=False, sun=False), film)
    raise TableFull(f"With seed {plan.seed} the table fills up before the game ends. Choose another.")


def truth_of(plan: Plan, game: BareGame) -> dict[str, Any]:
    return {
        "game": plan.game,
        "side": plan.side,
        "players": plan.players,
        "table": "bare",
        "seed": plan.seed,
        "habits": list(plan.habits),
        "lighting": plan.lighting,
        "surface": plan.surface,
        "lens": plan.lens,
        "barrel": plan.barrel,
        "pale_cards": plan.pale_cards,
        "grain": plan.grain,
        "sun": plan.sun,
        "second_throws": game.second_throws,
        "seconds": game.film.t,
        "events": game.events,
    }


def film_bare_game(folder: Path, plan: Plan) -> None:
    """The truth is written last, so a game that has one is whole."""
    truth_file = folder / f"{plan.name}.truth.json"
    stage = laid_table(plan, rehearse(plan)[0])
    box = box_for(plan, stage)
    truth_file.unlink(missing_ok=True)
    quality = GRAINY_QUALITY if plan.grain else QUALITY
    with video_sink(folder / f"{plan.name}.mp4", stage.viewpoint.size, "ultrafast", quality) as sink:
        game = play(plan, BareFilm(stage, sink, restless=True))
    save_box(with_photos(box, stage.style) if plan.side == "exact" else box, folder / f"{plan.name}.box.json")
    write_atomically(truth_file, (json.dumps(truth_of(plan, game), indent=1) + "\n").encode())
