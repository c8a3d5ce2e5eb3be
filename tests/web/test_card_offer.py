"""The first start, with no phone: the voice offers to look at the cards."""

import numpy as np

from companion.camera.cameras import open_recording
from companion.lab.simulator.spread import random_deck, spread_out
from companion.lab.simulator.styles import deck_style
from companion.rules.houses import is_same_house
from companion.storage.boxfile import family_box
from companion.storage.demo import demo_video
from tests.web.serving import BareTable, eventually
from tests.web.test_first_start import heard


def aimed(serve):
    feed = BareTable()
    feed.picture = next(iter(open_recording(demo_video()).frames())).picture
    served = serve("pi", feed)
    heard(served, "schaue ich mir jetzt die Karten an")
    return served


def test_spread_out_cards_are_kept_and_the_game_begins_with_them(serve):
    deck = random_deck(2)
    spread = spread_out(deck, deck_style("ink"), "camera", 2).picture
    served = aimed(serve)
    table, served.feed.picture = served.feed.picture, spread
    heard(served, "Ich kenne jetzt")
    kept = family_box(None).cards
    assert len(kept) >= 8 and all(any(is_same_house(c.stones, own.stones) for own in deck) and c.photo for c in kept)
    served.feed.picture = np.copy(table)
    eventually(lambda: served.game.party.setup.box.cards == kept)
    assert served.game.state.setup.players == 2
