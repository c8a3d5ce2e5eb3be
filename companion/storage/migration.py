"""Journals up to format 3 hold only what was seen, and their rules guessed the rest. This writes the guesses down."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from companion.referee.conclusions import conclusions
from companion.referee.shown_cards import dealt
from companion.rules.building import changes
from companion.rules.facts import (
    CardShown,
    Fact,
    HouseSeen,
    HouseTrusted,
    OwnerCorrected,
    Rolled,
    Seated,
    TurnCorrected,
    Undone,
)
from companion.rules.history import History
from companion.rules.state import Setup, State, Turn
from companion.rules.supply import is_helping
from companion.rules.turns import is_kobold_roll, next_dwarf, without_die

LAST_GUESSING_FORMAT = 3
THROWS_FOR_ALL = 3
"""So many throws running from one seat were one person's, who threw for everybody."""


def migrated(setup: Setup, facts: Iterable[Fact], stored_format: int) -> tuple[Fact, ...]:
    if stored_format > LAST_GUESSING_FORMAT:
        return tuple(facts)
    journal, throws = _Rewritten(setup), _Throws()
    for old in facts:
        for fact in _spelt_out(old, journal.state, throws):
            journal.write(fact, guessed=fact is not old and isinstance(old, Rolled))
    return tuple(journal.facts)


class _Rewritten:
    def __init__(self, setup: Setup) -> None:
        self._history, self.facts, self._guessed = History.of(setup), list[Fact](), list[Fact]()

    def state(self) -> State:
        return self._history.state

    def write(self, fact: Fact, guessed: bool = False) -> None:
        """What was `guessed` from a roll is undone with that roll."""
        before = self.state()
        self._history = history = self._history.after(fact)[0]
        self.facts.append(fact)
        self._guessed += [fact] * (guessed and isinstance(fact, TurnCorrected))
        last = None if history.last_undoable is None else history.facts[history.last_undoable]
        if isinstance(fact, Undone) and any(last is guess for guess in self._guessed):
            self.write(fact)
        for found in conclusions(history.state) if history.state != before else ():
            house = history.state.house(found.plot) if isinstance(found, HouseTrusted) else None
            if not (house and house.card and not house.where):  # on sheets only a house with no card was trusted
                self.write(found)


class _Throws:
    def __init__(self) -> None:
        self._running: tuple[int, ...] = ()

    def are_for_all(self, roll: Rolled, state: State) -> bool:
        if roll.thrower and not roll.amends:
            alone = set(state.clockwise(0)) <= {roll.thrower, *roll.away}
            self._running = (*(self._running if roll.thrower in self._running and not alone else ()), roll.thrower)
        elif not roll.thrower and len(self._running) < THROWS_FOR_ALL:
            self._running = ()
        return len(self._running) >= THROWS_FOR_ALL


def _spelt_out(fact: Fact, state: Callable[[], State], throws: _Throws) -> Iterator[Fact]:
    match fact:
        case CardShown() if not state().bare:
            yield from dealt(fact, state)
        case Rolled() if not (is_kobold_roll(fact.dice) or fact.thrower or fact.amends) and _one_turn_behind(state()):
            yield from (TurnCorrected(next_dwarf(state()), rolled=True), fact)
        case Rolled() if throws.are_for_all(fact, state()) and not is_kobold_roll(fact.dice):
            yield replace(fact, thrower=None)
        case HouseSeen() if fact.fresh and (roll := _taken_up(fact, state())):
            yield from (roll, fact)
        case Seated(player, True) if player in state().absent:
            # The houses stayed with the child who had gone on with them.
            heirs = [OwnerCorrected(h.plot, h.owner) for h in state().houses if h.lent_by == player and h.owner]
            yield from heirs
            yield fact
        case _:
            yield fact


def _one_turn_behind(state: State) -> bool:
    """Twice running only the next child built: a child was skipped, or a roll missed."""

    def built_by_next(turn: Turn | None) -> bool:
        if turn is None or is_helping(state, turn.player):
            return False
        return set(turn.built_for) == {state.dwarf_after(turn.player)} - {turn.player} != set()

    return built_by_next(state.turn) and built_by_next(state.turn_before)


def _taken_up(seen: HouseSeen, state: State) -> Rolled | None:
    """Dice that were held back became a roll when a stone was built that only they explained."""
    if not (state.held_roll or state.refused) or not 1 <= seen.plot <= len(state.houses):
        return None
    house, turn, before, dwarf = state.house(seen.plot), state.turn, state.turn_before, next_dwarf(state)
    new = Counter(stone.kind for stone in changes(house.stones, seen.stones, state.exact)[1])
    for colour, _ in new - Counter(kind for other in state.houses for kind in other.loose):
        paid = turn is not None and without_die(turn.unused, colour) is not None
        if state.held_roll and not paid:
            return Rolled(state.held_roll, thrower=dwarf, away=state.away, doubtful=True)
        if state.refused and turn and without_die(state.refused.dice, colour) is not None:
            own_house = (house.owner or seen.builder) == dwarf and seen.builder in (None, dwarf)
            left_over = before and before.player == dwarf and without_die(before.unused, colour) is not None
            if own_house and not left_over and not (paid and not seen.builder and is_helping(state, turn.player)):
                return Rolled(state.refused.dice, thrower=dwarf, away=state.away, doubtful=True)
    return None
