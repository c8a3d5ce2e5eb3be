"""The service's aplay, in front of a stand-in that lists a Pi's sound cards."""

import os
import subprocess
from pathlib import Path

import pytest

HDMI = "card 0: vc4hdmi0 [vc4-hdmi-0], device 0: MAI PCM i2s-hifi-0 [MAI PCM i2s-hifi-0]"
JACK = "card 1: Headphones [bcm2835 Headphones], device 0: bcm2835 Headphones [bcm2835 Headphones]"
BOARD = "card 2: sndrpihifiberry [snd_rpi_hifiberry_dac], device 1: HifiBerry DAC HiFi [HifiBerry DAC HiFi]"
USB = "card 3: UACDemoV10 [UACDemoV1.0], device 0: USB Audio [USB Audio]"


@pytest.mark.parametrize(
    ("cards", "asked", "used"),
    [
        ([HDMI, JACK, BOARD, USB], None, "plughw:CARD=UACDemoV10,DEV=0"),
        ([HDMI, JACK, BOARD], None, "plughw:CARD=sndrpihifiberry,DEV=1"),
        ([HDMI, JACK], "default", "plughw:CARD=Headphones,DEV=0"),
        ([HDMI], None, "sysdefault:CARD=vc4hdmi0"),
        ([HDMI, USB], "plughw:CARD=vc4hdmi0,DEV=0", "sysdefault:CARD=vc4hdmi0"),
        ([JACK, USB], "plughw:CARD=Headphones,DEV=0", "plughw:CARD=Headphones,DEV=0"),
        ([], None, None),
    ],
)
def test_the_sound_reaches_the_likeliest_speaker(tmp_path, cards, asked, used):
    real = tmp_path / "aplay"
    real.write_text('#!/bin/sh\n[ "$1" = -l ] && exec echo "$CARDS"\necho "$@"\ncat\n')
    real.chmod(0o755)
    heard = subprocess.run(
        [Path(__file__).parents[2] / "systemd/aplay", "--quiet", *([f"--device={asked}"] if asked else [])],
        env=os.environ | {"ZWERGENSTADT_APLAY": str(real), "CARDS": "\n  Subdevices: 1/1\n".join(cards)},
        input="sound",
        capture_output=True,
        text=True,
        check=True,
    )
    assert heard.stdout.split() == [*([f"--device={used}"] if used else []), "--quiet", "sound"]
