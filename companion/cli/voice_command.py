"""`zwergenstadt voice`: choose the voice, and try it."""

import argparse
import contextlib
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from babel import Locale

from companion.app.speech_stock import SpeechStock
from companion.audio import voices
from companion.audio.best_voice import fetch_best_voice
from companion.audio.engines import PICO, pico_engine, require_piper
from companion.audio.player import sound_outputs, system_player
from companion.audio.sound import to_wav
from companion.audio.speech import engines_for, open_voice
from companion.audio.speech_settings import speech_settings
from companion.cli.console import Console, help_text
from companion.errors import UserError
from companion.paths import home
from companion.storage.atomic import write_atomically
from companion.words import DEFAULT_LANGUAGE, LANGUAGES, Joined, Language, Message, Words


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(action=_list)
    actions = parser.add_subparsers(metavar="ACTION")
    actions.add_parser("list", help=help_text("cli-voice-list"))

    actions.add_parser("setup", help=help_text("cli-voice-setup")).set_defaults(action=_setup)

    prepare = actions.add_parser("prepare", help=help_text("cli-voice-prepare"))
    prepare.add_argument("--language", choices=LANGUAGES, help=help_text("cli-voice-languages"))
    prepare.set_defaults(action=_prepare)

    fetch = actions.add_parser("fetch", help=help_text("cli-voice-fetch"))
    fetch.add_argument("name", help=help_text("cli-voice-name"))
    fetch.add_argument("--yes", action="store_true", help=help_text("cli-voice-yes"))
    fetch.set_defaults(action=_fetch)

    take = actions.add_parser("take", help=help_text("cli-voice-take"))
    take.add_argument("path", type=Path, help=help_text("cli-voice-path"))
    take.set_defaults(action=_take)

    use = actions.add_parser("use", help=help_text("cli-voice-use"))
    use.add_argument("name")
    use.set_defaults(action=_use)

    espeak = actions.add_parser("espeak", help=help_text("cli-voice-espeak"))
    espeak.add_argument("--language", choices=LANGUAGES, help=help_text("cli-voice-languages"))
    espeak.set_defaults(action=_espeak)

    say = actions.add_parser("say", help=help_text("cli-voice-say"))
    say.add_argument("text", nargs="*", help=help_text("cli-voice-text"))
    say.add_argument("--language", choices=LANGUAGES)
    say.add_argument("--device", help=help_text("cli-voice-device"))
    say.add_argument("--volume", type=float, default=1.0, help=help_text("cli-voice-volume"))
    say.add_argument("--audio", type=Path, metavar="OUT.wav", help=help_text("cli-voice-audio"))
    say.set_defaults(action=_say)


def run(options: argparse.Namespace) -> int:
    options.action(options)
    return 0


def _list(options: argparse.Namespace) -> None:
    console = options.console
    for language in LANGUAGES:
        _say_who_speaks(console, language)
    installed = [model.stem for model in voices.installed_voices()]
    offers = [
        Message("cli-voice-offer", voice=one.voice, megabytes=one.megabytes, licence=voices.licence_note(one.voice))
        for language in LANGUAGES
        if (one := speech_settings(language).piper) and one.voice not in installed
    ]
    outputs: list[Words | str] = [f"{name}  ({description})" for name, description in sound_outputs()]
    _section(console, Message("cli-voice-installed"), installed + [PICO] * any(map(pico_engine, LANGUAGES)))
    _section(console, Message("cli-voice-suggested"), offers)
    _section(console, Message("cli-voice-outputs"), outputs or [Message("cli-voice-no-outputs")])


def _section(console: Console, title: Words, lines: Sequence[Words | str]) -> None:
    if lines:
        console.say(Joined([f"\n{console.text(title)}:", *lines], "\n  "))


def _say_who_speaks(console: Console, language: Language) -> None:
    name = Locale.parse(language).get_language_name(console.language)
    console.say(Message("cli-voice-speaks", language=name, voice=engines_for(language)[0].name))


def _setup(options: argparse.Namespace) -> None:
    for language in LANGUAGES:
        fetch_best_voice(language, options.console.say)
        _say_who_speaks(options.console, language)


def _prepare(options: argparse.Namespace) -> None:
    for language in [options.language] if options.language else LANGUAGES:
        sentences = set(stock := SpeechStock(language))
        with contextlib.closing(open_voice(language)) as voice:
            chosen = voice.name
            options.console.say(Message("cli-voice-preparing", count=len(sentences), voice=chosen))
            voice.prepare(stock)
            voice.wait_until_prepared()
            missing = sum(voice.cached(sentence) is None for sentence in sentences)
            if voice.name != chosen:
                raise UserError(Message("cli-voice-broken", chosen=chosen, other=voice.name))
        if missing:
            raise UserError(Message("cli-voice-unprepared", count=missing, folder=home()))


def _fetch(options: argparse.Namespace) -> None:
    console = options.console
    require_piper()
    console.say(voices.licence_of(options.name, language=console.language), end="\n\n")
    if not options.yes:
        console.say(Message("cli-voice-agree"), end=" ")
        answer = sys.stdin.readline()
        if not answer.endswith("\n"):
            console.say()
        if answer.strip().lower() not in console.text(Message("terms-typed-yes")).split():
            raise UserError(Message("cli-voice-declined"))
    console.say(Message("cli-voice-downloading", name=options.name))
    _announce(options.console, voices.fetch_voice(options.name))


def _take(options: argparse.Namespace) -> None:
    _announce(options.console, voices.adopt_voice(options.path))


def _use(options: argparse.Namespace) -> None:
    if options.name == PICO and (languages := list(filter(pico_engine, LANGUAGES))):
        for language in languages:
            voices.choose_voice(language, None)
            _say_who_speaks(options.console, language)
        return
    require_piper()
    model = next((model for model in voices.installed_voices() if model.stem == options.name), None)
    if model is None:
        raise UserError(Message("cli-voice-unknown", name=repr(options.name)))
    voices.choose_voice(voices.language_of(model), model)
    _announce(options.console, model)


def _announce(console: Console, model: Path) -> None:
    language = voices.language_of(model)
    _say_who_speaks(console, language)
    console.say(Message("cli-voice-try", language=language))


def _espeak(options: argparse.Namespace) -> None:
    for language in [options.language] if options.language else LANGUAGES:
        voices.choose_espeak(language)
        _say_who_speaks(options.console, language)


def _say(options: argparse.Namespace) -> None:
    if not 0 <= options.volume <= 1:
        raise UserError(Message("error-volume", volume=options.volume))
    language = options.language or DEFAULT_LANGUAGE
    with contextlib.closing(open_voice(language)) as voice:
        chosen = voice.name
        sound = voice.sentence(" ".join(options.text) or voices.greeting(language))
        if voice.name != chosen:
            raise UserError(Message("cli-voice-broken", chosen=chosen, other=voice.name))
    sound = (sound * options.volume).astype(np.int16)
    if options.audio:
        write_atomically(options.audio, to_wav(sound))
        options.console.say(Message("cli-voice-wrote", audio=options.audio, chosen=chosen))
    else:
        system_player(options.device).play(sound)
        options.console.say(Message("cli-voice-said", chosen=chosen))
