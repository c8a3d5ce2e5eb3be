"""Checks the voices and the sound output."""

from collections.abc import Iterator

import numpy as np

from companion.audio.chimes import chime_sound
from companion.audio.engines import ESPEAK, PICO, Engine, SpeechFailed, pico_engine
from companion.audio.player import likeliest_output, sound_outputs, system_player
from companion.audio.speech import engines_for
from companion.audio.speech_settings import speech_settings
from companion.audio.voices import greeting
from companion.errors import UserError
from companion.setup.doctor.finding import Finding
from companion.storage.settings import PHONE, Settings
from companion.words import Language, Message

_SILENT = {ESPEAK: "doctor-espeak-silent", PICO: "doctor-pico-silent"}


def check_sound(settings: Settings) -> Finding:
    if settings.volume == 0:
        return Finding("sound", "failed", Message("doctor-muted"))
    if settings.output == PHONE:
        return Finding("sound", "note", Message("doctor-phone"))
    output = settings.output or likeliest_output()
    name = output or Message("doctor-default-output")
    try:
        system_player(output).play((chime_sound("house") * settings.volume).astype(np.int16))
    except UserError as error:
        outputs = [other for other, _ in sound_outputs()]
        if settings.output and outputs and settings.output not in outputs:
            return Finding("sound", "failed", Message("doctor-output-gone", name=name))
        return Finding("sound", "failed", error.words)
    return Finding("sound", "ok", Message("doctor-sound", name=name))


def check_voice(language: Language) -> Iterator[Finding]:
    """Asks the engines themselves, as the cache and the fallback would hide a broken one."""
    engines = engines_for(language)
    for engine in engines:
        if _speaks(engine, language):
            yield Finding("voice", "ok", Message("doctor-speaks", voice=engine.name))
        else:
            yield Finding(
                "voice", "failed", Message(_SILENT.get(engine.name, "doctor-piper-silent"), voice=engine.name)
            )
    suggested = speech_settings(language).piper
    if suggested and engines[0].name in (PICO, ESPEAK):
        yield Finding("voice", "note", Message("doctor-gentler", voice=suggested.voice))
    if engines[0].name == ESPEAK and not pico_engine(language):
        yield Finding("voice", "note", Message("doctor-harsh"))


def _speaks(engine: Engine, language: Language) -> bool:
    try:
        return len(engine.synthesise(greeting(language))) > 0
    except SpeechFailed:
        return False
    finally:
        engine.stop()
