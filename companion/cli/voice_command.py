"""`zwergenstadt voice`: choose the voice, and try it."""

import argparse
import contextlib
import sys
from pathlib import Path

import numpy as np

from companion.audio import voices
from companion.audio.engines import piper_is_installed, require_piper
from companion.audio.player import sound_outputs, system_player
from companion.audio.sound import to_wav
from companion.audio.speech import open_voice
from companion.errors import UserError
from companion.storage.atomic import write_atomically
from companion.words import LANGUAGES

_LANGUAGE_NAMES = {"de": "German", "en": "English"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(action=_list)
    actions = parser.add_subparsers(metavar="ACTION")
    actions.add_parser("list", help="show the voices and the sound outputs (the default)")

    fetch = actions.add_parser("fetch", help="download a Piper voice from huggingface.co, and use it")
    fetch.add_argument("name", help="such as de_DE-thorsten-medium")
    fetch.add_argument("--yes", action="store_true", help="agree to the voice's licence without being asked")
    fetch.set_defaults(action=_fetch)

    take = actions.add_parser("take", help="copy a Piper voice from a folder, and use it")
    take.add_argument("path", type=Path, help="the .onnx file, or its folder")
    take.set_defaults(action=_take)

    use = actions.add_parser("use", help="use a voice that was fetched or taken before")
    use.add_argument("name")
    use.set_defaults(action=_use)

    espeak = actions.add_parser("espeak", help="go back to the built-in voice")
    espeak.add_argument("--language", choices=LANGUAGES, help="default: both")
    espeak.set_defaults(action=_espeak)

    say = actions.add_parser("say", help="say a test sentence")
    say.add_argument("text", nargs="*", help="default: a greeting")
    say.add_argument("--language", choices=LANGUAGES, default="de")
    say.add_argument("--device", help="a sound output from the list")
    say.add_argument("--volume", type=float, default=1.0, help="from 0 to 1")
    say.add_argument("--audio", type=Path, metavar="OUT.wav", help="write it to this file instead")
    say.set_defaults(action=_say)


def run(options: argparse.Namespace) -> int:
    options.action(options)
    return 0


def _list(_options: argparse.Namespace) -> None:
    for language in LANGUAGES:
        model = voices.chosen_voice(language) if piper_is_installed() else None
        print(f"{_LANGUAGE_NAMES[language]} is spoken by {model.stem if model else 'espeak'}.")
    if not piper_is_installed():
        print("Gentler voices need Piper: pip install piper-tts")
    installed = [model.stem for model in voices.installed_voices()]
    _section("Installed ('zwergenstadt voice use NAME')", installed)
    _section(
        "Suggested ('zwergenstadt voice fetch NAME')",
        [
            f"{voice.name}, {voice.megabytes} MB. {voice.licence_note}"
            for voice in voices.SUGGESTED_VOICES
            if voice.name not in installed
        ],
    )
    outputs = [f"{name}  ({description})" for name, description in sound_outputs()]
    _section("Sound outputs ('zwergenstadt voice say --device ID')", outputs or ["none found"])


def _section(title: str, lines: list[str]) -> None:
    if lines:
        print(f"\n{title}:", *lines, sep="\n  ")


def _fetch(options: argparse.Namespace) -> None:
    require_piper()
    print(voices.licence_of(options.name), end="\n\n", flush=True)
    if not options.yes:
        print("Download this voice under that licence? [y/N] ", end="", flush=True)
        answer = sys.stdin.readline()
        if not answer.endswith("\n"):
            print()
        if answer.strip().lower() not in ("y", "yes", "j", "ja"):
            raise UserError("nothing was downloaded. To agree to the licence, answer y or add --yes.")
    print(f"Downloading {options.name} ...", flush=True)
    _announce(voices.fetch_voice(options.name))


def _take(options: argparse.Namespace) -> None:
    _announce(voices.adopt_voice(options.path))


def _use(options: argparse.Namespace) -> None:
    require_piper()
    model = next((model for model in voices.installed_voices() if model.stem == options.name), None)
    if model is None:
        raise UserError(f"no voice named {options.name!r} is installed. 'zwergenstadt voice' lists them.")
    voices.choose_voice(voices.language_of(model), model)
    _announce(model)


def _announce(model: Path) -> None:
    language = voices.language_of(model)
    print(f"{_LANGUAGE_NAMES[language]} is now spoken by {model.stem}.")
    print(f"Try it: zwergenstadt voice say --language {language}")


def _espeak(options: argparse.Namespace) -> None:
    for language in [options.language] if options.language else LANGUAGES:
        voices.choose_voice(language, None)
        print(f"{_LANGUAGE_NAMES[language]} is now spoken by espeak.")


def _say(options: argparse.Namespace) -> None:
    if not 0 <= options.volume <= 1:
        raise UserError(f"a volume of {options.volume} is not possible. Choose one from 0 to 1.")
    with contextlib.closing(open_voice(options.language)) as voice:
        chosen = voice.name
        sound = voice.sentence(" ".join(options.text) or voices.TEST_SENTENCES[options.language])
        if voice.name != chosen:
            raise UserError(f"the voice {chosen} does not work, so games use espeak. Fetch or take it again.")
    sound = (sound * options.volume).astype(np.int16)
    if options.audio:
        write_atomically(options.audio, to_wav(sound))
        print(f"Wrote {options.audio}, spoken by {chosen}.")
    else:
        system_player(options.device).play(sound)
        print(f"That was {chosen}.")
