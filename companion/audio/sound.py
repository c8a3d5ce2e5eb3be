"""Sound in the one form that everything here uses: mono, 16 bit, 22,050 samples a second."""

import io
import wave
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.int16]

SAMPLE_RATE = 22_050

_AUDIBLE = 200
"""A sample that is no louder is silence. Full scale is 32,767."""
_MARGIN = round(0.03 * SAMPLE_RATE)
"""Samples kept around the audible part, so that soft consonants are not cut."""


def silence(seconds: float) -> Sound:
    return np.zeros(round(seconds * SAMPLE_RATE), np.int16)


def duration(sound: Sound) -> float:
    return len(sound) / SAMPLE_RATE


def joined(sounds: Iterable[Sound]) -> Sound:
    return np.concatenate([silence(0), *sounds])


def trimmed(sound: Sound) -> Sound:
    """Returns the sound without the silence that engines put before and after a sentence."""
    audible = np.flatnonzero((sound > _AUDIBLE) | (sound < -_AUDIBLE))
    return sound[max(0, audible[0] - _MARGIN) : audible[-1] + _MARGIN] if len(audible) else silence(0)


def wav_writer(file: io.BufferedIOBase) -> wave.Wave_write:
    writer = wave.Wave_write(file)  # type: ignore[arg-type]
    writer.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
    return writer


def to_wav(sound: Sound) -> bytes:
    file = io.BytesIO()
    with wav_writer(file) as writer:
        writer.writeframes(sound.tobytes())
    return file.getvalue()


def from_wav(content: bytes) -> Sound:
    """Takes mono, 16-bit WAV of any rate. Raises ValueError for anything else, and for a cut-off file."""
    try:
        with wave.open(io.BytesIO(content)) as reader:
            rate, count = reader.getframerate(), reader.getnframes()
            sound = np.frombuffer(reader.readframes(count), np.int16)
    except (wave.Error, EOFError, RuntimeError) as error:
        raise ValueError("not a WAV file") from error
    if len(sound) != count or rate <= 0:
        raise ValueError("not a whole mono 16-bit WAV file")
    return resampled(sound, rate)


def resampled(sound: Sound, rate: float) -> Sound:
    """Takes the samples to be `rate` a second, and returns the same sound at our rate."""
    count = len(sound)
    if rate == SAMPLE_RATE or not count:
        return sound
    # In the frequency domain, as interpolation would make 16 kHz voices hiss.
    wanted = max(1, round(count * SAMPLE_RATE / rate))
    stretched = np.fft.irfft(np.fft.rfft(sound), wanted) * wanted / count
    return np.asarray(stretched.clip(-32767, 32767), dtype=np.int16)
