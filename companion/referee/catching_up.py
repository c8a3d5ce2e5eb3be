"""The children play on while the Pi restarts. Afterwards the table is the truth, and nobody is blamed for it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from companion.rules.box import BUILDING_COLOURS, DIE_COLOURS
from companion.rules.facts import HouseSeen, Rolled, TurnCorrected
from companion.rules.kobold import debt_for
from companion.rules.state import State
from companion.rules.turns import KOBOLD_FACES, is_kobold_roll, next_dwarf, without_die
from companion.world.observation import Observation

Dice = tuple[str, ...]
LENIENT_ROLLS = 2
"""After a gap, nothing is a slip until so many throwers have been seen: the order of turns must be found again."""


class Gap:
    """A time in which the table was not watched. It is `open` until what was played in it has been made up for."""

    def __init__(self) -> None:
        self.open = False
        self.guesses_turn = False
        """Rolls may have been missed, and nobody has been seen to throw since."""
        self.saw_last_roll = True
        self._known: list[Dice] = []
        self._throwers_due = self._rolls = 0

    @property
    def lenient(self) -> bool:
        return self._throwers_due > 0

    def begin(self, rolls: Sequence[Rolled]) -> None:
        """`rolls` are those before it."""
        self.open, self.saw_last_roll, self._known = True, False, [roll.dice for roll in rolls]
        self._throwers_due, self._rolls = LENIENT_ROLLS, 0

    def missed_roll(self, seen: Observation, state: Callable[[], State]) -> Iterator[TurnCorrected | Rolled]:
        """The one whose dice lie there, unless they have only just been thrown."""
        self.open = False
        if not any(die.arrived for die in seen.dice) and (dice := _new_roll(seen, state(), self._known)):
            self.guesses_turn = True
            roller = state().kobold if is_kobold_roll(dice) else _roller(dice, seen, state())
            if roller and roller != state().next_player:
                yield TurnCorrected(roller)
            yield Rolled(dice)

    def rolled(self, roll: Rolled, state: State) -> None:
        """Where no arm can be told, the count of turns is believed again after a round."""
        if self.lenient and not roll.amends:
            self._rolls += 1
            found = bool(roll.thrower) or is_kobold_roll(roll.dice) or self._rolls >= state.setup.players
            self.guesses_turn = not found and self._throwers_due == LENIENT_ROLLS
            self._throwers_due -= not self.guesses_turn
            self.saw_last_roll = True


def missed_building(seen: Observation, state: Callable[[], State]) -> Iterator[HouseSeen]:
    """New stones use up the dice that fit them. A house that has mostly gone is the topple that was owed."""
    for plot, view in seen.houses.items():
        house = state().house(plot)
        lost = Counter(stone.kind for stone in house.stones) - Counter(stone.kind for stone in view.stones)
        if lost.total() > len(house.stones) / 2 and debt_for(state(), plot):
            yield HouseSeen(plot, (), doubtful=True)
        elif lost or len(view.stones) != len(house.stones):
            yield HouseSeen(plot, view.stones, fresh=not lost, doubtful=True)


def _new_roll(seen: Observation, state: State, known: Sequence[Dice]) -> Dice:
    if state.paused or not (state.rolls or any(view.stones for view in seen.houses.values())):
        return ()  # dice that lie ready are no roll
    tops = [die.top for die in seen.dice]
    pips = [top for top in tops if top in KOBOLD_FACES and (top != "0" or len(tops) != state.setup.box.colour_dice)]
    colours = tuple("white" if top == "0" else top for top in tops if top not in pips)
    whole = len(colours) == state.setup.box.colour_dice and set(colours) <= set(DIE_COLOURS)
    if whole and not any(_could_be(colours, old) for old in known[-3:]):
        return colours
    his_last = next((old for old in reversed(known) if is_kobold_roll(old)), None)
    if state.kobold and len(pips) == 1 and (pips[0],) != his_last and (his_last or not colours):
        return (pips[0],)
    return ()


def _could_be(dice: Dice, old: Dice) -> bool:
    """Also if one die differs because it could not be read then."""
    return len(old) == len(dice) and (Counter(dice) - Counter(old)).total() <= old.count("unsure")


def _roller(dice: Dice, seen: Observation, state: State) -> int:
    """The next dwarf, unless more was built than two rolls allow. Then the houses that grew show how far play got."""
    first, new = next_dwarf(state), dict[int | None, Counter[str]]()
    for plot, view in seen.houses.items():
        house = state.house(plot)
        now, before = (Counter(stone.colour for stone in stones) for stones in (view.stones, house.stones))
        new[house.owner] = new.get(house.owner, Counter()) + (now - before)
    if _pays(dice + (state.turn.unused if state.turn else ()), sum(new.values(), Counter())):
        return first
    builders = [seat for seat in state.clockwise(first - 1) if new.get(seat)]
    if state.turn and state.turn.player in builders and _pays(state.turn.unused, new[state.turn.player]):
        builders.remove(state.turn.player)
    last = builders[-1] if builders else first
    return last if _pays(dice, new.get(last, Counter())) else state.dwarf_after(last)


def _pays(dice: Dice, colours: Counter[str]) -> bool:
    left: Dice | None = dice
    for colour in colours.elements():
        left = without_die(left, colour) if left and colour in BUILDING_COLOURS else None
    return left is not None
