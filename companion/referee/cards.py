"""The ways in which a story can explain a card on a bare table."""

from collections.abc import Iterator

from companion.referee.chances import chances
from companion.referee.clues import CardLaid
from companion.referee.looks import (
    CARD_SPREAD_DEG,
    LATER_CARD_SPREAD_DEG,
    Fits,
    Look,
    free_seat_probs,
    probs_in_order,
    weighed,
)
from companion.referee.story import Reading, Story
from companion.rules.state import FIRST_CARDS


class Cards:
    """`key` is for a child whom this card shows for the first time."""

    def __init__(self, card: CardLaid, key: int) -> None:
        self._card, self._key, self._arms = card, key, weighed([card.arms])

    def readings(self, story: Story) -> Iterator[Reading]:
        card, fits = self._card, Fits(story.looks, self._arms, chances.builder_unseen)
        yield Reading(card.stray * fits.anybody, story)
        for index, child in enumerate(story.children):
            if child.key == story.kobold or (index and not story.numbered and not story.plots):
                continue
            if story.cards_of(child.key) < FIRST_CARDS or story.round <= 1:
                yield self._first(story, index, 1)
            if story.round > 1:
                place = child.look.probs_at(card.bearing, LATER_CARD_SPREAD_DEG) if child.look else 1
                weight = self._claim(story, index) * place * fits.children[index]
                yield Reading(weight, story.with_owner(card.plot, child.key, True), index + 1)
        for joined, index, prior in story.with_newcomers(self._key):
            if card.may_be_sleeve:  # one sleeve makes many such, which must not add up to a child
                prior = chances.joins_late
            elif not any(child.throws for child in story.children[1:]):
                prior = 1
            if probs_in_order(joined.looks, index, card.bearing):
                yield self._first(joined, index, prior)

    def _first(self, story: Story, index: int, prior: float) -> Reading:
        """One of the two that a child begins with. They lie before the child."""
        card, child = self._card, story.children[index]
        if child.look:
            place = child.look.probs_at(card.bearing, CARD_SPREAD_DEG)
            child = child._replace(look=child.look.seen_at(card.bearing, CARD_SPREAD_DEG))
        else:
            place = free_seat_probs(story.looks, index, card.bearing)
            child = child._replace(look=Look(card.bearing, CARD_SPREAD_DEG**2))
        cards, story = story.cards_of(child.key), story.with_child(index, child)
        fits = Fits(story.looks, self._arms, chances.builder_unseen)
        story = story.with_child(index, child.with_arm(fits.arm_of(index))).with_owner(card.plot, child.key, True)
        # The first of a pair pays for being alone, and the second pays that back.
        count = (chances.one_card_only, 1 / chances.one_card_only, chances.third_card)[min(cards, FIRST_CARDS)]
        return Reading(prior * place * count * fits.children[index], story, index + 1)

    def _claim(self, story: Story, index: int) -> float:
        latest = [turn.child for turn in story.turns[:2]]
        key, by_turn = story.children[index].key, (chances.card_in_own_turn, chances.card_after_turn)
        prior = by_turn[latest.index(key)] if key in latest else chances.card_out_of_turn
        return prior * (1 if index + 1 in self._card.due else chances.card_not_due)
