"""The ways in which a story can explain a throw."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.referee.chances import chances
from companion.referee.clues import Throw
from companion.referee.looks import REACH_SPREAD_DEG, Fits, Look, weighed
from companion.referee.seats import seat_taken
from companion.referee.story import Child, Reading, Story, Turn
from companion.rules.state import FEWEST_PLAYERS
from companion.rules.turns import blue_in, is_kobold_roll

SKIPS_OF_A_PHANTOM = 2
"""A child who has built nothing, and misses so many turns running, was a stray card or a parent's arm."""


class _Turn(NamedTuple):
    """It comes to the child at index `seat` past those `skipped`, who were there with probability `passed`."""

    seat: int
    prior: float
    skipped: tuple[int, ...] = ()
    passed: float = 0.0


class Throws:
    """`key` is for a child whom this throw shows for the first time."""

    def __init__(self, throw: Throw, key: int) -> None:
        self._throw, self._key, self._kobolds = throw, key, is_kobold_roll(throw.dice)
        self._released, self._lifted = weighed(throw.released), weighed([throw.lifted], ranked=False)

    def readings(self, story: Story) -> Iterator[Reading]:
        if story.due is not None and (story.due == story.kobold) == self._kobolds:
            yield self._roll(story, _Turn(story.seat_of(story.due), 1), 1)
            return
        fits, hands = self._fits(story)
        yield from self._by_the_known(story, fits, hands)
        sought = story.may_find_kobold if self._kobolds else bool(self._released)
        cardless = chances.has_no_cards if story.plots and not self._kobolds else 1
        for joined, index, prior in story.with_newcomers(self._key, bool(story.turns)) if sought else ():
            for turn in self._turns(joined):
                if turn.seat == index:
                    fits, hands = self._fits(joined)
                    yield self._roll(joined, turn, prior * cardless * hands[index], fits)

    def _by_the_known(self, story: Story, fits: Fits, hands: list[float]) -> Iterator[Reading]:
        anybody = sum(hands) / len(hands)
        if self._kobolds:
            no_roll = chances.lone_white if self._throw.alone_by_chance else chances.die_tried_out
            yield Reading(anybody * no_roll, story._replace(roller=None, refused=()))
        turns = [turn for turn in self._turns(story) if self._may_throw(story, story.children[turn.seat])]
        for turn in turns:
            yield from self._by_own_hand(story, turn, hands[turn.seat] * self._as_kobold(story, turn.seat), fits)
        if turns and (not self._kobolds or story.kobold is not None):
            yield from self._for_another(story, max(turns, key=lambda turn: turn.prior), fits, hands)
        if story.turns and not story.lost_count and (story.turns[0].child == story.kobold) == self._kobolds:
            yield from self._again(story, hands)
        if story.kobold is not None and not self._kobolds:
            index = story.seat_of(story.kobold)
            refused = story._replace(roller=None, refused=self._throw.dice)
            prior = chances.wrong_dice_if_due if index == story.next_index else chances.wrong_dice
            yield Reading(prior * hands[index], refused, index + 1, {"dice": 1})

    def _by_own_hand(self, story: Story, turn: _Turn, weight: float, fits: Fits) -> Iterator[Reading]:
        """The first arm that is taken for a child's may be a neighbour's, whose seat it then shows."""
        arm = None if story.children[turn.seat].look else fits.arm_of(turn.seat)
        own = fits.arm_prob(turn.seat) if arm else 1
        yield self._roll(story, turn, weight * own, fits)
        for index, other in enumerate(story.children) if arm else ():
            if index != turn.seat and not other.look:
                share = (1 - own) / (len(story.children) - 1)
                yield self._roll(story.with_child(index, other.with_arm(arm)), turn, weight * share)

    def _fits(self, story: Story) -> tuple[Fits, list[float]]:
        """Who let the dice go, and with that, who had picked them up."""
        released = Fits(story.looks, self._released, chances.thrower_unseen)
        if not self._lifted:
            return released, released.children
        # A child who has not been seen fits any arm a little, but two sightings of one arm fit each other.
        looks = [
            (child if child.look else child.with_arm(released.arm_of(at))).look
            for at, child in enumerate(story.children)
        ]
        lifted = Fits(looks, self._lifted, chances.lifted_by_another, REACH_SPREAD_DEG)
        return released, [
            one * other / lifted.anybody for one, other in zip(released.children, lifted.children, strict=True)
        ]

    def _may_throw(self, story: Story, child: Child) -> bool:
        if self._kobolds and story.kobold is None:
            return story.may_find_kobold
        return (child.key == story.kobold) == self._kobolds

    def _as_kobold(self, story: Story, index: int) -> float:
        """A child who was counted before was counted as a dwarf."""
        if not self._kobolds or story.kobold is not None:
            return 1
        child = story.children[index]
        return (
            chances.kobold_has_cards ** (bool(child.throws) + bool(story.cards_of(child.key))) * chances.joins_early / 2
        )

    def _turns(self, story: Story) -> Iterator[_Turn]:
        """Clockwise from the last roller. It is that child's turn again if all others are away."""
        if not story.numbered:
            yield from (_Turn(index, 1 / len(story.children)) for index in range(len(story.children)))
            return
        reach, passed, gone, skipped = 1.0, 1.0, 1.0, tuple[int, ...]()
        for step in range(len(story.children)):
            index = (story.next_index + step) % len(story.children)
            skip, at_table = self._skip(story, story.children[index])
            again = bool(story.turns) and not story.lost_count and step == len(story.children) - 1
            yield _Turn(index, reach * (1 - skip) * (gone if again else 1), skipped, passed * bool(skipped))
            reach, skipped = reach * skip, (*skipped, index)
            passed, gone = passed * at_table, gone * (1 - at_table)

    def _skip(self, story: Story, child: Child) -> tuple[float, float]:
        """That the turn goes past this child, and that the child is then passed over."""
        taken = seat_taken(self._throw.taken, child.look.bearing) if child.look else None
        if child.absent or taken is False:
            return chances.seat_empty, 0
        if story.lost_count:
            return chances.lost_count, 0
        if _is_unseen(story, child):
            return chances.never_there, 0
        away = (
            chances.away_again if child.skips and not (taken and child.throws) else 0 if taken else chances.away_unseen
        )
        skip = chances.passed_over + chances.roll_unseen * chances.leaves_no_stone + away
        return skip, chances.passed_over / skip * bool(child.throws or child.proven)

    def _roll(self, story: Story, turn: _Turn, weight: float, fits: Fits | None = None) -> Reading:
        """With `fits`, the child has thrown with their own hand."""
        child = story.children[turn.seat].with_arm(fits.arm_of(turn.seat) if fits else None)
        children = [
            old._replace(skips=old.skips + 1) if at in turn.skipped else old for at, old in enumerate(story.children)
        ]
        children[turn.seat] = child._replace(throws=child.throws + 1, skips=0, absent=False)
        first = 0 if story.numbered else turn.seat
        story = story._replace(children=(*children[first:], *children[:first]), roller=child.key, numbered=True)
        if fits and child.key != story.throws_for_all:
            story = story._replace(throws_for_all=None)
        if self._kobolds and story.kobold is None:
            story = _with_kobold(story, child.key, self._key)
        story = story.with_turn(child.key, self._gives(story))
        for gone in (children[at] for at in turn.skipped):
            if _never_was(story, gone):
                story = story.without(gone.key)
        return Reading(weight * turn.prior, story, story.number(child.key), {"order": turn.passed})

    def _gives(self, story: Story) -> tuple[str, ...]:
        colours = () if self._kobolds else tuple(sorted(top for top in self._throw.dice if top != "blue"))
        return colours + ("blue",) * blue_in(self._throw.dice, story.kobold is not None)

    def _for_another(self, story: Story, turn: _Turn, fits: Fits, hands: list[float]) -> Iterator[Reading]:
        """Ruling 11: a stranger throws for the child who is due. So does a child who throws a third time running."""
        fit, arm = fits.stranger(story.helper, story.looks)
        if fit and arm:
            prior = chances.helped_again if story.helper else chances.helped
            yield self._roll(story._replace(helper=Look.of(arm)), turn, prior * fit)
        hand = story.turns[0].child if story.refused and story.turns else story.throws_for_all
        if hand is not None and not self._throw.amends and hand in (child.key for child in story.children):
            yield self._roll(story._replace(throws_for_all=hand), turn, hands[story.seat_of(hand)] / 2)

    def _again(self, story: Story, hands: list[float]) -> Iterator[Reading]:
        last, index = story.turns[0], story.seat_of(story.turns[0].child)
        if self._throw.amends and not story.refused:
            turns = (Turn(last.child, self._gives(story)), *story.turns[1:])
            yield Reading(
                chances.throws_again * hands[index], story._replace(turns=turns, roller=last.child), index + 1
            )
        elif self._throw.amends or not (story.refused or story.throws_for_all):
            refused = story._replace(roller=None, refused=self._gives(story))
            prior = chances.throws_again if self._throw.amends else chances.throws_twice
            yield Reading(prior * hands[index], refused, index + 1, {"twice": 1})


def _is_unseen(story: Story, child: Child) -> bool:
    return story.may_grow and not (child.look or child.throws or child.proven)


def _never_was(story: Story, child: Child) -> bool:
    idle = child.skips >= SKIPS_OF_A_PHANTOM and child.throws < 2 and not child.proven and story.may_grow
    enough = len(story.children) > FEWEST_PLAYERS + (story.kobold is not None)
    return (idle or _is_unseen(story, child)) and enough and child.key != story.kobold


def _with_kobold(story: Story, kobold: int, key: int) -> Story:
    """Blue has owed nothing."""
    return story._replace(
        kobold=kobold,
        may_find_kobold=False,
        plots=tuple(plot for plot in story.plots if plot.owner != kobold),
        turns=tuple(turn._replace(unused=tuple(top for top in turn.unused if top != "blue")) for turn in story.turns),
    ).with_enough_children(key - 1)
