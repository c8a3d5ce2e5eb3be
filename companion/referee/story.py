"""One way in which the game may have gone: who plays, whose turn it is, which dice are spent, and who owns what."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from companion.referee.chances import chances
from companion.referee.clues import Dice
from companion.referee.looks import ARM_SPREAD_DEG, Look
from companion.rules.state import FEWEST_PLAYERS, MOST_PLAYERS
from companion.world.observation import Arm

OPEN_ROUNDS = 2
"""A stranger who throws later than this is mostly a parent."""


class Child(NamedTuple):
    """Its `key` stays when the numbers change. `skips` are the turns that it has missed running."""

    key: int
    look: Look | None = None
    throws: int = 0
    skips: int = 0
    proven: bool = False
    """It has built a house, or a parent has spoken for it."""
    generous: bool = False
    """It has given a stone away before it was done."""
    guest: bool = False
    absent: bool = False

    def with_arm(self, arm: Arm | None) -> "Child":
        if arm is None:
            return self
        return self._replace(
            look=self.look.seen_at(arm.bearing, ARM_SPREAD_DEG, arm.sleeve) if self.look else Look.of(arm)
        )


class Turn(NamedTuple):
    child: int
    unused: Dice
    spent: tuple[tuple[str, str], ...] = ()
    """Each stone's colour, with the die that gave it."""


class Plot(NamedTuple):
    number: int
    owner: int
    has_card: bool


class Story(NamedTuple):
    """`children` are in order of play, and all else names them by their keys. The latest of the `turns` comes first."""

    children: tuple[Child, ...]
    kobold: int | None = None
    turns: tuple[Turn, ...] = ()
    plots: tuple[Plot, ...] = ()
    roller: int | None = None
    """Whose the last throw is. None if it did not count."""
    refused: Dice = ()
    """The dice of a throw that did not count."""
    throws_for_all: int | None = None
    helper: Look | None = None
    """Somebody who does not play, and has thrown for a child."""
    due: int | None = None
    """A parent has said whose the next roll is."""
    lost_count: bool = False
    may_grow: bool = False
    """Nobody has said how many children play."""
    may_find_kobold: bool = False
    numbered: bool = True
    """Otherwise the children only sit in a ring so far, and whoever throws first is the first."""

    @property
    def gist(self) -> object:
        """Stories that have the same go on alike."""
        at = {child.key: index for index, child in enumerate(self.children)}
        return (
            tuple((child.look is None, child.skips > 0, child.generous) for child in self.children),
            tuple(at.get(key or 0) for key in (self.kobold, self.roller, self.throws_for_all)),
            tuple((at[turn.child], turn.unused) for turn in self.turns),
            tuple((plot.number, at[plot.owner]) for plot in self.plots),
            self.refused,
        )

    @property
    def looks(self) -> list[Look | None]:
        return [child.look for child in self.children]

    @property
    def round(self) -> int:
        return max(child.throws for child in self.children)

    @property
    def next_index(self) -> int:
        """Of the child after the last roller, whether or not that child is there."""
        return (self.seat_of(self.turns[0].child) + 1) % len(self.children) if self.turns else 0

    @property
    def next_dwarf(self) -> Child:
        round_ = self.children[self.next_index :] + self.children
        return min(round_, key=lambda child: child.absent or child.key == self.kobold)

    def seat_of(self, key: int) -> int:
        return [child.key for child in self.children].index(key)

    def number(self, key: int | None) -> int | None:
        return None if key is None else self.seat_of(key) + 1

    def owner(self, plot: int | None) -> int | None:
        return next((own.owner for own in self.plots if own.number == plot), None)

    def cards_of(self, key: int) -> int:
        return sum(plot.has_card and plot.owner == key for plot in self.plots)

    def with_child(self, index: int, child: Child) -> "Story":
        return self._replace(children=(*self.children[:index], child, *self.children[index + 1 :]))

    def with_owner(self, plot: int, owner: int | None, has_card: bool = False) -> "Story":
        has_card |= any(own.number == plot and own.has_card for own in self.plots)
        others = [own for own in self.plots if own.number != plot]
        return self._replace(plots=tuple(sorted(others + ([] if owner is None else [Plot(plot, owner, has_card)]))))

    def with_turn(self, key: int, dice: Dice) -> "Story":
        turns = (Turn(key, dice), *self.turns)[: len(chances.by_turns_ago)]
        return self._replace(turns=turns, refused=(), due=None, lost_count=False)

    def without(self, key: int) -> "Story":
        return self._replace(
            children=tuple(child for child in self.children if child.key != key),
            turns=tuple(turn for turn in self.turns if turn.child != key),
            plots=tuple(plot for plot in self.plots if plot.owner != key),
        )

    def with_enough_children(self, key: int) -> "Story":
        """Two dwarves play at the least."""
        missing = range(FEWEST_PLAYERS + (self.kobold is not None) - len(self.children))
        return self._replace(children=(*self.children, *(Child(key - n) for n in missing)))

    def with_newcomers(self, key: int, throws: bool = False) -> Iterator[tuple["Story", int, float]]:
        """Each place at which an unknown child may sit, with its index and its probability. A guest whom a parent has
        entered is the one who `throws`, wherever they sit."""
        guest = next((child for child in self.children if child.guest and not child.look), None) if throws else None
        if not self.may_grow or (guest is None and len(self.children) == MOST_PLAYERS):
            return
        others = tuple(child for child in self.children if child is not guest)
        prior = (
            chances.is_the_guest if guest else chances.joins_early if self.round <= OPEN_ROUNDS else chances.joins_late
        )
        for index in range(bool(self.turns or any(self.looks)), len(others) + 1):
            children = (*others[:index], guest or Child(key), *others[index:])
            beside = others[max(index - 1, 0) : index + 1]
            if children != self.children and (guest or all(child.look or child.throws for child in beside)):
                yield self._replace(children=children), index, prior


class Reading(NamedTuple):
    """A story, gone on by one clue. `player` is the number of the child who made the move, and `blame` the
    probability, in this story, that it broke each rule."""

    weight: float
    story: Story
    player: int | None = None
    blame: Mapping[str, float] = {}
