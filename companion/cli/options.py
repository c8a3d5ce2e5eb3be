"""Flags and output that several commands share."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from companion.app.lines import Line
from companion.audio.player import usb_output
from companion.audio.speakers import LiveSpeaker, open_voice
from companion.cli.main import complain
from companion.errors import UserError
from companion.guidance import AMOUNTS, LESSON
from companion.rules.state import FEWEST_PLAYERS, MOST_PLAYERS, Setup
from companion.storage.boxfile import family_box
from companion.storage.party import Party
from companion.words import LANGUAGES


def add_output_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--language", choices=LANGUAGES, type=str.lower, help="of the voice; German unless set")
    parser.add_argument(
        "--guidance", choices=AMOUNTS, type=str.lower, default=LESSON, help="how much the voice says (default: lesson)"
    )
    parser.add_argument("--json", action="store_true", help="one JSON object an event")
    parser.add_argument("--sound-device", metavar="NAME", help="an ALSA device, as 'aplay -L' lists them")


def add_game_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--auto", action="store_true", help="work out the children, the game and the side from the table"
    )
    parser.add_argument("--players", type=int, metavar="N", help="2 to 6 children; 3 to 6 in game 2")
    parser.add_argument("--names", metavar="Mia,Ben", help="clockwise, the youngest first")
    parser.add_argument("--game", type=int, choices=(1, 2), help="1: all together (default); 2: one is the Kobold")
    parser.add_argument("--side", choices=("exact", "free"), type=str.lower, help="the cards' side (default: exact)")
    parser.add_argument(
        "--kobold", type=int, metavar="N", help="game 2: which player is the Kobold (default: the last)"
    )
    parser.add_argument("--box", type=Path, help="a box file; otherwise the taught box, or the default one")
    parser.add_argument("--no-house-rules", action="store_true", help="the dwarves win only when all stones are built")
    add_output_arguments(parser)


def names_a_game(options: Namespace) -> bool:
    chosen = options.players, options.names, options.game, options.side, options.kobold, options.box
    return options.auto or options.no_house_rules or any(choice is not None for choice in chosen)


def party_from(options: Namespace) -> Party:
    names = tuple(name.strip() for name in options.names.split(",")) if options.names else ()
    if options.auto:
        return Party(_automatic(options, names), names, options.language or "de")
    game = options.game or 1
    players = options.players if options.players is not None else len(names) or game + 1
    setup = Setup(
        players, game, options.side or "exact", family_box(options.box), options.kobold, not options.no_house_rules
    )
    if len(names) > players:
        raise UserError(f"there are {len(names)} names for {players} players. Leave out --players, or a name.")
    return Party(setup, names, options.language or "de")


def _automatic(options: Namespace, names: tuple[str, ...]) -> Setup:
    for flag in ("players", "game", "side", "kobold"):
        if getattr(options, flag) is not None:
            raise UserError(f"--auto works out what --{flag} sets. Leave out one of the two.")
    if names and not FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS:
        raise UserError(f"{FEWEST_PLAYERS} to {MOST_PLAYERS} children play, not {len(names)}. Name them all, or none.")
    return Setup.automatic(family_box(options.box), not options.no_house_rules)


def live_speaker(language: str, options: Namespace) -> LiveSpeaker:
    return LiveSpeaker(open_voice(language), options.sound_device or usb_output(), 1.0, complain)


def printer(options: Namespace) -> Callable[[Line], None]:
    def show(line: Line) -> None:
        text = json.dumps(line) if options.json else _for_people(line)
        print(text.encode(sys.stdout.encoding or "utf-8", "replace").decode(sys.stdout.encoding or "utf-8"), flush=True)

    return show


def _for_people(line: Line) -> str:
    minutes, seconds = divmod(line["t"], 60)
    details = [
        key if value is True else f"{key} {' '.join(map(str, value)) if isinstance(value, list) else value}"
        for key, value in line.items()
        if key not in ("t", "event", "text") and value is not False and value is not None
    ]
    what = line["event"].replace("_", " ") + (": " if details else "") + ", ".join(details)
    return f"{minutes:2.0f}:{seconds:04.1f}  " + (line.get("text") or f"    [{what}]")
