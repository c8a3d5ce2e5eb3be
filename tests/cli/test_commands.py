import gettext
import json
import os
import shutil
import subprocess
import sys
import wave
from pathlib import Path

import cv2
import pytest
from babel.messages.pofile import read_po
from PIL import Image

from companion.camera.ports import Frame
from companion.cli.main import main
from companion.lab.simulator.film import Film
from companion.lab.simulator.fixtures import BRICK, small_table
from companion.rules.state import Setup
from companion.storage.party import Party
from companion.storage.recording import Recorder, Recording
from companion.words import ENGLISH, LANGUAGES, LOCALES

STILL = Path(__file__).parents[2] / "fixtures/images/warm-lamp-oak.jpg"


def run(capfd, *arguments):
    code = main(list(map(str, arguments)))
    out, err = capfd.readouterr()
    return code, out, err


def events(out):
    return [line for line in map(json.loads, out.splitlines()) if line["event"] != "say"]


@pytest.fixture(scope="module")
def frames():
    frames = []
    film = Film(small_table(11, blue=2), frames.append)
    film.wait(1.5)
    film.throw("red", "white", "yellow", then_wait=0.8)
    film.build(1, "red", BRICK, 0.8)
    return frames


@pytest.fixture(scope="module")
def folder(frames, tmp_path_factory):
    folder = tmp_path_factory.mktemp("Unser Spiel ä")
    for number, frame in enumerate(frames):
        cv2.imwrite(str(folder / f"{number}.jpg"), frame.picture)
    return folder


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "required"),
        (["see", "missing.jpg"], "missing.jpg"),
        (["see", "empty.jpg"], "empty"),
        (["see", "text.jpg"], "text.jpg"),
        (["see", "cut.jpg"], "cut off"),
        (["see", STILL, "--box", "text.jpg"], "text.jpg"),
        (["see", STILL, "--cards", "13=c1"], "1 to 12"),
        (["see", STILL, "--cards", "1=nope"], "no card 'nope'"),
        (["replay", "missing.mp4"], "missing.mp4"),
        (["replay", "empty.zwergen"], "not a recording"),
        (["replay", ".", "--players", "7"], "2 to 6 children"),
        (["replay", ".", "--players", "0"], "2 to 6 children"),
        (["replay", ".", "--players", "two"], "--players"),
        (["replay", ".", "--players", "2", "--game", "2"], "3 to 6 children"),
        (["replay", ".", "--players", "2", "--names", "A,B,C"], "3 names"),
        (["play", "--camera", "97"], "97"),
        (["record", "empty.zwergen"], "there already"),
        (["bench", "--peer", "text.jpg", "--games", "1"], "no ONNX model"),
    ],
)
def test_bad_input_gets_one_clear_line(arguments, cause, capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in {
        "empty.jpg": b"",
        "empty.zwergen": b"",
        "text.jpg": b"hello",
        "cut.jpg": STILL.read_bytes()[:9000],
    }.items():
        Path(name).write_bytes(content)
    code, out, err = run(capfd, *arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    ("setting", "arguments", "words"),
    [
        ("LANG=de_DE.UTF-8", [], "es fehlt: COMMAND. Siehe"),
        ("LANGUAGE=de", ["pair", "--nope"], "unbekannte Argumente: --nope"),
        ("LANGUAGE=fr:de", ["play", "--players"], "Argument --players: braucht einen Wert"),
        ("LC_ALL=de_AT", ["play", "--players", "zwei"], "'zwei' ist kein Wert"),
        ("LANGUAGE=de", ["tanz"], "'tanz' gibt es nicht"),
        ("LANGUAGE=en:de", ["pair", "--nope"], "unrecognized arguments: --nope. See"),
        ("LANG=C", [], "required: COMMAND. See"),
    ],
)
def test_a_misused_command_is_explained_in_the_terminal_s_language(setting, arguments, words, capfd, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(*setting.split("="))
    assert words in run(capfd, *arguments)[2]


def test_german_help_is_german_throughout(capfd, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de")
    with pytest.raises(SystemExit):
        main(["see", "--help"])
    shown = capfd.readouterr().out
    assert all(words in shown for words in ("Aufruf: ", "Argumente:", "Optionen:", "diese Hilfe zeigen"))


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {ENGLISH}))
def test_argparse_s_words_are_compiled_from_their_source(language):
    compiled = gettext.translation("argparse", LOCALES, [language])
    with (LOCALES / language / "LC_MESSAGES/argparse.po").open("rb") as source:
        assert [entry.id for entry in read_po(source) if entry.id and compiled.gettext(entry.id) != entry.string] == []


def test_a_phone_photo_is_read_upright_and_in_its_own_pixels_beside_a_bad_file(capfd, tmp_path):
    photo, exif = tmp_path / "Mein Füßchen.JPG", Image.Exif()
    exif[0x0112] = 6
    Image.open(STILL).resize((4608, 2592)).rotate(90, expand=True).save(photo, exif=exif)
    code, out, err = run(capfd, "see", STILL, "missing.jpg", photo, "--json", "--annotate", tmp_path / "seen")
    plain, phone = map(json.loads, out.splitlines())
    assert code == 2 and "missing.jpg" in err and phone["image"] == str(photo)
    assert phone["plots"].keys() == plain["plots"].keys()
    assert min(stone["box"][0] for stone in phone["stones"]) == pytest.approx(
        3 * min(s["box"][0] for s in plain["stones"]), abs=15
    )
    assert len(list((tmp_path / "seen").iterdir())) == 2


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (40, 40)])
def test_tiny_pictures_hold_nothing(size, capfd, tmp_path):
    Image.new("RGB", size, "grey").save(tmp_path / "tiny.png")
    code, out, _ = run(capfd, "see", tmp_path / "tiny.png", "--json")
    assert (code, json.loads(out)["stones"], json.loads(out)["tower"]) == (0, [], None)


def test_replay_writes_what_was_said(folder, capfd, tmp_path):
    code, out, _ = run(capfd, "replay", folder, "--side", "free", "--language", "en", "--audio", tmp_path / "said.wav")
    assert code == 0 and "Whoever just rolled is called Pebble." in out
    with wave.open(str(tmp_path / "said.wav")) as sound:
        assert sound.getnframes() / sound.getframerate() > 3 and any(sound.readframes(50000))


def test_with_no_sound_device_play_says_so_once_and_goes_on(folder):
    command = [sys.executable, "-m", "companion", "play", "--camera", folder, "--sound-device", "plughw:CARD=none"]
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=120, check=True, env=os.environ | {"PYTHONUTF8": "1"}
    )
    assert done.stderr.count("\n") == 1 and "sound" in done.stderr
    assert "Hallo, ihr Zwerge!" in done.stdout


def test_a_recording_replays_to_the_same_events(folder, capfd, tmp_path):
    _, live, _ = run(capfd, "record", tmp_path / "game", "--camera", folder, "--side", "free", "--json")
    _, replayed, _ = run(capfd, "replay", tmp_path / "game.zwergen", "--json")
    assert [line["event"] for line in events(live)] == ["roll", "named", "stone_built"]
    assert events(replayed) == events(live) == Recording(tmp_path / "game.zwergen").events
    assert (tmp_path / "game.zwergen").stat().st_size < 1_500_000
    shutil.copy(tmp_path / "game.zwergen", cut := tmp_path / "cut.zwergen")
    os.truncate(cut, 50_000)
    assert "cut off" in run(capfd, "replay", cut)[2]


def test_the_last_seconds_begin_with_the_table_as_it_was_then(frames, tmp_path):
    recorder = Recorder(seconds=0.3)
    for frame in [*frames, Frame(frames[-1].t + 0.1, None)]:
        recorder.add(frame)
    recorder.save(tmp_path / "last.zwergen", Party(Setup(2)))
    kept = list(Recording(tmp_path / "last.zwergen").frames())
    assert len(kept) <= 4
    assert cv2.blur(cv2.absdiff(kept[0].picture, frames[-1].picture), (9, 9)).max() < 25  # a stone differs by over 80
