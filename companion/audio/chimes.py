"""Short tunes, on something like a wooden xylophone."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from companion.audio.ports import Chime
from companion.audio.sound import SAMPLE_RATE, Sound

_C5_HERTZ = 523.25
_PEAK = 0.35 * 32767
"""Well below full scale, so that a chime does not startle."""
_ATTACK, _RELEASE = 0.008, 0.08
"""In seconds: a note that starts or stops at once clicks."""
_DECAY = 2.5
"""Time constants in a note's length, so that it has almost died away by its end."""
# (multiple of the pitch, loudness): the higher ones also die away sooner.
_PARTIALS = ((1, 1.0), (2, 0.2), (4, 0.06))


@dataclass(frozen=True)
class _Note:
    start: float
    semitones: float
    seconds: float
    slide: float = 0.0


_TUNES: dict[Chime, tuple[_Note, ...]] = {
    "roll": (_Note(0, 4, 0.22), _Note(0.09, 9, 0.26)),
    "house": (_Note(0, 0, 0.3), _Note(0.12, 4, 0.3), _Note(0.24, 7, 0.3), _Note(0.38, 12, 0.55), _Note(0.38, 4, 0.55)),
    # Two tiptoe steps, a hop, and a giggle that slides up.
    "kobold": (_Note(0, -5, 0.13), _Note(0.15, -8, 0.13), _Note(0.3, -3, 0.13), _Note(0.46, -5, 0.34, slide=12)),
    "stone": (_Note(0, 7, 0.22),),
    "card": (_Note(0, 2, 0.16), _Note(0.07, 7, 0.16), _Note(0.14, 11, 0.26)),
    "turn": (_Note(0, 7, 0.24), _Note(0.2, 4, 0.34)),
    "oops": (_Note(0, 0, 0.18), _Note(0.16, 2, 0.3, slide=3)),
    "lucky": (_Note(0, 12, 0.16), _Note(0.07, 16, 0.16), _Note(0.14, 19, 0.16), _Note(0.21, 24, 0.34)),
    "tower": (_Note(0, -12, 0.16), _Note(0.14, -7, 0.24)),
    "giggle": tuple(_Note(0.1 * n, 14 - n, 0.1, slide=-4) for n in range(6)),
    "grumble": (_Note(0, -10, 0.22, slide=-2), _Note(0.24, -12, 0.5, slide=-6)),
    "topple": tuple(_Note(0.085 * n, pitch, 0.14) for n, pitch in enumerate((9, 3, 6, -1, 1, -6, -4, -12))),
    "suspense": tuple(_Note(0.11 * n, -8 + n % 2, 0.2) for n in range(7)),
    "opening": (_Note(0, -5, 0.3), _Note(0.16, 0, 0.3), _Note(0.32, 2, 0.3), _Note(0.48, 4, 0.5)),
    "fanfare": (
        *(_Note(0.11 * n, pitch, 0.2) for n, pitch in enumerate((0, 4, 7, 4))),
        *(_Note(0.46, pitch, 0.5) for pitch in (4, 7, 12)),
    ),
}


def chime_seconds(chime: Chime) -> float:
    return max(note.start + note.seconds for note in _TUNES[chime])


@cache
def chime_sound(chime: Chime) -> Sound:
    mix = np.zeros(round(chime_seconds(chime) * SAMPLE_RATE) + 1)
    for note in _TUNES[chime]:
        t = np.arange(int(note.seconds * SAMPLE_RATE)) / SAMPLE_RATE
        hertz = _C5_HERTZ * 2 ** ((note.semitones + note.slide * t / note.seconds) / 12)
        phase = 2 * np.pi * np.cumsum(hertz) / SAMPLE_RATE
        tone = sum(level * np.sin(k * phase) * np.exp(-_DECAY * k * t / note.seconds) for k, level in _PARTIALS)
        edges = np.minimum(t / _ATTACK, (note.seconds - t) / _RELEASE).clip(0, 1)
        first = round(note.start * SAMPLE_RATE)
        mix[first : first + len(t)] += tone * edges
    return np.asarray(mix * _PEAK / np.abs(mix).max(), dtype=np.int16)
