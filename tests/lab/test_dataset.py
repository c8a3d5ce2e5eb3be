"""A data set from recordings and photos."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from companion.camera.pictures import load_picture, save_picture
from companion.errors import UserError
from companion.geometry.rects import overlap
from companion.lab.dataset.__main__ import main
from companion.lab.dataset.hindsight import Hindsight
from companion.lab.dataset.labelled import crops, read_part
from companion.paths import shipped
from companion.world.observation import Thing
from tests.setup.teaching.tables import dice_photo

CUBE = Thing(1, "stone", (10, 10, 50, 50), 0.9, (("red cube", 0.9),))
BRICK, MISSED = replace(CUBE, readings=(("red brick", 0.6),)), replace(CUBE, why="missed", probability=0.4)
OTHER = replace(CUBE, serial=2)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ZWERGENSTADT_HOME", str(tmp_path))


@pytest.mark.parametrize(
    ("seconds", "kinds"),
    [
        pytest.param([[CUBE], [BRICK], [CUBE], [CUBE]], ["cube"], id="a misreading is outvoted"),
        pytest.param([[CUBE], [MISSED], [CUBE]], ["cube"], id="overlooked, and seen again"),
        pytest.param([[CUBE], [MISSED], []], [], id="taken away"),
        pytest.param([[], [replace(CUBE, why="tentative")], [CUBE]], ["cube"], id="confirmed later"),
        pytest.param([[], [CUBE], []], [], id="a flicker"),
        pytest.param([[replace(CUBE, probability=0.5)]] * 3, [], id="never sure"),
        pytest.param([[CUBE], [replace(CUBE, hidden=True)], [CUBE]], [], id="under a hand"),
        pytest.param([[CUBE], [CUBE], [CUBE, OTHER], [CUBE, OTHER]], None, id="one is about to be noticed"),
    ],
)
def test_the_second_moment_is_labelled_by_those_around_it(seconds, kinds):
    hindsight = Hindsight()
    for t, things in enumerate(seconds):
        hindsight.note(t, things)
    labels = hindsight.labels(1, seconds[1])
    assert (labels and [label.kind for label in labels]) == kinds


def labels_of(picture):
    """Read back as ultralytics does: by the picture's path, in shares of its size."""
    folder, (height, width) = picture.parents[2], load_picture(picture).shape[:2]
    names = json.loads((folder / "data.yaml").read_text().partition("names: ")[2])
    for line in (folder / "labels" / picture.parent.name / f"{picture.stem}.txt").read_text().splitlines():
        kind, x, y, w, h = map(float, line.split())
        yield names[int(kind)], ((x - w / 2) * width, (y - h / 2) * height, (x + w / 2) * width, (y + h / 2) * height)


def test_a_photo_s_labels_lie_on_its_stones_and_bad_inputs_are_named(tmp_path, capsys):
    photo = shipped("fixtures/images/daylight-walnut.jpg")
    (tmp_path / "photos").mkdir()
    shutil.copy(photo, tmp_path / "photos")
    (tmp_path / "photos/notes.jpg").write_text("no picture")
    assert main([str(tmp_path / name) for name in ("out", "photos", "gone.mp4")]) == 2
    errors = capsys.readouterr().err
    assert "notes.jpg" in errors and "gone.mp4" in errors
    (picture,) = (tmp_path / "out").rglob("*.jpg")
    truth = [s for s in json.loads(photo.with_suffix(".expected.json").read_text())["stones"] if s["visible"] > 0.5]
    labels = list(labels_of(picture))
    right = [s for s in truth if any(kind == s["shape"] and overlap(box, s["box"]) > 0.7 for kind, box in labels)]
    assert len(right) > 0.9 * len(truth)


def test_a_recording_gives_a_frame_for_each_state_of_the_table_and_holds_the_last_out(tmp_path):
    (film := tmp_path / "film").mkdir()
    for name, picture in (
        ("a.png", dice_photo("red", printed=False)),
        ("b.png", dice_photo("red", "2", printed=False)),
    ):
        save_picture(film / name, picture)
    frames = [{"file": "a.png", "t": 0}, {"file": "b.png", "t": 5}]
    (film / "recording.json").write_text(json.dumps({"format": 1, "frames": frames, "seconds": 9}))
    assert main([str(tmp_path / "out"), str(film), "--every", "1"]) == 0
    kinds = {p.parent.name: [kind for kind, _ in labels_of(p)] for p in sorted((tmp_path / "out").rglob("*.jpg"))}
    assert kinds == {"train": ["die"], "val": ["die", "die"]} and len(list((tmp_path / "out").rglob("*.jpg"))) == 2


def test_a_folder_that_holds_anything_is_left_alone(tmp_path, capsys):
    (tmp_path / "data.yaml").write_text("ours")
    with pytest.raises(SystemExit):
        main([str(tmp_path), "photo.jpg"])
    assert "Name a new folder" in capsys.readouterr().err and (tmp_path / "data.yaml").read_text() == "ours"


def small_set(folder, names="[die, cube]", line="1 0.5 0.5 0.1 0.2"):
    for kind in ("images", "labels"):
        (folder / kind / "train").mkdir(parents=True)
    picture = np.zeros((460, 920, 3), np.uint8)
    picture[184:276, 414:506] = 200
    save_picture(folder / "images/train/a.png", picture)
    (folder / "data.yaml").write_text(f"names: {names}")
    (folder / "labels/train/a.txt").write_bytes(f"\ufeff{line}\r\n\r\n".encode())
    return folder


@pytest.mark.parametrize("names", ["[die, cube]", "{1: cube, 0: die}"])
def test_crops_have_a_cube_at_the_detectors_size_in_its_box(tmp_path, names):
    shard = crops(np.random.default_rng(0), read_part(small_set(tmp_path, names), "train"), 20, 128)
    assert len(shard["pictures"]) == 20 and len(shard["things"]) >= 15 and set(shard["things"][:, 1]) == {0}
    assert np.median(shard["things"][:, 5] - shard["things"][:, 3]) == pytest.approx(46, abs=5)
    assert shard["pictures"][shard["owners"] == 1].mean() > 190


@pytest.mark.parametrize(
    ("spoilt", "part", "message"),
    [
        ({"names": "[ball]"}, "train", "must list `names`"),
        ({"names": "[cube"}, "train", "must list `names`"),
        ({"line": "1 460 230 92 92"}, "train", "a.txt, line 1"),
        ({"line": "5 0.5 0.5 0.1 0.1"}, "train", "a.txt, line 1"),
        ({}, "val", "has no labelled picture"),
    ],
)
def test_a_broken_data_set_is_refused_with_its_place(tmp_path, spoilt, part, message):
    with pytest.raises(UserError, match=message):
        read_part(small_set(tmp_path, **spoilt), part)
