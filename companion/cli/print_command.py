"""`print`: writes the kit, with a deck for the family's own stones if they have no cards."""

import argparse
import itertools
from dataclasses import replace
from pathlib import Path

from companion.cli.console import Console, help_text
from companion.errors import UserError
from companion.rules.box import Box
from companion.setup.kit import write_kit
from companion.setup.kit.deck import make_deck
from companion.storage.boxfile import default_box, family_box, family_box_path, save_box
from companion.words import DEFAULT_LANGUAGE, LANGUAGES, Message


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="OUT.pdf", help=help_text("cli-print-out"))
    parser.add_argument("--box", type=Path, metavar="FILE", help=help_text("cli-box"))
    parser.add_argument("--language", choices=LANGUAGES, help=help_text("cli-print-language"))
    parser.add_argument("--own-deck", action="store_true", help=help_text("cli-print-own-deck"))


def run(options: argparse.Namespace) -> int:
    console = options.console
    if options.out.suffix.lower() != ".pdf":
        raise UserError(Message("cli-print-name", out=options.out))
    taught = box = family_box(options.box)
    if box.more_cards and not options.own_deck:  # the family has those cards already
        taught = box = replace(box, cards=default_box().cards, more_cards=False)
    if options.own_deck and not box.inventory:
        raise UserError(Message("cli-print-no-stones"))
    if options.own_deck or (box.inventory and not box.cards):
        box = replace(box, cards=make_deck(box.inventory), more_cards=False)
    # The PDF comes first: if it cannot be written, the box keeps the cards that the family has.
    write_kit(options.out, box, options.language or DEFAULT_LANGUAGE)
    if box != taught:
        _store_deck(console, taught, box, options.box or family_box_path())
    console.say(Message("cli-print-done", out=options.out))
    if not box.cards:
        console.say(Message("cli-print-no-deck"))
    elif box.cards == default_box().cards:
        console.say(Message("cli-print-default-deck"))
    return 0


def _store_deck(console: Console, before: Box, after: Box, path: Path) -> None:
    if before.cards:
        names = (path.with_name(f"{path.stem}.before-own-deck-{number}.json") for number in itertools.count(1))
        copy = next(name for name in names if not name.exists())
        save_box(before, copy)
        console.say(Message("cli-print-kept", count=len(before.cards), copy=copy))
    save_box(after, path)
    used = sum(len(card.stones) for card in after.cards)
    console.say(Message("cli-print-designed", count=len(after.cards), used=used, path=path))
