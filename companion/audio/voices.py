"""The Piper voices that a family has, and which one speaks each language. None is shipped."""

import contextlib
import json
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from companion.audio.engines import ESPEAK, SpeechFailed, piper_engine, require_piper
from companion.audio.voice_hub import download
from companion.errors import UserError, cause_of, checked_language
from companion.paths import home
from companion.storage.atomic import write_atomically
from companion.words import ENGLISH, Language, Message, Words

_ABANDONED_S = 24 * 3600
"""No download takes this long."""


def greeting(language: Language) -> str:
    """The sentence with which a voice is tried."""
    return Message("speech-greeting").text(language)


def licence_note(name: str) -> Words:
    return Message("speech-licence", voice=name)


def licence_of(name: str, hub: str | None = None, language: Language = ENGLISH) -> str:
    """The voice's model card from the hub, and what we know beyond it."""
    card = download(name, "MODEL_CARD", hub).decode(errors="replace")
    printable = "".join(letter for letter in card if letter.isprintable() or letter == "\n").strip()
    return f"{printable}\n\n{licence_note(name).text(language)}".strip()


def fetch_voice(name: str, hub: str | None = None, received: Callable[[int], None] | None = None) -> Path:
    """Downloads the voice, tries it and chooses it. Show `licence_of` or `licence_note` first."""
    require_piper()
    licence = licence_of(name, hub)
    with _staging() as staging:
        for file in (f"{name}.onnx.json", f"{name}.onnx"):
            (staging / file).write_bytes(download(name, file, hub, received))
        (staging / f"{name}.MODEL_CARD").write_text(licence + "\n", encoding="utf-8")
        return _install(staging / f"{name}.onnx")


def adopt_voice(folder_or_onnx: Path) -> Path:
    """Copies the voice, so that it works when the USB stick is gone, tries it and chooses it."""
    require_piper()
    model = _model_at(folder_or_onnx)
    language_of(model)
    with _staging() as staging:
        copy = staging / f"{model.stem}.onnx"
        shutil.copyfile(model, copy)
        shutil.copyfile(f"{model}.json", f"{copy}.json")
        if model.with_name("MODEL_CARD").is_file():
            shutil.copyfile(model.with_name("MODEL_CARD"), copy.with_suffix(".MODEL_CARD"))
        return _install(copy)


def installed_voices() -> list[Path]:
    return sorted(_folder().glob("*.onnx"))


def chosen_voice(language: Language) -> Path | None:
    """None means a built-in voice. So does a choice that cannot be read, or whose files are gone."""
    name = _choices().get(language)
    return next((model for model in installed_voices() if model.stem == name), None)


def choose_voice(language: Language, model: Path | None) -> None:
    """`model` is one of `installed_voices`, or None for the best built-in voice."""
    _choose(language, model.stem if model else None)


def choose_espeak(language: Language) -> None:
    _choose(language, ESPEAK)


def wants_espeak(language: Language) -> bool:
    return _choices().get(language) == ESPEAK


def has_chosen(language: Language) -> bool:
    return language in _choices()


def was_sought(language: Language) -> bool:
    """Whether the suggested voice has been asked for once, whatever came of it."""
    return f"sought {language}" in _choices()


def note_sought(language: Language) -> None:
    _choose(f"sought {language}", True)


def _choose(key: str, value: object) -> None:
    choices = {**_choices(), "format": 1, key: value}
    write_atomically(_folder() / "chosen.json", json.dumps(choices, indent=1).encode())


def language_of(model: Path) -> Language:
    settings = Path(f"{model}.json")
    try:
        espeak_voice = str(json.loads(settings.read_bytes())["espeak"]["voice"])
    except OSError as error:
        raise UserError(Message("error-voice-settings-missing", settings=settings, cause=cause_of(error))) from error
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(Message("error-voice-settings", name=settings.name)) from error
    return checked_language(espeak_voice.partition("-")[0])


def _folder() -> Path:
    return home() / "voices"


def _choices() -> dict[str, object]:
    try:
        choices = json.loads((_folder() / "chosen.json").read_bytes())
    except (OSError, ValueError):
        return {}
    return choices if isinstance(choices, dict) else {}


def _model_at(path: Path) -> Path:
    try:
        candidates = [file for file in path.iterdir() if not file.name.startswith(".")] if path.is_dir() else [path]
        models = [file for file in candidates if file.suffix.lower() == ".onnx" and file.is_file()]
    except OSError as error:
        raise UserError(Message("error-read", path=path, cause=cause_of(error))) from error
    if not models:
        raise UserError(Message("error-voice-missing", path=path))
    if len(models) > 1:
        raise UserError(Message("error-voice-several", path=path, count=len(models)))
    return models[0]


@contextlib.contextmanager
def _staging() -> Iterator[Path]:
    """A voice that turns out to be broken must not replace one that works."""
    try:
        _folder().mkdir(parents=True, exist_ok=True)
        for left_over in _folder().glob(".new-*"):  # A download may have been cut off with the power.
            if time.time() - left_over.stat().st_mtime > _ABANDONED_S:
                shutil.rmtree(left_over, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix=".new-", dir=_folder()) as staging:
            yield Path(staging)
    except OSError as error:
        raise UserError(Message("error-voice-store", folder=_folder(), cause=cause_of(error))) from error


def _install(staged: Path) -> Path:
    language = language_of(staged)
    engine = piper_engine(staged)
    try:
        engine.synthesise(greeting(language))
    except SpeechFailed as error:
        raise UserError(Message("error-voice-damaged", name=staged.name)) from error
    finally:
        engine.stop()
    # The model comes last, as its presence is what makes a voice installed.
    for file in sorted(staged.parent.iterdir(), key=lambda file: file == staged):
        write_atomically(_folder() / file.name, file.read_bytes())
    choose_voice(language, _folder() / staged.name)
    return _folder() / staged.name
