from dataclasses import replace

import pytest

from companion.perception.cards import identify
from companion.rules.box import Box, Card, Piece
from companion.setup.teaching import LessonError, forget_card, learn_card, learn_house, shown_cards
from companion.setup.teaching.house import snapped
from companion.setup.teaching.sketch import sketch
from companion.storage.boxfile import default_box
from tests.setup.teaching.tables import HOUSE, build, cards_photo, house_photo, lay_painting, networks, photo, table

FIRST, SECOND = default_box().cards[3], default_box().cards[10]


def test_shown_cards_replace_the_default_deck_and_are_not_added_twice() -> None:
    box = default_box()
    for shown in shown_cards(cards_photo(FIRST, SECOND)):
        box = learn_card(shown, box).box
    assert [set(card.stones) for card in box.cards] == [set(FIRST.stones), set(SECOND.stones)]
    again = learn_card(shown_cards(cards_photo(SECOND, seed=2))[0], box)
    assert (again.understood.status, again.understood.id, again.changes) == ("known", "card2", False)
    assert forget_card(box, "CARD1").box.cards == box.cards[1:]
    with pytest.raises(LessonError, match="The box has: card1, card2"):
        forget_card(box, "c1")


def test_an_unreadable_card_is_taught_by_its_house_and_known_from_another_angle_in_other_light() -> None:
    unread = learn_card(shown_cards(house_photo())[0], Box())
    assert unread.understood.status == "unreadable" and not unread.changes
    box = learn_house(networks(), [house_photo()], default_box()).box
    assert [card.stones for card in box.cards] == [HOUSE]
    evening = table(2, light="warm lamp")
    evening.viewpoint = replace(evening.viewpoint, elevation_deg=60, azimuth_deg=25)
    for painting, known in ((1, ("card1",)), (2, ())):
        (shown,) = shown_cards(photo(lay_painting(evening, painting, x=-25, degrees=160)))
        assert identify(shown.drawing, box.cards) == known


def test_building_the_house_again_corrects_the_card() -> None:
    card_alone = photo(lay_painting(table(), 1))
    mistaken = Box((Card("mine", HOUSE[:2], shown_cards(card_alone)[0].drawing.look),))
    proposal = learn_house(networks(), [card_alone, photo(build(table(plots=2)))], mistaken)
    assert proposal.understood.status == "corrected"
    assert [(card.id, card.stones) for card in proposal.box.cards] == [("mine", HOUSE)]


def test_the_house_lesson_needs_one_card_and_a_house() -> None:
    for picture, cause in ((cards_photo(FIRST, SECOND), "I see 2 cards"), (cards_photo(SECOND, seed=2), "no house")):
        with pytest.raises(LessonError, match=cause):
            learn_house(networks(), [picture], Box())


def test_a_crooked_house_is_snapped_to_half_cubes() -> None:
    built = [Piece("cube", -1.27, 0, 1, 1), Piece("cube", -0.2, 0, 1, 1), Piece("cube", -0.68, 1, 1, 1)]
    assert [(piece.x, piece.y) for piece in snapped(built)] == [(0, 0), (1, 0), (0.5, 1)]


def test_a_house_is_drawn_as_text() -> None:
    assert sketch(HOUSE).splitlines() == [
        "     /\\",
        "   /    \\",
        "/__________\\",
        "+----------++----+",
        "|          ||    |",
        "+----------++----+",
        "==================",
    ]
