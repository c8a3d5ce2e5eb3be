"""Times the game loop, frame by frame, in units of one inference of a peer model measured beside it."""

import resource
import subprocess
import sys
import time
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from companion.app.game_evidence import GameEvidence
from companion.app.last_minute import LastMinute
from companion.app.lines import Line
from companion.app.loop import GameLoop
from companion.audio.silent_speaker import SilentSpeaker
from companion.camera.cameras import open_recording
from companion.camera.ports import Frame
from companion.perception.networks import Networks
from companion.perception.sessions import open_session
from companion.storage.party import Party

PEER_EVERY_FRAMES = 150
"""The peer runs between the frames, so that both meet the same machine."""
EVENT_WINDOW_S = 0.5
"""An event costs all frames of this long up to it, as the work of reading it is spread over them."""
KIND_OF_EVENT = {"roll": "roll", "stone_built": "house", "slip": "house"}


@dataclass(frozen=True)
class Timings:
    """Seconds. `kinds` lists every "frame", each "idle" one, which has no motion, and each "roll" and "house"."""

    peer: list[float]
    kinds: dict[str, list[float]]
    winner: str | None


def peer_runner(path: Path, threads: int) -> Callable[[], object]:
    session = open_session(path, threads, fixed_size=True)
    feed = {session.get_inputs()[0].name: np.random.default_rng(0).random((1, 3, 640, 640), np.float32)}
    session.run(None, feed)
    return lambda: session.run(None, feed)


def time_game(recording: Path, party: Party, networks: Networks, peer: Callable[[], object] | None) -> Timings:
    """Times each frame as `serve` runs it: through the last-minute recorder and the game, and into its evidence."""
    lines: list[Line] = []
    table = GameLoop(networks, SilentSpeaker(), lines.append)
    game = table.begin(party)
    minute, evidence = LastMinute(game), GameEvidence(game, 0)

    def step(frame: Frame) -> None:
        minute.add(frame)
        table.step(frame)
        if table.moment:
            evidence.add(table.moment)

    peers: list[float] = []
    kinds: dict[str, list[float]] = defaultdict(list)
    recent: deque[tuple[float, float]] = deque()
    with closing(open_recording(recording)) as camera:
        for index, frame in enumerate(camera.frames()):
            if peer and index % PEER_EVERY_FRAMES == 0:
                peers.append(_timed(peer))
            lines.clear()
            spent = _timed(partial(step, frame))
            kinds["frame"].append(spent)
            if table.seen and table.seen.last_motion < frame.t:
                kinds["idle"].append(spent)
            recent.append((frame.t, spent))
            while round(frame.t - recent[0][0], 3) >= EVENT_WINDOW_S:
                recent.popleft()
            for kind in {KIND_OF_EVENT.get(line["event"]) for line in lines}:
                if kind:
                    kinds[kind].append(sum(seconds for _, seconds in recent))
    return Timings(peers, dict(kinds), table.game.state.winner if table.game else None)


def seconds_to_first_prompt(recording: Path) -> float:
    """From starting the command to its first prompt, with the live speaker."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "companion", "play", "--json", "--camera", str(recording.resolve())]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        process.stdout.readline()
        process.terminate()
        return time.perf_counter() - began


def memory_mb() -> tuple[float, float]:
    """Resident now, and at the most. Only Linux tells the first."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    status = Path("/proc/self/statm")
    return int(status.read_text().split()[1]) * resource.getpagesize() / 2**20 if status.exists() else peak, peak


def _timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began
