"""Says what a box has been taught."""

from dataclasses import dataclass

from companion.perception.looks import looks_are_stale, taught_looks
from companion.perception.networks import Networks
from companion.rules.box import Box
from companion.setup.teaching.cards import has_default_deck
from companion.setup.teaching.faces import STALE
from companion.setup.teaching.pictures import card_sheet, inventory_chart, stacked
from companion.setup.teaching.proposal import Proposal, Text, joined
from companion.setup.teaching.stones import inventory_text
from companion.setup.teaching.words import counted, labelled, top_text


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
    none, names = Text("keine", "none"), ", ".join(ids)
    deck = Text("Mitgelieferte Karten", "Default cards") if found.default_deck else Text("Karten", "Cards")
    lines = [
        labelled(Text("In der Schachtel", "In the box"), joined((counted(*count) for count in counts), ", ")),
        inventory_text(box.inventory)
        if box.inventory
        else Text("Die Steine wurden noch nicht gezeigt.", "The stones have not been shown yet."),
        labelled(Text("Gezeigte Seiten", "Faces shown"), joined(map(top_text, faces), ", ") if faces else none),
        labelled(deck, Text(names, names) if ids else none),
    ]
    if houseless := ", ".join(card.id for card in box.cards if not card.stones):
        lines.append(labelled(Text("Noch ohne Haus", "Still without a house"), Text(houseless, houseless)))
    picture = stacked([inventory_chart(box, {}), card_sheet(box.cards)])
    return Proposal(box, box, found, joined(lines, "\n"), picture, (STALE,) if found.faces_stale else ())
