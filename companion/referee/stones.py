"""The ways in which a story can explain a stone that has come to a building, or has left it."""

from collections.abc import Iterator
from typing import TypeVar

from companion.referee.chances import chances
from companion.referee.clues import Dice, StoneCame, StoneWent
from companion.referee.looks import Fits, weighed
from companion.referee.story import Reading, Story, Turn
from companion.rules.turns import ANY_COLOUR

UNKNOWN_ROLL = ("blue", "blue", "unsure", "unsure", "unsure")
"""All that a roll may give which nobody saw."""
_Item = TypeVar("_Item")


class Stones:
    def __init__(self, stone: StoneCame) -> None:
        self._stone, self._arms = stone, weighed([stone.arms])

    def readings(self, story: Story) -> Iterator[Reading]:
        fits = Fits(story.looks, self._arms, chances.builder_unseen)
        yield Reading(
            fits.anybody * (chances.unexplained if self._stone.certain else chances.unexplained_if_unsure), story
        )
        for age, prior in enumerate(chances.by_turns_ago[: len(story.turns)]):
            yield from self._of_turn(story, age, prior, fits, may_slip=True)
        due = story.next_dwarf.key
        if story.refused:
            played = story.with_turn(due, story.refused)._replace(roller=due)
            yield from self._of_turn(played, 0, chances.played_anyway, fits)
        unseen = chances.lost_count if story.lost_count else chances.roll_unseen
        blue = self._stone.colour == "blue"
        due = story.children[story.next_index].key if blue and story.kobold else due
        if not blue or (not story.lost_count and story.kobold in (None, due)):
            missed = story.with_turn(due, UNKNOWN_ROLL)._replace(lost_count=story.lost_count)
            yield from self._of_turn(missed, 0, unseen, fits)

    def _of_turn(self, story: Story, age: int, prior: float, fits: Fits, may_slip: bool = False) -> Iterator[Reading]:
        stone, turn = self._stone, story.turns[age]
        if turn.child == story.kobold and stone.colour != "blue":
            return
        index, (die, lawful) = story.seat_of(turn.child), self._paying(turn.unused)
        child = story.children[index]
        for place, told, early_gift in self._places(story, index):
            weight = prior * fits.children[index] * place
            if lawful:
                spent = Turn(turn.child, _without(turn.unused, die), (*turn.spent, (stone.colour, die)))
                paid = told._replace(turns=(*told.turns[:age], spent, *told.turns[age + 1 :]))
                if place == 1 and stone.plot:
                    paid = paid.with_child(index, child.with_arm(fits.arm_of(index))._replace(proven=True))
                yield Reading(weight * lawful, paid, index + 1, {"gift": early_gift})
            if may_slip and lawful < 1 and stone.colour != "blue":
                yield Reading(weight * chances.slips, told, index + 1, {"slip": not stone.lying, "gift": early_gift})

    def _paying(self, dice: Dice) -> tuple[str, float]:
        """The die that would give the stone, and the chance that it has."""
        stone, shape = self._stone, chances.other_shape if self._stone.unwanted else 1
        if die := next((top for top in (stone.colour, *ANY_COLOUR * (stone.colour != "blue")) if top in dice), ""):
            return die, shape
        other = next((top for top in dice if top != "blue"), "")
        return other, chances.other_colour * shape if other and not stone.colour_clear else 0

    def _places(self, story: Story, index: int) -> Iterator[tuple[float, Story, bool]]:
        """The chance of this child's building there, the story with that owner, and whether it is a gift too early."""
        stone, key = self._stone, story.children[index].key
        told = stone.owner is not None and stone.owner <= len(story.children)
        owner = story.children[stone.owner - 1].key if stone.owner and told else story.owner(stone.plot)
        if stone.plot is None or owner == key:
            yield 1, story, False
        elif owner is None:
            yield 1, story.with_owner(stone.plot, key), False
        elif index + 1 in stone.helpers:
            yield chances.gift, story, False
        elif stone.lying:
            yield chances.laid_by_anothers, story, False
        else:
            child = story.children[index]
            gift = chances.early_gift_again if child.generous else chances.early_gift
            yield gift, story.with_child(index, child._replace(generous=True)), True
            if not told:
                has_card = any(plot.number == stone.plot and plot.has_card for plot in story.plots)
                mistaken = chances.other_owner if has_card else chances.other_owner_if_cardless
                yield mistaken, story.with_owner(stone.plot, key), False


def after_stone_went(story: Story, stone: StoneWent) -> Story:
    """A child who puts a stone back may take another for its die."""
    for turn in story.turns[:1]:
        for pair in (pair for pair in reversed(turn.spent) if pair[0] == stone.colour):
            restored = Turn(turn.child, (pair[1], *turn.unused), _without(turn.spent, pair))
            return story._replace(turns=(restored, *story.turns[1:]))
    return story


def _without(items: tuple[_Item, ...], item: _Item) -> tuple[_Item, ...]:
    return items[: items.index(item)] + items[items.index(item) + 1 :]
