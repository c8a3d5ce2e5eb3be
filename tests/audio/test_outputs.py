"""Where the sound goes, with stand-ins for aplay and amixer that list a Pi's sound cards."""

import os
import sys
from contextlib import closing

import pytest

from companion.app.announcer import Announcer
from companion.app.loudspeaker import Loudspeaker
from companion.app.network import Network
from companion.audio.player import AlsaPlayer, system_player
from companion.audio.sound import duration, from_wav, silence
from companion.storage.pairing import Pairing
from companion.storage.settings import Settings
from tests.web.serving import eventually

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="afplay has no choice of device")
HDMI = "plughw:CARD=vc4hdmi0,DEV=0\n    vc4-hdmi-0, MAI PCM i2s-hifi-0"
JACK = "plughw:CARD=Headphones,DEV=0\n    bcm2835 Headphones, bcm2835 Headphones"
BOARD = "plughw:CARD=sndrpihifiberry,DEV=1\n    snd_rpi_hifiberry_dac, HifiBerry DAC HiFi"
USB = "plughw:CARD=UACDemoV10,DEV=0\n    UACDemoV1.0, USB Audio"
USB_ID = USB.partition("\n")[0]
APLAY = """[ "$1" = -L ] && exec echo "$CARDS"
case "$2" in *UAC*) echo "$CARDS" | grep -q UAC || exit 1;; "") [ -z "$NO_DEFAULT" ] || exit 1;; esac
echo "$@" >{0}/arguments
cat >{0}/part && mv {0}/part {0}/wav"""


@pytest.fixture(autouse=True)
def service(tmp_path, monkeypatch):
    scripts = {
        "aplay": APLAY.format(tmp_path),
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


def times_turned_up(tmp_path):
    return (tmp_path / "mixer").read_text().count("sset PCM")


@pytest.mark.parametrize("output", [None, USB_ID])
def test_a_speaker_that_is_plugged_in_again_plays_the_next_prompt_and_is_turned_up(output, tmp_path, monkeypatch):
    monkeypatch.setenv("NO_DEFAULT", "1")
    shown = []
    with closing(Loudspeaker(Settings(output=output), lambda: shown.append(bool(speaker.problem)))) as speaker:
        monkeypatch.setenv("CARDS", USB)
        speaker.say(0, [], "roll")
        eventually(lambda: not speaker.busy(0))
        for t, cards in enumerate(["", USB, "", USB], start=1):
            monkeypatch.setenv("CARDS", cards)
            speaker.say(t, [], "roll")
            eventually(lambda t=t: len(shown) == t)
    assert shown == [True, False, True, False]
    assert times_turned_up(tmp_path) == 3


def test_a_speaker_that_was_away_only_between_two_prompts_is_turned_up_again(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDS", USB)
    (devices := tmp_path / "snd").mkdir()
    player = AlsaPlayer(None, ["aplay"], devices)
    for plugged_in_at in (1, 1, 2, 2):
        os.utime(devices, (plugged_in_at, plugged_in_at))
        player.play(silence(0.1))
    assert times_turned_up(tmp_path) == 2


@pytest.mark.parametrize(
    "settings",
    [
        pytest.param(Settings(volume=0), id="muted"),
        pytest.param(Settings(volume=0.05, output="phone"), id="faint, on a phone that is lost"),
        pytest.param(Settings(volume=0, output=USB_ID), id="muted, on a speaker that is gone"),
    ],
)
def test_the_pairing_code_is_heard_whatever_the_settings(settings, espeak, tmp_path, monkeypatch):
    monkeypatch.setenv("CARDS", JACK)
    with closing(Loudspeaker(settings, lambda: None)) as speaker:
        announcer = Announcer(Pairing(), speaker, 80, "127.0.0.1", Network())
        announcer.somebody_asks("en")
        announcer.step(0, only_if_asked=True)
        eventually((tmp_path / "wav").exists)
        assert from_wav((tmp_path / "wav").read_bytes()).max() > 4000
    assert "Headphones" in (tmp_path / "arguments").read_text()


def test_a_muted_game_is_silent_again_after_an_announcement(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDS", JACK)
    with closing(Loudspeaker(Settings(volume=0), lambda: None)) as speaker:
        speaker.tell(0, speaker.language, [], in_the_room=True)
        speaker.say(1, [], "roll")
        eventually((tmp_path / "wav").exists)
    assert not from_wav((tmp_path / "wav").read_bytes()).any()
