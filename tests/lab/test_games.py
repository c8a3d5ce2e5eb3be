"""The command that films games, replays them and prints their scores."""

import json
import shutil

import cv2
import numpy as np
import pytest

from companion.lab import games
from companion.lab.score_table import ScoredGame, score_table
from companion.lab.scoring import score
from companion.storage.boxfile import default_box, save_box

ROLL = {"event": "roll", "player": 1, "dice": ["red", "red", "blue"], "from": 1, "t": 2}
END = {"event": "game_over", "winner": "kobold", "from": 8, "t": 9}
TRUTH = {"players": 2, "game": 1, "side": "exact", "events": [ROLL, END]}


def scored(name, lines, **stated):
    return ScoredGame(name, TRUTH | stated, score(lines, TRUTH | stated))


def rows(table):
    """Without the percentages."""
    return [" ".join(word for word in line.split() if not word.endswith("%")) for line in table.splitlines() if line]


def write_game(folder, name):
    video = cv2.VideoWriter(str(folder / f"{name}.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 10, (320, 180))
    for _ in range(3):
        video.write(np.full((180, 320, 3), 200, np.uint8))
    video.release()
    save_box(default_box(), folder / f"{name}.box.json")
    (folder / f"{name}.truth.json").write_text(json.dumps(TRUTH | {"surface": "oak"}))


def test_the_table_sums_all_games_and_each_group():
    table = score_table(
        [
            scored("a", [ROLL, END], surface="oak", habits=["hurry", "peeks"]),
            scored("b", [ROLL, {"event": "slip", "t": 5}], surface="oak", habits=["hurry"], players=3, sun=True),
            scored("c", [], surface="white", habits=[]),
        ]
    )
    columns = "games reported invented rolls cards houses winner unjust"
    assert rows(table) == [
        f"GAME {columns}",
        "a 1 2/2 0/2 1/1 - - 1/1 0",
        "b 1 1/2 1/2 1/1 - - 0/1 1",
        "c 1 0/2 - 0/1 - - 0/1 0",
        "sum 3 3/6 1/4 2/3 - - 1/3 1",
        f"TABLE {columns}",
        "oak 2 3/4 1/4 2/2 - - 1/2 1",
        "white 1 0/2 - 0/1 - - 0/1 0",
        f"CHILDREN {columns}",
        "2 2 2/4 0/2 1/2 - - 1/2 0",
        "3 1 1/2 1/2 1/1 - - 0/1 1",
        f"HABIT {columns}",
        "hurry 2 3/4 1/4 2/2 - - 1/2 1",
        "none 1 0/2 - 0/1 - - 0/1 0",
        "peeks 1 2/2 0/2 1/1 - - 1/1 0",
        f"ROOM {columns}",
        "sun 1 1/2 1/2 1/1 - - 0/1 1",
    ]


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="filming needs ffmpeg")
def test_only_the_seeds_that_the_folder_lacks_are_filmed(tmp_path, monkeypatch, capsys):
    filmed = []
    monkeypatch.setattr(games, "_film", lambda folder, plan: filmed.append(plan.name))
    monkeypatch.setattr(games, "replay_and_score", lambda folder, name, *_: scored(name, [ROLL]))
    write_game(tmp_path, "bare-2-none")
    assert games.main([str(tmp_path), "1-3", "3", "--habits", "none"]) == 0
    assert filmed == ["bare-1-none", "bare-3-none"]
    assert "sum 3 3/6 0/3 3/3 - - 0/3 0" in rows(capsys.readouterr().out)


def test_a_folder_is_replayed_and_a_broken_game_spoils_no_other(tmp_path, capsys):
    for name in ("whole", "spoilt", "untrue"):
        write_game(tmp_path, name)
    (tmp_path / "spoilt.mp4").write_text("no video")
    (tmp_path / "untrue.truth.json").write_text("[")
    assert games.main([str(tmp_path)]) == 1
    table, problems = capsys.readouterr()
    assert rows(table)[1:3] == ["spoilt (broke off) 1 0/2 - 0/1 - - 0/1 0", "whole 1 0/2 - 0/1 - - 0/1 0"]
    assert "oak 2 0/4 - 0/2 - - 0/2 0" in rows(table)
    assert "untrue.truth.json" in problems and "whole:" not in problems

    (tmp_path / "whole.mp4").unlink()
    assert games.main([str(tmp_path), "--from-evidence"]) == 1
    again, problems = capsys.readouterr()
    assert rows(again)[1] == rows(table)[2] and "spoilt.evidence is missing" in problems


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Name some seeds"),
        ("x", "neither a seed"),
        ("5-2", "must go upwards"),
        ("1 --habits naps", "invalid choice"),
        ("1 --habits none peeks", "beside other habits"),
        ("1 --workers 0", "at least 1"),
        ("--tower 6", "how seeds are filmed"),
    ],
)
def test_bad_arguments_are_explained(tmp_path, capsys, arguments, message):
    with pytest.raises(SystemExit):
        games.main([str(tmp_path), *arguments.split()])
    assert message in capsys.readouterr().err
