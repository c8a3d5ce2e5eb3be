"""Films whole games of restless children, with their true events: python -m companion.lab.simulator.family_game
FOLDER SEED... [--bare] [--children N] [--tower N]

Seeds go through both games and sides, and every light and surface. Needs ffmpeg.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from companion.lab.simulator.bare_game import film_bare_game
from companion.lab.simulator.bare_stage import TableFull
from companion.lab.simulator.film import Film
from companion.lab.simulator.plan import plan_game
from companion.lab.simulator.players import FamilyGame
from companion.lab.simulator.stage import LARGE_SIZE, LIGHTS, SURFACES, Stage
from companion.lab.simulator.video import video_sink
from companion.rules.box import PLOT_COUNT
from companion.storage.boxfile import default_box, save_box


def film_game(folder: Path, seed: int, children: int | None = None, tower: int | None = None) -> None:
    """Writes the video of a game on sheets, its box and its truth. `tower` is the number of blue stones in that box."""
    game, side = 1 + seed // 2 % 2, ("exact", "free")[seed % 2]
    light, surface = list(LIGHTS)[(seed + seed // 4) % 4], SURFACES[(seed // 4 + seed // 2 + 3 * seed) % 4]
    players, box = children or game + 1 + seed % 3, default_box()
    box = replace(box, blue_stones=tower or box.blue_stones)
    if players <= game:
        raise SystemExit(f"Seed {seed} plays game 2, which needs 3 children. Choose more, or another seed.")
    stage = Stage(seed, light, surface, plots=PLOT_COUNT)
    stage.spread_stones(box)
    name = folder / f"own-{seed}-{side}"
    with video_sink(name.with_suffix(".mp4"), LARGE_SIZE, "ultrafast", 24) as sink:
        played = FamilyGame(Film(stage, sink, players, restless=True), box, game, side)
        played.play()
    save_box(box, name.with_suffix(".box.json"))
    truth = {"game": game, "side": side, "players": players, "table": "sheets", "seed": seed}
    truth |= {"lighting": light, "surface": surface, "second_throws": played.second_throws}
    truth |= {"seconds": played.film.t, "events": played.events}
    name.with_suffix(".truth.json").write_text(json.dumps(truth, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Films whole games of restless children, with their true events.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("seeds", type=int, nargs="+", metavar="seed")
    parser.add_argument("--bare", action="store_true", help="with the box alone, and no sheets")
    parser.add_argument("--children", type=int, choices=range(2, 7), help="default: by the seed")
    parser.add_argument("--tower", type=int, choices=range(4, 13), help="blue stones; fewer make a shorter game")
    options = parser.parse_args()
    if min(options.seeds) < 0:
        parser.error("a seed cannot be negative")
    options.folder.mkdir(parents=True, exist_ok=True)
    for seed in options.seeds:
        try:
            if options.bare:
                film_bare_game(options.folder, plan_game(seed, None, options.children, options.tower))
            else:
                film_game(options.folder, seed, options.children, options.tower)
        except TableFull as error:
            raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
