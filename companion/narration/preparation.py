"""Leads the children through laying out the game, as far as they have not run ahead."""

from collections import deque
from collections.abc import Iterator, Sequence

from companion.narration.phrasebook import Cue
from companion.narration.sheets import has_pictures, has_sheet
from companion.rules.state import FIRST_CARDS, State

NAMING = ("youngest_is", "next_is")
STILL_S, LONGEST_WAIT_S, AHEAD_WAIT_S = 2.5, 20.0, 1.0
"""After a step the table must be still for the first. The voice waits at most the second, and only the third for
children whose cards are down already."""
_PLAIN_TO_SEE = ("spread_stones", "kobold_die_away", "kobold_perhaps", "choose_side")
"""Children whose cards are down have done these. Whether they have mixed the blue stones, nobody can see."""
_TAKES_NO_TIME = (*NAMING, "side_exact", "side_free", "goal")


class Preparation:
    def __init__(self, state: State, names: Sequence[str], begun: bool) -> None:
        self.steps = deque([] if begun else _steps(state, names))
        self._children_busy = False

    def waits(self, state: State, still_s: float, quiet_s: float) -> bool:
        longest = AHEAD_WAIT_S if _cards_are_down(state) else LONGEST_WAIT_S
        return self._children_busy and still_s < STILL_S and quiet_s < longest

    def due(self, state: State, names: Sequence[str]) -> Iterator[list[Cue]]:
        """The steps were planned before the table had been seen."""
        while self.steps:
            cues = self.steps.popleft()
            if _is_needed(cues[0], state, names):
                self._children_busy = cues[0].name not in _TAKES_NO_TIME
                yield cues
        self._children_busy = False

    def end(self) -> None:
        self.steps.clear()
        self._children_busy = False


def for_next_game(state: State) -> list[Cue]:
    """The rules of the preparation. Those that the children ran ahead of next matter when the game is over."""
    auto = state.setup.auto
    for_kobold = ["kobold_perhaps"] * auto if state.kobold else ["hide_symbols", "shuffle_blue"]
    cards = (*["choose_side"] * auto, "pick_cards", "pile_cards")
    return [Cue(name) for name in ("spread_stones", *for_kobold, *cards, "youngest_begins")]


def _steps(state: State, names: Sequence[str]) -> list[list[Cue]]:
    setup, players = state.setup, range(1, state.setup.players + 1)
    steps = []
    if not setup.auto and (not all(names) or len(names) < setup.players):
        steps += [[Cue(NAMING[player > 1], player)] for player in players]
    steps += _each("spread_stones")
    if state.kobold:
        chosen = state.kobold == setup.players or any(names[state.kobold - 1 : state.kobold])
        steps.append([Cue("kobold_is" if chosen else "kobold_is_seated", state.kobold), Cue("kobold_takes")])
    else:
        steps += _each("hide_symbols", "shuffle_blue", "kobold_perhaps" if setup.auto else "kobold_die_away")
    steps += _each("choose_side" if setup.auto else f"side_{setup.side}", "pick_cards", "pile_cards")
    steps += _each("show_cards_in_turn") * setup.auto
    for dwarf in state.dwarves if not state.exact and not setup.auto else ():
        if plots := tuple(house.plot for house in state.unfinished(dwarf)):
            steps.append([Cue("your_sheets", dwarf, plots)])
    return steps + _each("goal")


def _each(*names: str) -> list[list[Cue]]:
    return [[Cue(name)] for name in names]


def _is_needed(step: Cue, state: State, names: Sequence[str]) -> bool:
    """On sheets, children are called before their first throw, and so are named before it."""
    needed = {
        **dict.fromkeys(NAMING, has_pictures(state) and not all(names[: state.setup.players])),
        **dict.fromkeys(_PLAIN_TO_SEE, not _cards_are_down(state)),
        "your_sheets": has_pictures(state) and state.sees_plots,
        "show_cards_in_turn": has_sheet(state, "meadow"),
    }
    return needed.get(step.name, True)


def _cards_are_down(state: State) -> bool:
    return sum(house.has_card and bool(house.where or house.card) for house in state.houses) >= FIRST_CARDS
