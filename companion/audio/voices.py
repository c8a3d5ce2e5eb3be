"""The Piper voices that a family has, and which one speaks each language. None is shipped."""

import contextlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from companion.audio.engines import ESPEAK, SpeechFailed, piper_engine, require_piper
from companion.audio.voice_hub import download
from companion.errors import UserError
from companion.paths import home
from companion.storage.atomic import write_atomically
from companion.words import LANGUAGES, Language

TEST_SENTENCES: dict[Language, str] = {"de": "Hallo, wir bauen eine Stadt!", "en": "Hello, let us build a town!"}


@dataclass(frozen=True)
class SuggestedVoice:
    name: str
    language: Language
    megabytes: int
    licence_note: str


SUGGESTED_VOICES = (
    SuggestedVoice(
        "de_DE-thorsten-medium",
        "de",
        63,
        "Its recordings are CC0, but it was fine-tuned from the lessac voice, whose data is for research only.",
    ),
    SuggestedVoice("en_US-ljspeech-medium", "en", 64, "It was trained from scratch on public-domain recordings."),
)


def checked_language(language: str) -> Language:
    for known in LANGUAGES:
        if known == language:
            return known
    raise UserError(f"the language {language!r} is not supported. Choose a German (de) or English (en) voice.")


def licence_of(name: str, hub: str | None = None) -> str:
    """The voice's model card from the hub, and what we know beyond it."""
    card = b"".join(download(name, "MODEL_CARD", hub)).decode(errors="replace")
    printable = "".join(letter for letter in card if letter.isprintable() or letter == "\n").strip()
    notes = [f"Note: {voice.licence_note}" for voice in SUGGESTED_VOICES if voice.name == name]
    return "\n\n".join([printable, *notes])


def fetch_voice(name: str, hub: str | None = None) -> Path:
    """Downloads the voice, tries it and chooses it. Show `licence_of` first."""
    require_piper()
    licence = licence_of(name, hub)
    with _staging() as staging:
        for file in (f"{name}.onnx.json", f"{name}.onnx"):
            with (staging / file).open("wb") as target:
                target.writelines(download(name, file, hub))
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


def _choose(language: Language, name: str | None) -> None:
    choices = {**_choices(), "format": 1, language: name}
    write_atomically(_folder() / "chosen.json", json.dumps(choices, indent=1).encode())


def language_of(model: Path) -> Language:
    settings = Path(f"{model}.json")
    try:
        espeak_voice = str(json.loads(settings.read_bytes())["espeak"]["voice"])
    except OSError as error:
        raise UserError(f"cannot read {settings}: {error.strerror}. Put it beside the .onnx file.") from error
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{settings.name} is not the settings file of a Piper voice. Download it again.") from error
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
        raise UserError(f"cannot read {path}: {error.strerror}. Check the name and the permissions.") from error
    if not models:
        raise UserError(f"there is no voice at {path}. Name a Piper voice's .onnx file, or the folder that holds it.")
    if len(models) > 1:
        raise UserError(f"{path} holds {len(models)} voices. Name one .onnx file.")
    return models[0]


@contextlib.contextmanager
def _staging() -> Iterator[Path]:
    """A voice that turns out to be broken must not replace one that works."""
    try:
        _folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".new-", dir=_folder()) as staging:
            yield Path(staging)
    except OSError as error:
        raise UserError(
            f"cannot store the voice in {_folder()}: {error.strerror}. Check the free space and the permissions."
        ) from error


def _install(staged: Path) -> Path:
    language = language_of(staged)
    engine = piper_engine(staged)
    try:
        engine.synthesise(TEST_SENTENCES[language])
    except SpeechFailed as error:
        raise UserError(f"{staged.name} is damaged, or is not a Piper voice. Download it again.") from error
    finally:
        engine.stop()
    # The model comes last, as its presence is what makes a voice installed.
    for file in sorted(staged.parent.iterdir(), key=lambda file: file == staged):
        write_atomically(_folder() / file.name, file.read_bytes())
    choose_voice(language, _folder() / staged.name)
    return _folder() / staged.name
