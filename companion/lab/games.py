"""Films simulated games, replays them and prints their scores: python -m companion.lab.games FOLDER [SEED...]"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path

from pydantic import BaseModel

from companion.errors import UserError
from companion.lab.score_table import ScoredGame, score_table
from companion.lab.scoring import score
from companion.lab.simulator.plan import HABITS, Plan, plan_game
from companion.lab.truth_file import read_checked, read_truth
from companion.storage.evidence import SUFFIX as EVIDENCE

TRUTH = ".truth.json"
MOST_SEEDS = 10_000


class GameError(Exception):
    """Why a game has no score."""


class _Setting(BaseModel):
    """What a truth file may state for the table to group its game by."""

    surface: str = ""
    lighting: str = ""
    lens: str = ""
    habits: list[str] = []
    pale_cards: bool = False
    grain: bool = False
    sun: bool = False


def replay_and_score(folder: Path, name: str, options: argparse.Namespace) -> ScoredGame:
    """Runs `replay` as a user would, so that a crash costs only the rest of that game."""
    truth_file, folder = folder / f"{name}{TRUTH}", folder.absolute()
    truth = {**read_truth(truth_file), **read_checked(truth_file, _Setting).model_dump(exclude_unset=True)}
    video, box, evidence = (folder / f"{name}{suffix}" for suffix in (".mp4", ".box.json", EVIDENCE))
    source = evidence if options.from_evidence else video
    for path in (source, box):
        if not path.is_file():
            raise GameError(f"{path.name} is missing.")
    command = [sys.executable, "-m", "companion", "replay", str(source), "--json", f"--box={box}"]
    command += ["--auto"] if options.auto else [f"--{key}={truth[key]}" for key in ("players", "game", "side")]
    command += [f"--models={options.models}"] if options.models else []
    if not options.from_evidence and os.access(folder, os.W_OK):
        evidence.unlink(missing_ok=True)  # Or a replay that crashes would leave an older one's evidence.
        command.append(f"--evidence={evidence}")
    replayed = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    lines = [json.loads(line) for line in replayed.stdout.splitlines() if line.endswith("}")]
    complaint = (replayed.stderr.strip().splitlines() or [f"replay ended with {replayed.returncode}."])[-1]
    return ScoredGame(name, truth, score(lines, truth), complaint if replayed.returncode else "")


def _is_filmed(folder: Path, name: str) -> bool:
    return all((folder / f"{name}{suffix}").is_file() for suffix in (".mp4", ".box.json", TRUTH))


def _film(folder: Path, plan: Plan) -> None:
    # Scoring alone does not need OpenGL.
    from companion.lab.simulator.bare_game import film_bare_game
    from companion.lab.simulator.bare_stage import TableFull

    print(f"Filming {plan.name}", file=sys.stderr)
    try:
        film_bare_game(folder, plan)
    except TableFull as error:
        raise GameError(str(error)) from error


def _measure(options: argparse.Namespace, game: Plan | str) -> ScoredGame | str:
    """Returns the game's score, or why it has none."""
    name = game if isinstance(game, str) else game.name
    try:
        if isinstance(game, Plan) and not options.from_evidence and not _is_filmed(options.folder, name):
            _film(options.folder, game)
        print(f"Replaying {name}", file=sys.stderr)
        return replay_and_score(options.folder, name, options)
    except UserError as error:
        return f"{name}: {error.words}"
    except (GameError, OSError) as error:
        return f"{name}: {error}"


def _measure_all(options: argparse.Namespace, games: Sequence[Plan | str]) -> Iterator[ScoredGame | str]:
    if options.workers == 1:
        yield from map(partial(_measure, options), games)
        return
    with ProcessPoolExecutor(options.workers, get_context("spawn")) as pool:
        yield from pool.map(partial(_measure, options), games)


def seed_range(text: str) -> range:
    if not (match := re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is neither a seed, such as 7, nor a range, such as 1-12")
    seeds = range(int(match[1]), int(match[2] or match[1]) + 1)
    if not 0 < len(seeds) <= MOST_SEEDS:
        raise argparse.ArgumentTypeError(f"the range {text} must go upwards, over at most {MOST_SEEDS} seeds")
    return seeds


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m companion.lab.games",
        description="Films the seeds that FOLDER lacks, replays them and prints their scores. "
        "With no seed, scores every game in FOLDER.",
    )
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("seeds", type=seed_range, nargs="*", metavar="SEED", help="such as 7, or 1-12")
    parser.add_argument(
        "--habits",
        nargs="+",
        choices=(*HABITS, "none"),
        metavar="HABIT",
        help=f"in place of the seed's: none, or any of {', '.join(HABITS)}",
    )
    parser.add_argument("--children", type=int, choices=range(2, 7), metavar="N", help="2 to 6; default: by the seed")
    parser.add_argument(
        "--tower", type=int, choices=range(4, 13), metavar="N", help="4 to 12 blue stones; fewer make a shorter game"
    )
    parser.add_argument("--auto", action="store_true", help="do not tell the players, the game or the side")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--models", type=Path, metavar="DIR", help="other networks")
    source.add_argument(
        "--from-evidence", action="store_true", help="score the evidence that the last run kept, and read no video"
    )
    parser.add_argument("--workers", type=int, default=1, metavar="N", help="games at a time; default: 1")
    return parser


def _filmed_games(parser: argparse.ArgumentParser, options: argparse.Namespace) -> list[str]:
    if options.habits or options.children or options.tower:
        parser.error("--habits, --children and --tower say how seeds are filmed. Name some seeds.")
    names = [path.name.removesuffix(TRUTH) for path in options.folder.glob(f"*{TRUTH}")]
    if not names:
        parser.error(f"there is no NAME{TRUTH} in {options.folder}. Name some seeds to film games.")
    return sorted(names, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(12), name))


def _planned_games(parser: argparse.ArgumentParser, options: argparse.Namespace) -> list[Plan]:
    habits = options.habits
    if habits and "none" in habits:
        if set(habits) != {"none"}:
            parser.error("--habits none cannot stand beside other habits.")
        habits = []
    seeds = dict.fromkeys(seed for span in options.seeds for seed in span)
    plans = [plan_game(seed, habits, options.children, options.tower) for seed in seeds]
    if not options.from_evidence and not all(_is_filmed(options.folder, plan.name) for plan in plans):
        if not shutil.which("ffmpeg") or not find_spec("moderngl"):
            parser.error("filming needs ffmpeg and the `simulator` extra. Install them.")
        try:
            options.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            parser.error(f"cannot make the folder {options.folder}: {error.strerror}")
    return plans


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns 1 if a game could not be filmed, or replayed to its end."""
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if options.workers < 1:
        parser.error("--workers must be at least 1.")
    if options.models and not options.models.is_dir():
        parser.error(f"--models: there is no folder {options.models}.")
    games = _planned_games(parser, options) if options.seeds else _filmed_games(parser, options)
    try:
        results = list(_measure_all(options, games))
    except KeyboardInterrupt:
        return 130
    scored = [result for result in results if isinstance(result, ScoredGame)]
    if scored:
        print(score_table(scored))
    problems = [result for result in results if isinstance(result, str)]
    problems += [f"{game.name}: {game.failure}" for game in scored if game.failure]
    for problem in problems:
        print(problem, file=sys.stderr)
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
