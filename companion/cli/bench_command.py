"""zwergenstadt bench"""

import json
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np

from companion.app.trace import word_for
from companion.cli.console import help_text
from companion.cli.options import add_game_arguments, party_from
from companion.errors import UserError
from companion.lab.benchmark import memory_mb, peer_runner, seconds_to_first_prompt, time_game
from companion.paths import home
from companion.perception.networks import Networks
from companion.storage.demo import demo_party, demo_video
from companion.words import DEFAULT_LANGUAGE, Message

BUDGETS = {"idle": 1 / 25, "roll": 1.0, "house": 1.5, "frame": 1 / 3}
"""Means, in inferences of the peer. A Pi 5 keeps up within the frame's; the others are aims."""
NAMES = {
    "idle": Message("cli-bench-idle"),
    "roll": Message("cli-bench-roll"),
    "house": Message("cli-bench-house"),
    "frame": Message("cli-bench-frame"),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("recording", nargs="?", type=Path, help=help_text("cli-bench-recording"))
    parser.add_argument("--threads", type=int, default=1, help=help_text("cli-bench-threads"))
    parser.add_argument("--games", type=int, default=10, help=help_text("cli-bench-games"))
    parser.add_argument("--peer", type=Path, default=home() / "peer.onnx", help=help_text("cli-bench-peer"))
    add_game_arguments(parser)


def run(options: Namespace) -> int:
    if options.threads < 1 or options.games < 1:
        raise UserError(Message("cli-bench-counts"))
    _make_peer(options.peer)
    recording = options.recording or demo_video()
    party = party_from(options) if options.recording else demo_party(DEFAULT_LANGUAGE)
    cv2.setNumThreads(options.threads)
    networks, memory = Networks(threads=options.threads), []
    # The peer comes last, so that its memory is not counted as ours.
    for _ in range(options.games - 1):
        time_game(recording, party, networks, None)
        memory.append(memory_mb())
    timings = time_game(recording, party, networks, peer_runner(options.peer, options.threads))
    memory = memory or [memory_mb()]
    peer = float(np.median(timings.peer))
    costs = {
        kind: {"count": len(times), "mean": float(np.mean(times)) / peer, "p95": float(np.percentile(times, 95)) / peer}
        for kind, times in timings.kinds.items()
    }
    slowest = max(timings.kinds["frame"])
    first_prompt = seconds_to_first_prompt(recording)
    after_each, peak = [round(now) for now, _ in memory], round(memory[-1][1])
    if options.json:
        figures = {
            "peer_s": peer,
            "peers": costs,
            "slowest_frame": slowest / peer,
            "memory_mb": after_each,
            "peak_mb": peak,
            "first_prompt_s": first_prompt,
        }
        print(json.dumps(figures | {"threads": options.threads, "winner": timings.winner}))
        return 0
    console = options.console
    console.say(
        Message("cli-bench-heading", threads=options.threads, ms=f"{peer * 1000:.0f}", winner=word_for(timings.winner))
    )
    count, *titles = console.text(Message("cli-bench-columns")).split()
    console.say(f"{count:>30}" + "".join(f"{title:>8}" for title in titles))
    for kind in (kind for kind in BUDGETS if kind in costs):
        count, mean, p95 = costs[kind].values()
        console.say(
            f"{console.text(NAMES[kind]):24}{count:6}{mean * peer * 1000:8.1f}{mean:8.3f}{p95:8.3f}{BUDGETS[kind]:8.3f}"
        )
    console.say(f"{console.text(Message('cli-bench-slowest')):30}{slowest * 1000:8.1f}{slowest / peer:8.3f}")
    console.say(Message("cli-bench-memory", each=" ".join(map(str, after_each)), peak=peak))
    console.say(Message("cli-bench-first-prompt", first_prompt=f"{first_prompt:.2f}"))
    return 0


def _make_peer(path: Path) -> None:
    if not path.is_file() and find_spec("ultralytics"):
        path.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run([sys.executable, "-m", "companion.lab.training.peer", str(path)], stdout=sys.stderr, check=False)
    if not path.is_file():
        raise UserError(Message("cli-bench-no-peer", path=path))
