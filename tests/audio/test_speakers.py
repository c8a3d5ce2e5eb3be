import contextlib
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from companion.audio.chimes import chime_sound
from companion.audio.engines import Engine
from companion.audio.live_speaker import LiveSpeaker
from companion.audio.player import Player, sound_outputs, system_player
from companion.audio.silent_speaker import SilentSpeaker
from companion.audio.sound import SAMPLE_RATE, duration, from_wav, silence
from companion.audio.speech import Voice, open_voice
from companion.audio.speech_cache import SpeechCache
from companion.audio.wav_speaker import WavSpeaker
from companion.errors import UserError

TEN_SYLLABLES = ["Nimm ein rotes Dach für das Igel-Haus."]
STAND_IN = """
cd "$(dirname "$0")"
if [ "$1" = -L ]; then exit; fi
echo "$@" > arguments
if [ -e unplugged ]; then echo "ALSA lib pcm.c: Unknown PCM" >&2; exit 1; fi
cat > receiving
stuck=$(ls stuck 2>/dev/null)
mv receiving "played-$(ls | grep -c played).wav"
if [ -n "$stuck" ]; then exec sleep 60; fi
"""


class Aplay:
    """Keeps what it is given. A file named `unplugged` or `stuck` in its folder makes it so."""

    def __init__(self, folder):
        self.folder = folder
        (folder / "aplay").write_text(STAND_IN)
        self.command = ["sh", str(folder / "aplay")]

    def played(self):
        return [from_wav(path.read_bytes()) for path in sorted(self.folder.glob("played-*"))]

    def wait_for_sound(self):
        while not self.played():
            time.sleep(0.005)


@pytest.fixture
def aplay(tmp_path):
    return Aplay(tmp_path)


@pytest.fixture
def voice(espeak):
    with contextlib.closing(open_voice("de")) as voice:
        yield voice


def live(voice, aplay, notes, volume=1.0, grace=30.0):
    return contextlib.closing(
        LiveSpeaker(voice, None, volume, lambda words: notes.append(str(words)), Player(aplay.command, grace=grace))
    )


def voice_of(command, tmp_path):
    return Voice([Engine("broken", "broken", command, timeout=60)], SpeechCache(tmp_path / "speech"))


@pytest.mark.parametrize(
    ("sentences", "chime", "seconds"), [(TEN_SYLLABLES, None, 3.03), (TEN_SYLLABLES, "roll", 3.38), ([], "roll", 0.35)]
)
def test_the_silent_speaker_is_busy_for_as_long_as_the_prompt_would_take(sentences, chime, seconds):
    speaker = SilentSpeaker()
    assert not speaker.busy(0)
    speaker.say(9, TEN_SYLLABLES * 5)
    speaker.say(10, sentences, chime)
    assert speaker.busy(10 + seconds - 0.05) and not speaker.busy(10 + seconds + 0.05)


def test_the_wav_speaker_writes_each_prompt_at_its_time(voice, tmp_path):
    first, second = voice.prompt(TEN_SYLLABLES, "roll"), voice.prompt(["Gut!"])
    speaker = WavSpeaker(tmp_path / "Zoë.wav", voice)
    speaker.say(12, TEN_SYLLABLES, "roll")
    speaker.say(13, ["Gut!"])
    assert speaker.busy(13.1) and not speaker.busy(13.01 + duration(second))
    assert not speaker.busy(20)
    speaker.close()
    expected = np.concatenate([silence(12), first[:SAMPLE_RATE], second, silence(7)])[: 20 * SAMPLE_RATE]
    assert np.array_equal(from_wav((tmp_path / "Zoë.wav").read_bytes()), expected)


@pytest.mark.parametrize("name", [".", "no folder/a.wav"])
def test_an_unwritable_wav_fails_at_once(name, voice, tmp_path):
    with pytest.raises(UserError, match="cannot write"):
        WavSpeaker(tmp_path / name, voice)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_reported_when_the_replay_is_over(voice):
    speaker = WavSpeaker(Path("/dev/full"), voice)
    speaker.say(1, TEN_SYLLABLES)
    with pytest.raises(UserError, match="No space"):
        speaker.close()


@pytest.mark.parametrize("cached", [False, True])
def test_the_live_speaker_plays_the_whole_prompt_at_its_volume(cached, voice, aplay):
    sentences, notes = ["Gut!", *TEN_SYLLABLES], []
    with live(voice, aplay, notes, volume=0.5) as speaker:
        if cached:
            speaker.prepare(sentences)
            voice.wait_until_prepared()
        speaker.say(0, sentences, "house")
        speaker.finish()
        assert not speaker.busy(0)
        assert np.allclose(np.concatenate(aplay.played()), voice.prompt(sentences, "house") / 2, atol=1)
    assert (len(aplay.played()) == 1) == cached
    assert notes == []


def test_a_new_prompt_cuts_the_old_one_short(voice, aplay):
    notes = []
    (aplay.folder / "stuck").touch()
    with live(voice, aplay, notes) as speaker:
        speaker.say(0, [], "house")
        aplay.wait_for_sound()
        assert speaker.busy(1)
        (aplay.folder / "stuck").unlink()
        speaker.say(1, [], "roll")
        speaker.finish()
    assert np.array_equal(aplay.played()[-1], chime_sound("roll"))
    assert notes == []


@pytest.mark.parametrize("fault", ["unplugged", "stuck"])
def test_without_sound_it_says_so_once_keeps_time_and_tries_again(fault, voice, aplay, capfd):
    notes = []
    (aplay.folder / fault).touch()
    with live(voice, aplay, notes, grace=0.0 if fault == "stuck" else 30.0) as speaker:
        for t in (0, 5, 20):
            speaker.say(t, TEN_SYLLABLES, "roll")
            speaker.finish()
            assert speaker.busy(t + 3.3) and not speaker.busy(t + 3.5)
        (aplay.folder / fault).unlink()
        speaker.say(40, TEN_SYLLABLES)
        speaker.finish()
        assert not speaker.busy(40.1)
    assert len(notes) == 1 and "no sound" in notes[0]
    assert capfd.readouterr() == ("", "")


def test_the_chime_plays_while_the_engine_hangs_and_the_game_goes_on(aplay, tmp_path):
    with live(voice_of([sys.executable, "-c", "import signal; signal.pause()"], tmp_path), aplay, []) as speaker:
        speaker.say(0, TEN_SYLLABLES, "roll")
        aplay.wait_for_sound()
        assert speaker.busy(3) and not speaker.busy(12)


def test_with_no_engine_it_says_so_once_and_keeps_time(aplay, tmp_path):
    notes = []
    with live(voice_of(["/no/such/engine"], tmp_path), aplay, notes) as speaker:
        for t in (0, 20):
            speaker.say(t, TEN_SYLLABLES)
            speaker.finish()
            assert speaker.busy(t + 2.9) and not speaker.busy(t + 3.1)
    assert len(notes) == 1 and "espeak-ng" in notes[0]


@pytest.mark.skipif(sys.platform == "darwin", reason="afplay has no choice of device")
@pytest.mark.parametrize(
    ("device", "opened", "seconds"),
    [
        ("plughw:CARD=USB", "plughw:CARD=USB", 1),
        ("plughw:CARD=vc4hdmi0,DEV=0", "sysdefault:CARD=vc4hdmi0", 1.4),
        ("-w x", "-w x", 1),
    ],
)
def test_the_device_is_one_argument_and_hdmi_gets_time_to_wake(device, opened, seconds, aplay):
    system_player(device, aplay.command).play(silence(1))
    assert (aplay.folder / "arguments").read_text() == f"--quiet --device={opened}\n"
    assert duration(aplay.played()[0]) == seconds


def test_a_player_that_needs_a_file_gets_one(tmp_path):
    Player(["sh", "-c", 'cp "$1" "$0"', str(tmp_path / "copy")], needs_file=True).play(silence(1))
    assert duration(from_wav((tmp_path / "copy").read_bytes())) == 1


def test_sound_outputs_lists_each_card_once(tmp_path):
    (tmp_path / "listing").write_text(
        "null\n    Discard all samples\n"
        "default\n    Default Audio Device\n"
        "hw:CARD=USB,DEV=0\n    Mini Speaker, USB Audio\n    Direct hardware device without any conversions\n"
        "plughw:CARD=USB,DEV=0\n    Mini Speaker, USB Audio\n    Hardware device with all software conversions\n"
        "default:CARD=USB\n    Mini Speaker, USB Audio\n    Default Audio Device\n"
    )
    assert sound_outputs(["sh", "-c", 'cat "$0"', str(tmp_path / "listing")]) == [
        ("default", "Default Audio Device"),
        ("plughw:CARD=USB,DEV=0", "Mini Speaker, USB Audio"),
    ]
    assert sound_outputs(["/no/such/aplay"]) == []
