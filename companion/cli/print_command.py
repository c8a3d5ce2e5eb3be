"""`print`: writes the kit, with a deck for the family's own stones if they have no cards."""

import argparse
import itertools
from dataclasses import replace
from pathlib import Path

from companion.errors import UserError
from companion.rules.box import Box
from companion.setup.kit import write_kit
from companion.setup.kit.deck import make_deck
from companion.storage.boxfile import default_box, family_box, family_box_path, save_box


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="OUT.pdf", help="the file to write")
    parser.add_argument("--box", type=Path, metavar="FILE", help="the box file (default: the taught box, else ours)")
    parser.add_argument("--language", choices=("de", "en"), default="de", help="of the printed words (default: de)")
    parser.add_argument("--own-deck", action="store_true", help="design new cards for the stones of the box")


def run(options: argparse.Namespace) -> int:
    if options.out.suffix.lower() != ".pdf":
        raise UserError(f"{options.out} is no name for a PDF. Give one that ends in .pdf, such as kit.pdf.")
    taught = box = family_box(options.box)
    if options.own_deck and not box.inventory:
        raise UserError("--own-deck needs to know your stones, and the box lists none. Run 'zwergenstadt teach' first.")
    if options.own_deck or (box.inventory and not box.cards):
        box = replace(box, cards=make_deck(box.inventory))
    # The PDF comes first: if it cannot be written, the box keeps the cards that the family has.
    write_kit(options.out, box, options.language)
    if box != taught:
        _store_deck(taught, box, options.box or family_box_path())
    print(f"Wrote {options.out}. A game needs none of it; the first page says which pages help with what.")
    if not box.cards:
        print("The box has no cards and lists no stones, so the kit has no deck. The free side needs none.")
    elif box.cards == default_box().cards:
        print("The deck is our own design, and may not fit the stones of a real box.")
    return 0


def _store_deck(before: Box, after: Box, path: Path) -> None:
    if before.cards:
        names = (path.with_name(f"{path.stem}.before-own-deck-{number}.json") for number in itertools.count(1))
        copy = next(name for name in names if not name.exists())
        save_box(before, copy)
        print(f"The box with its {len(before.cards)} earlier cards is kept as {copy}.")
    save_box(after, path)
    used = sum(len(card.stones) for card in after.cards)
    print(f"Designed {len(after.cards)} cards that use {used} of your stones, and stored them in {path}.")
