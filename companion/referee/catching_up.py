"""The children play on while the Pi restarts. Afterwards the table is the truth, and nobody is blamed for it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from companion.referee.clues import Dice
from companion.rules.box import BUILDING_COLOURS, DIE_COLOURS
from companion.rules.facts import HouseSeen, Rolled
from companion.rules.kobold import debt_for
from companion.rules.state import State
from companion.rules.turns import KOBOLD_FACES, is_kobold_roll, next_dwarf, without_die
from companion.world.observation import Observation


def missed_roll(seen: Observation, state: Callable[[], State], known: Sequence[Dice]) -> Iterator[Rolled]:
    """The one whose dice lie there, unless they have only just been thrown. The `known` ones are those before."""
    if not any(die.arrived for die in seen.dice) and (dice := _new_roll(seen, state(), known)):
        roller = state().kobold if is_kobold_roll(dice) else _roller(dice, seen, state())
        yield Rolled(dice, thrower=roller, doubtful=True)


def missed_building(seen: Observation, state: Callable[[], State]) -> Iterator[HouseSeen]:
    """New stones use up the dice that fit them. A house that has mostly gone is the topple that was owed."""
    for plot, view in seen.houses.items():
        house = state().house(plot)
        lost = Counter(stone.kind for stone in house.stones) - Counter(stone.kind for stone in view.stones)
        if lost.total() > len(house.stones) / 2 and debt_for(state(), plot):
            yield HouseSeen(plot, (), doubtful=True)
        elif lost or len(view.stones) != len(house.stones):
            yield HouseSeen(plot, view.stones, fresh=not lost, doubtful=True)


def may_have_played(seen: Observation, before: State, after: State) -> bool:
    """False only if the last roll's dice still lie there, and nothing has been built."""
    same_dice = before.turn and sorted(before.turn.dice) == sorted(die.top for die in seen.dice)
    return not same_dice or (before.built, before.tower) != (after.built, after.tower)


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
