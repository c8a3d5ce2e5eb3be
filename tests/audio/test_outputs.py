"""Where the sound goes, with stand-ins for aplay and amixer that list a Pi's sound cards."""

import os
import sys

import pytest

from companion.audio.player import system_player
from companion.audio.sound import duration, from_wav, silence

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="afplay has no choice of device")
HDMI = "plughw:CARD=vc4hdmi0,DEV=0\n    vc4-hdmi-0, MAI PCM i2s-hifi-0"
JACK = "plughw:CARD=Headphones,DEV=0\n    bcm2835 Headphones, bcm2835 Headphones"
BOARD = "plughw:CARD=sndrpihifiberry,DEV=1\n    snd_rpi_hifiberry_dac, HifiBerry DAC HiFi"
USB = "plughw:CARD=UACDemoV10,DEV=0\n    UACDemoV1.0, USB Audio"


@pytest.fixture(autouse=True)
def service(tmp_path, monkeypatch):
    scripts = {
        "aplay": f'[ "$1" = -L ] && exec echo "$CARDS"\necho "$@" >{tmp_path}/arguments\ncat >{tmp_path}/wav',
        "amixer": f'echo "$@" >>{tmp_path}/mixer',
    }
    for name, script in scripts.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("INVOCATION_ID", "1")
    monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)


@pytest.mark.parametrize(
    ("cards", "asked", "used", "seconds"),
    [
        ([HDMI, JACK, BOARD, USB], None, "plughw:CARD=UACDemoV10,DEV=0", 1),
        ([HDMI, JACK, BOARD], None, "plughw:CARD=sndrpihifiberry,DEV=1", 1),
        ([HDMI, JACK], "default", "plughw:CARD=Headphones,DEV=0", 1),
        ([HDMI], None, "sysdefault:CARD=vc4hdmi0", 1.4),
        ([HDMI, USB], "plughw:CARD=vc4hdmi0,DEV=0", "sysdefault:CARD=vc4hdmi0", 1.4),
        ([JACK, USB], "plughw:CARD=Headphones,DEV=0", "plughw:CARD=Headphones,DEV=0", 1),
        ([], None, None, 1),
    ],
)
def test_the_sound_reaches_the_likeliest_speaker(tmp_path, monkeypatch, cards, asked, used, seconds):
    monkeypatch.setenv("CARDS", "\n".join(cards))
    system_player(asked).play(silence(1))
    assert (tmp_path / "arguments").read_text().split() == ["--quiet", *([f"--device={used}"] if used else [])]
    assert duration(from_wav((tmp_path / "wav").read_bytes())) == seconds


def test_a_usb_speaker_that_is_plugged_in_during_a_game_is_used_and_turned_up_once(tmp_path, monkeypatch):
    player = system_player()
    for cards in ([JACK], [JACK, USB], [JACK, USB]):
        monkeypatch.setenv("CARDS", "\n".join(cards))
        player.play(silence(0.1))
    assert "UACDemoV10" in (tmp_path / "arguments").read_text()
    assert (tmp_path / "mixer").read_text().count("--device=hw:CARD=UACDemoV10 sset PCM playback 100% unmute") == 1


def test_on_a_desktop_the_sound_server_decides(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("CARDS", f"{HDMI}\n{JACK}")
    system_player().play(silence(0.1))
    assert (tmp_path / "arguments").read_text().split() == ["--quiet"]
