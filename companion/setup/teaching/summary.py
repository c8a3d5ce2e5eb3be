"""Says what a box has been taught."""

from dataclasses import dataclass

from companion.perception.looks import looks_are_stale, taught_looks
from companion.perception.networks import Networks
from companion.rules.box import Box
from companion.setup.teaching.faces import STALE
from companion.setup.teaching.pictures import card_sheet, inventory_chart, stacked
from companion.setup.teaching.proposal import Proposal
from companion.setup.teaching.stones import inventory_text
from companion.setup.teaching.words import NONE, counted, labelled, top_text
from companion.storage.boxfile import has_default_deck
from companion.words import Joined, Message


@dataclass(frozen=True)
class BoxFinding:
    stones_taught: bool
    faces: tuple[str, ...]
    faces_stale: bool
    cards: tuple[str, ...]
    default_deck: bool


def describe(networks: Networks, box: Box) -> Proposal[BoxFinding]:
    """A proposal that changes nothing."""
    faces = tuple(dict.fromkeys(look.top for look in taught_looks(box)))
    ids = tuple(card.id for card in box.cards)
    found = BoxFinding(bool(box.inventory), faces, looks_are_stale(networks, box), ids, has_default_deck(box))
    counts = (box.stones, "building stone"), (box.blue_stones, "blue stone"), (box.colour_dice, "colour die")
    deck = Message("teaching-default-cards") if found.default_deck else Message("teaching-cards")
    lines = [
        labelled(Message("teaching-in-the-box"), Joined((counted(*count) for count in counts), ", ")),
        inventory_text(box.inventory) if box.inventory else Message("teaching-stones-not-shown"),
        labelled(Message("teaching-faces-shown"), Joined(map(top_text, faces), ", ") if faces else NONE),
        labelled(deck, ", ".join(ids) or NONE),
    ]
    if houseless := ", ".join(card.id for card in box.cards if not card.stones):
        lines.append(labelled(Message("teaching-houseless"), houseless))
    picture = stacked([inventory_chart(box, {}), card_sheet(box.cards)])
    return Proposal(box, box, found, Joined(lines, "\n"), picture, (STALE,) if found.faces_stale else ())
