"""Checks the voices and the sound output."""

from collections.abc import Iterator

import numpy as np

from companion.audio.chimes import chime_sound
from companion.audio.engines import Engine, SpeechFailed, espeak_engine, piper_engine, piper_is_installed
from companion.audio.player import sound_outputs, system_player, usb_output
from companion.audio.voices import SUGGESTED_VOICES, TEST_SENTENCES, chosen_voice
from companion.errors import UserError
from companion.setup.doctor.finding import Finding
from companion.storage.settings import PHONE, Settings
from companion.words import Language


def check_sound(settings: Settings) -> Finding:
    if settings.volume == 0:
        return Finding("sound", "failed", "The volume is at zero. Turn it up on the parent's page.")
    if settings.output == PHONE:
        return Finding("sound", "note", "A phone is the speaker. Keep the page open on it, and test the sound there.")
    output = settings.output or usb_output()
    name = output or "the default output"
    try:
        system_player(output).play((chime_sound("house") * settings.volume).astype(np.int16))
    except UserError as error:
        outputs = [other for other, _ in sound_outputs()]
        if settings.output and outputs and settings.output not in outputs:
            return Finding("sound", "failed", f"{name} is gone. Plug it in, or choose another on the parent's page.")
        return Finding("sound", "failed", str(error))
    return Finding("sound", "ok", f"A chime was played on {name}. If you heard none, choose another on the page.")


def check_voice(language: Language) -> Iterator[Finding]:
    """Asks the engines themselves, as the cache and the fallback would hide a broken one."""
    if _speaks(espeak_engine(language), language):
        yield Finding("voice", "ok", "espeak speaks.")
    else:
        yield Finding("voice", "failed", "espeak does not speak. Run 'sudo apt install espeak-ng'.")
    model = chosen_voice(language)
    if not piper_is_installed():
        yield Finding("voice", "note", "espeak sounds harsh. Gentler voices need 'pip install piper-tts'.")
    elif model is None:
        name = next(voice.name for voice in SUGGESTED_VOICES if voice.language == language)
        yield Finding("voice", "note", f"espeak sounds harsh. For a gentler one: zwergenstadt voice fetch {name}")
    elif _speaks(piper_engine(model), language):
        yield Finding("voice", "ok", f"{model.stem} speaks.")
    else:
        yield Finding("voice", "failed", f"{model.stem} does not speak. Run 'zwergenstadt voice fetch {model.stem}'.")


def _speaks(engine: Engine, language: Language) -> bool:
    try:
        return len(engine.synthesise(TEST_SENTENCES[language])) > 0
    except SpeechFailed:
        return False
    finally:
        engine.stop()
