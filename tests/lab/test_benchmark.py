from types import SimpleNamespace

import numpy as np

from companion.camera.pictures import save_picture
from companion.lab import benchmark
from companion.rules.state import Setup
from companion.storage.party import Party


def test_a_frame_includes_the_recorder_and_an_event_the_half_second_before_it(tmp_path, monkeypatch):
    clock = SimpleNamespace(now=0.0)

    class Loop:
        game = seen = None
        moment = object()

        def __init__(self, networks, speaker, report):
            self.report = report

        def begin(self, party):
            return None

        def step(self, frame):
            clock.now += 10
            self.seen = SimpleNamespace(last_motion=min(frame.t, 0.6))
            for event in {0.1: ["stone_built", "slip"], 0.7: ["roll", "say"]}.get(frame.t, []):
                self.report({"event": event})

    def record(frame):
        clock.now += 1

    monkeypatch.setattr(benchmark, "GameLoop", Loop)
    monkeypatch.setattr(benchmark, "LastMinute", lambda game: SimpleNamespace(add=record))
    monkeypatch.setattr(benchmark, "GameEvidence", lambda game, t: SimpleNamespace(add=record))
    monkeypatch.setattr(benchmark, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    for number in range(10):
        save_picture(tmp_path / f"{number}.png", np.zeros((8, 8, 3), np.uint8))
    kinds = benchmark.time_game(tmp_path, Party(Setup(2)), None, None).kinds
    assert kinds == {"frame": [12] * 10, "idle": [12] * 3, "house": [24], "roll": [60]}
