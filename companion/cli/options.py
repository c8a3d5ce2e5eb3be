"""Flags and output that several commands share."""

import json
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from companion.app.lines import Line
from companion.app.trace import trace_line
from companion.audio.live_speaker import LiveSpeaker
from companion.audio.speech import open_voice
from companion.cli.console import help_text
from companion.errors import UserError
from companion.guidance import AMOUNTS, LESSON
from companion.paths import shipped
from companion.perception.networks import Networks
from companion.rules.box import Box
from companion.rules.state import FEWEST_PLAYERS, MOST_PLAYERS, Setup
from companion.storage.boxfile import family_box
from companion.storage.party import Party
from companion.words import DEFAULT_LANGUAGE, LANGUAGES, Language, Message


def add_output_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--language", choices=LANGUAGES, type=str.lower, help=help_text("cli-language"))
    parser.add_argument("--guidance", choices=AMOUNTS, type=str.lower, default=LESSON, help=help_text("cli-guidance"))
    parser.add_argument("--json", action="store_true", help=help_text("cli-json-events"))
    parser.add_argument("--sound-device", metavar="NAME", help=help_text("cli-sound-device"))


def add_game_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--auto", action="store_true", help=help_text("cli-auto"))
    parser.add_argument("--players", type=int, metavar="N", help=help_text("cli-players"))
    parser.add_argument("--names", metavar="Mia,Ben", help=help_text("cli-names"))
    parser.add_argument("--game", type=int, choices=(1, 2), help=help_text("cli-game"))
    parser.add_argument("--side", choices=("exact", "free"), type=str.lower, help=help_text("cli-side"))
    parser.add_argument("--kobold", type=int, metavar="N", help=help_text("cli-kobold"))
    parser.add_argument("--box", type=Path, help=help_text("cli-box"))
    parser.add_argument("--no-house-rules", action="store_true", help=help_text("cli-no-house-rules"))
    add_output_arguments(parser)


def add_models_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--models", type=Path, metavar="DIR", help=help_text("cli-models"))


def networks_from(options: Namespace) -> Networks:
    """Networks takes the shipped one for each that the folder lacks, which would hide a mistyped folder."""
    if folder := options.models:
        names = sorted(path.name for path in shipped("models").glob("*.onnx"))
        if not any(os.access(folder / name, os.F_OK) for name in names):
            raise UserError(Message("cli-models-none", folder=folder, names=", ".join(names)))
    return Networks(folder)


def names_a_game(options: Namespace) -> bool:
    chosen = options.players, options.names, options.game, options.side, options.kobold, options.box
    return options.auto or options.no_house_rules or any(choice is not None for choice in chosen)


def party_from(options: Namespace, box: Box | None = None) -> Party:
    """`box` stands in for the one that --box or the family's folder would give."""
    names = tuple(name.strip() for name in options.names.split(",")) if options.names else ()
    if options.auto:
        return Party(_automatic(options, names, box), names, options.language or DEFAULT_LANGUAGE)
    game = options.game or 1
    players = options.players if options.players is not None else len(names) or game + 1
    setup = Setup(
        players,
        game,
        options.side or "exact",
        box or family_box(options.box),
        options.kobold,
        not options.no_house_rules,
    )
    if len(names) > players:
        raise UserError(Message("cli-too-many-names", names=len(names), players=players))
    return Party(setup, names, options.language or DEFAULT_LANGUAGE)


def _automatic(options: Namespace, names: tuple[str, ...], box: Box | None) -> Setup:
    for flag in ("players", "game", "side", "kobold"):
        if getattr(options, flag) is not None:
            raise UserError(Message("cli-auto-conflict", flag=flag))
    if names and not FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS:
        raise UserError(
            Message("cli-auto-names", fewest_players=FEWEST_PLAYERS, most_players=MOST_PLAYERS, names=len(names))
        )
    return Setup.automatic(box or family_box(options.box), not options.no_house_rules)


def live_speaker(language: Language, options: Namespace) -> LiveSpeaker:
    return LiveSpeaker(open_voice(language), options.sound_device, 1.0, options.console.complain)


def printer(options: Namespace) -> Callable[[Line], None]:
    def show(line: Line) -> None:
        options.console.say(json.dumps(line) if options.json else trace_line(line))

    return show
