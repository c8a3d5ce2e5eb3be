"""The rules of play, and when each matters. One that the children run ahead of is kept until it has been heard."""

from collections import Counter
from collections.abc import Container, Iterator

from companion.narration.certainty import roller
from companion.narration.phrasebook import Cue
from companion.narration.sheets import has_sheet
from companion.rules.advice import lapsed_dice, spare_cards
from companion.rules.state import State
from companion.rules.supply import is_helping
from companion.rules.turns import is_kobold_roll

RULES_A_TURN = 2
"""Besides the urgent ones. More would be a lecture."""
MOST_TRIES = 2
"""A rule that throws have cut short this often waits for the game's end, or it would nag."""


class Lesson:
    """`heard` is the narrator's, which adds a rule once it has been said to its end."""

    def __init__(self, heard: Container[str]) -> None:
        self._heard = heard
        self._came_up: dict[str, int] = {}
        """The roll at which each rule first mattered."""
        self._urgent: list[str] = []
        self._current: list[str] = []
        self._said_in_turn: tuple[int, int] = 0, 0
        self._tries: Counter[str] = Counter()

    def follow(self, state: State) -> None:
        self._urgent = [rule for rule, matters in _urgent(state).items() if matters]
        self._current = [rule for rule, matters in _in_passing(state).items() if matters]
        self._came_up = dict.fromkeys(self._urgent + self._current, state.rolls) | self._came_up

    def toppled(self, state: State) -> None:
        """After a peek, only the cleared house tells of the topple. Its rules are due at once."""
        for rule in ("stones_go_back", *["dice_still_count"] * (not state.kobold)):
            self._came_up[rule] = state.rolls - state.setup.players

    def urgent(self, state: State) -> Iterator[Cue]:
        """What the child must know to go on. It comes before the task."""
        for rule in self._to_try(self._urgent):
            self._tries[rule] += 1
            yield _cue(rule, state)

    def in_passing(self, state: State) -> Iterator[Cue]:
        """For a lull. A rule whose moment has not come again for a round is not kept waiting any longer."""
        overdue = [rule for rule, roll in self._came_up.items() if state.rolls - roll >= state.setup.players]
        busy_with_blue = state.turn is not None and state.turn.blue
        for rule in self._to_try(self._current + ([] if busy_with_blue else overdue)):
            said = self._said_in_turn[1] if self._said_in_turn[0] == state.rolls else 0
            if said < RULES_A_TURN:
                self._said_in_turn = state.rolls, said + 1
                self._tries[rule] += 1
                yield _cue(rule, state)

    def left_over(self, state: State) -> list[Cue]:
        """What came up too late in the game to be told."""
        return [_cue(rule, state) for rule in self._unheard(list(self._came_up))]

    def _to_try(self, rules: list[str]) -> list[str]:
        return [rule for rule in self._unheard(rules) if self._tries[rule] < MOST_TRIES]

    def _unheard(self, rules: list[str]) -> list[str]:
        return [rule for rule in rules if rule not in self._heard]


def _cue(rule: str, state: State) -> Cue:
    if rule == "blue_look" and "game" in state.unknown:
        return Cue("blue_perhaps")
    return Cue(rule, count=state.setup.box.blue_stones)


def _urgent(state: State) -> dict[str, object]:
    if (turn := state.turn) is None:
        return {}
    child, dwarfs_roll = roller(state), not is_kobold_roll(turn.dice)
    return {
        "blue_look": dwarfs_roll and turn.blue,
        "blue_tower": dwarfs_roll and turn.blue and "game" not in state.unknown,
        "blue_rests": state.kobold and "blue" in turn.dice,
        "stone_a_pip": not dwarfs_roll and turn.blue,
        "take_helping": child and is_helping(state, child),
        "new_card": state.exact and child in state.due_cards and any(h.finished for h in state.houses_of(child)),
    }


def _in_passing(state: State) -> dict[str, object]:
    """Those whose moment passes soonest come first."""
    if (turn := state.turn) is None:
        return {}
    game = None if "game" in state.unknown else state.setup.game
    side = None if "side" in state.unknown else state.setup.side
    dwarfs_roll, finished = not is_kobold_roll(turn.dice), any(house.finished for house in state.houses)
    topple = not turn.blue and any(debt.certain and debt.turn == turn.number for debt in state.debts)
    fewest_cards, most_cards = spare_cards(state)
    return {
        "stone_a_die": dwarfs_roll,
        "white": "white" in turn.dice,
        "stones_go_back": topple,
        "dice_still_count": topple and dwarfs_roll and set(turn.dice) != {"blue"},
        "figure_topples": turn.dice == ("kobold",),
        "symbol_topples": game == 1 and "blue" in turn.dice,
        "die_lapses": lapsed_dice(state),
        "clockwise": True,
        "shapes_exact": dwarfs_roll and side == "exact",
        "shapes_free": dwarfs_roll and side == "free",
        "house_is_safe": finished and side == "exact",
        "seven_stones": finished and side == "free",
        "free_card": finished and side == "free" and most_cards,
        "free_giving": finished and side == "free" and not fewest_cards,
        "new_card": finished and side == "exact" and state.cards_left,
        "tower_begins": state.tower and has_sheet(state, "kobold"),
        "both_houses": dwarfs_roll,
        "one_roll_each": True,
        "goal": True,
        "tower_form": state.tower and game == 1,
        "tower_wins": state.tower,
        "symbols_rest": state.tower and game == 2,
    }
