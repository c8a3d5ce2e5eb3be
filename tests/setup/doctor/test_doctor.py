import ctypes.util
import json
import shutil
import sys

import cv2
import numpy as np
import pytest

from companion.cli.main import main
from companion.paths import shipped
from companion.perception import sessions
from companion.setup.doctor import storage
from companion.setup.doctor.hearing import check_sound, check_voice
from companion.setup.doctor.sight import check_model, check_table
from companion.storage.settings import PHONE, Settings, save_settings
from tests.setup.test_advice import lit, table

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are those of Linux")
needs_espeak = pytest.mark.skipif(not ctypes.util.find_library("espeak-ng"), reason="espeak-ng is not installed")
SPEAKER = "plughw:CARD=Speaker,DEV=0"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ZWERGENSTADT_HOME", str(tmp_path / "home"))
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def stand_in(tmp_path, monkeypatch):
    """A machine with one USB speaker, and no service."""

    def write(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    write("systemctl", "exit 3")
    write("aplay", f'[ "$1" = -L ] && exec printf "{SPEAKER}\\n USB Audio\\n"; [ "$2" = --device={SPEAKER} ] && cat')
    return write


def saved(tmp_path, picture):
    cv2.imwrite(str(tmp_path / "table.JPG"), picture)
    return str(tmp_path / "table.JPG")


def failures(findings):
    return {finding.check: finding.text("en") for finding in findings if finding.status == "failed"}


@needs_espeak
def test_a_good_set_up_passes_all_seven_checks(tmp_path, capsys):
    assert main(["doctor", "--json", "--camera", saved(tmp_path, table())]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    passed = {line["check"] for line in lines if line["status"] == "ok"}
    assert passed - {"button"} == {"camera", "sheets", "light", "sound", "voice", "model", "storage"}
    assert lines[-1]["check"] == "button"


@needs_espeak
def test_each_failure_is_named_and_the_other_checks_still_run(tmp_path, home, capsys):
    save_settings(Settings(output="plughw:CARD=Gone,DEV=0"))
    (home / "box.json").write_text("{")
    assert main(["doctor", "--camera", str(tmp_path / "missing.mp4")]) == 1
    output = capsys.readouterr().out
    assert "plughw:CARD=Gone,DEV=0 is gone. Plug it in" in output
    assert "skipped  sheets" in output
    assert "ok       model" in output
    assert output.endswith("To mend: camera, sound, storage.\n")


def test_a_recording_is_judged_by_its_first_picture(tmp_path):
    (tmp_path / "frames").mkdir()
    saved(tmp_path / "frames", lit(0, 1920, 0.3))
    assert list(failures(check_table(str(tmp_path / "frames"), 50))) == ["light"]


def test_an_empty_table_asks_for_stones_and_not_for_sheets(tmp_path):
    findings = list(check_table(saved(tmp_path, np.full((90, 160, 3), 150, np.uint8)), 50))
    assert list(failures(findings)) == ["table"]
    assert [finding.status for finding in findings if finding.check == "sheets"] == ["ok"]


def test_the_service_is_blamed_only_while_it_runs_and_only_for_a_live_camera(stand_in):
    assert "Plug it in" in failures(check_table("987", 50))["camera"]
    stand_in("systemctl", "exit 0")
    assert "sudo systemctl stop zwergenstadt" in failures(check_table("987", 50))["camera"]
    assert "does not exist" in failures(check_table("missing.mp4", 50))["camera"]


@pytest.mark.parametrize(
    ("settings", "status", "words"),
    [
        (Settings(), "ok", SPEAKER),
        (Settings(output=PHONE), "note", "phone"),
        (Settings(volume=0), "failed", "Turn it up"),
    ],
)
def test_sound_goes_where_the_page_says(settings, status, words):
    finding = check_sound(settings)
    assert finding.status == status
    assert words in finding.text("en")


def test_no_sound_card_asks_for_a_speaker(stand_in):
    stand_in("aplay", "exit 1")
    assert "Plug in a speaker" in failures([check_sound(Settings())])["sound"]


def test_a_broken_piper_voice_is_not_hidden_by_espeak(home):
    pytest.importorskip("piper")
    (home / "voices").mkdir()
    (home / "voices/de_DE-test-low.onnx").write_text("cut off")
    (home / "voices/chosen.json").write_text('{"de": "de_DE-test-low"}')
    assert "voice fetch de_DE-test-low" in failures(check_voice("de"))["voice"]


def test_a_missing_or_damaged_model_asks_for_a_new_install(tmp_path, monkeypatch):
    for name in ("detector", "scout"):
        shutil.copy(shipped(f"models/{name}.onnx"), tmp_path)
    monkeypatch.setattr(sessions, "shipped", lambda name: tmp_path / "gone" / name)
    assert "reader.onnx is missing. Install" in failures([check_model(tmp_path)])["model"]
    (tmp_path / "reader.onnx").write_text("cut off")
    assert "damaged" in failures([check_model(tmp_path)])["model"]


@pytest.mark.parametrize("name", ["settings.json", "box.json", "journal.jsonl"])
def test_a_damaged_file_is_named_and_left_alone(home, name):
    (home / name).write_text("{\n")
    assert name in failures(storage.check_storage())["storage"]
    assert [(path.name, path.read_text()) for path in home.iterdir()] == [(name, "{\n")]


def test_a_full_disk_and_a_folder_that_cannot_be_made(home, monkeypatch):
    monkeypatch.setattr(storage, "LEAST_FREE_MB", 10**12)
    assert "MB are free" in failures(storage.check_storage())["storage"]
    home.rmdir()
    home.touch()
    assert "Cannot write" in failures(storage.check_storage())["storage"]
