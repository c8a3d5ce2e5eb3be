"""Illustrated cards are read, and known again by their photos."""

from functools import cache

import cv2
import numpy as np
import pytest

from companion.geometry.rects import Picture
from companion.lab.simulator.illustration import fantasy_side, illustrated_card, with_photos
from companion.lab.simulator.styles import deck_style
from companion.perception.illustration import CardReader, PhotoMatcher
from companion.perception.illustration.quads import UNIT, flattened
from companion.rules.box import Card
from companion.storage.boxfile import default_box
from companion.storage.card_photo import picture_of

STYLE = deck_style("valley")
SKIN = (110, 140, 190)


@cache
def deck() -> tuple[Card, ...]:
    return with_photos(default_box(), STYLE).cards


def drawn(card: Card, side=illustrated_card) -> Picture:
    return cv2.cvtColor(side(card, STYLE), cv2.COLOR_RGBA2BGR)


def glimpsed(card: Card, side=illustrated_card) -> Picture:
    """Small, squashed, cut out a little crooked, and under a dim, warm lamp."""
    picture = drawn(card, side)
    corners = UNIT * picture.shape[1::-1] + [(4, -3), (2, 5), (-5, 2), (-3, -4)]
    return (flattened(picture, corners, (80, 56)) * (0.45, 0.6, 0.75)).astype(np.uint8)


def test_each_card_is_known_by_its_photo_any_way_up():
    matcher = PhotoMatcher(deck())
    found = [matcher.match(np.rot90(glimpsed(card), -at)) for at, card in enumerate(deck())]
    assert [(match.ids, match.turns) for match in found] == [((card.id,), at % 4) for at, card in enumerate(deck())]


@pytest.mark.parametrize("taught", [1, 11])
def test_what_was_not_taught_is_taken_for_no_card(taught):
    matcher = PhotoMatcher(deck()[:taught])
    others = glimpsed(deck()[11]), glimpsed(deck()[0], fantasy_side), np.full((56, 80, 3), 128, np.uint8)
    assert [matcher.match(picture).ids for picture in others] == [(), (), ()]


def test_a_card_is_known_under_a_hand():
    card, hand = glimpsed(deck()[3]), np.zeros((56, 80), np.uint8)
    cv2.ellipse(hand, (80, 12), (28, 14), 0, 0, 360, (1,), -1)
    card[hand > 0] = SKIN
    assert PhotoMatcher(deck()).match(card).ids == (deck()[3].id,)
    assert PhotoMatcher(deck()[2:4]).match(card, hand).ids == (deck()[3].id,)


def test_two_cards_alike_are_both_named_and_one_without_a_photo_never():
    first = deck()[0]
    cards = (first, Card("twin", first.stones, photo=first.photo), Card("bare", first.stones), deck()[1])
    assert set(PhotoMatcher(cards).match(glimpsed(first)).ids) == {first.id, "twin"}
    assert PhotoMatcher(cards[2:3]).match(glimpsed(first)).ids == ()


@pytest.mark.parametrize("turns", [0, 1])
def test_a_house_is_read_among_its_scenery(turns):
    card = deck()[4 + turns]
    proposal = CardReader().read(np.ascontiguousarray(np.rot90(drawn(card), -turns)))
    assert (set(proposal.stones), proposal.turns, proposal.certain) == (set(card.stones), turns, True)


def test_a_fantasy_side_is_never_certain():
    assert not CardReader().read(drawn(deck()[0], fantasy_side)).certain


def test_a_card_is_known_under_a_shadow_and_from_an_outline_that_is_off():
    cards = with_photos(default_box(), deck_style(0)).cards
    picture = cv2.resize(picture_of(cards[3].photo), (128, 128))
    light = 1 - 0.5 * cv2.GaussianBlur(np.triu(np.ones((128, 128), np.float32), 20), (0, 0), 4)
    shaded, shifted = (picture * light[..., None]).astype(np.uint8), np.roll(picture, 12, axis=1)
    assert [PhotoMatcher(cards).match(seen).ids for seen in (shaded, shifted)] == [(cards[3].id,)] * 2
