"""Three short tunes, on something like a wooden xylophone."""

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
