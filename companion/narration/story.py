"""The frame of a game: the opening and the preparation, the suspense near the end, and the tour of the town."""

from collections.abc import Iterator, Sequence

from companion.narration.certainty import stones_left, tower_height
from companion.narration.naming import known_owner, telling_stone, uses_animals
from companion.narration.phrasebook import Cue
from companion.rules.state import FIRST_CARDS, House, State

Step = tuple[list[Cue], bool]
"""A prompt of the preparation, and whether the children need time to do it."""
NAMING = ("youngest_is", "next_is")
VERDICTS = ("dwarves_win", "kobold_wins", "kobold_child_wins")
_BEFORE_CARDS = ("spread_stones", "blue_apart", "hide_symbols", "shuffle_blue", "kobold_die_away", "kobold_perhaps")
_CHOOSING_CARDS = ("two_sides", "choose_side", "side_exact", "side_free", "pick_cards")
TOWER_NEARLY_STONES = 3
TOWN_NEARLY_STONES = 5
MOST_NAMELESS_HOUSES = 2
"""A tour that can name no builder shows this many houses."""


def preparation(state: State, named: Sequence[str]) -> list[Step]:
    setup = state.setup
    steps: list[Step] = [([Cue("hello"), Cue("valley"), Cue("boast")], False)]
    if not setup.auto and (not all(named) or len(named) < setup.players):
        steps += [([Cue(NAMING[player > 1], player)], False) for player in range(1, setup.players + 1)]
    steps += _to_do("spread_stones", "blue_apart")
    if state.kobold:
        chosen = state.kobold == setup.players or any(named[state.kobold - 1 : state.kobold])
        steps.append(([Cue("kobold_is" if chosen else "kobold_is_seated", state.kobold), Cue("kobold_takes")], True))
    else:
        steps += _to_do("hide_symbols", "shuffle_blue", "kobold_perhaps" if setup.auto else "kobold_die_away")
    steps.append(([Cue("two_sides"), Cue("choose_side")], True) if setup.auto else ([Cue(f"side_{setup.side}")], False))
    steps += _to_do("pick_cards", "lay_cards", "pile_cards", "show_cards_in_turn")
    if not state.exact and not setup.auto and not state.bare:
        for dwarf in state.dwarves:
            steps.append(([Cue("your_sheets", dwarf, tuple(house.plot for house in state.unfinished(dwarf)))], True))
    return [*steps, ([Cue("goal")], False)]


def _to_do(*names: str) -> list[Step]:
    return [([Cue(name)], True) for name in names]


def is_needed(step: Cue, state: State) -> bool:
    """The steps are planned before the table has been seen."""
    needed = {
        **dict.fromkeys(NAMING, uses_animals(state)),
        **dict.fromkeys(_BEFORE_CARDS + _CHOOSING_CARDS, sum(house.has_card for house in state.houses) < FIRST_CARDS),
        "lay_cards": state.bare,
        "your_sheets": state.sees_plots and not state.bare,
        "show_cards_in_turn": state.setup.auto and not state.bare and "meadow" in state.sheets,
    }
    return needed.get(step.name, True)


def milestones(state: State) -> Iterator[tuple[str, Cue]]:
    """What is worth remarking on now, each with a name under which it is said once a game."""
    if state.winner or state.doubt or state.turn is None or state.turn.blue:
        return
    height, total, left = tower_height(state), state.setup.box.blue_stones, stones_left(state)
    if height and 0 < total - height <= TOWER_NEARLY_STONES:
        yield "last_stone" if total - height == 1 else "tower_nearly", Cue("tower_nearly", count=total - height)
    elif height and height > 1 and height == total // 2:
        yield "tower_half", Cue("tower_half", count=height)
    if left is not None and 0 < left <= TOWN_NEARLY_STONES:
        yield "town_nearly", Cue("town_nearly")


def ending(state: State, names: Sequence[str]) -> list[list[Cue]]:
    """Its prompts in order."""
    if state.winner == "kobold":
        verdict = [Cue("kobold_child_wins", state.kobold) if state.kobold else Cue("kobold_wins")]
    else:
        verdict = [Cue("dwarves_win"), Cue("thanks_kobold", state.kobold) if state.kobold else Cue("kobold_gives_in")]
    stops = list(_tour(state, names))
    opening = [[Cue("tour")]] if any(cue.name == "tour_house" for cue in stops) else []
    return [verdict, *opening, *([cue] for cue in stops), [Cue("play_again")]]


def after_tidying(state: State) -> Cue:
    """How the next game begins. On sheets, only the exact side of a card is ever shown."""
    return Cue("again_by_cards" if state.bare or (state.exact and state.sees_plots) else "again_by_rolling")


def _tour(state: State, names: Sequence[str]) -> Iterator[Cue]:
    """Each dwarf's largest finished house. A dwarf with none is thanked, so that nobody is left out."""
    finished = [house for house in state.houses if house.finished and house.stones and not house.on_trust]
    finished.sort(key=lambda house: -len(house.stones))
    named = [dwarf for dwarf in state.dwarves if names[dwarf - 1]]
    if not named:
        stops = {(s.colour, s.shape) if state.bare else s: s for house in finished if (s := _stop(house, 0, state))}
        yield from list(stops.values())[:MOST_NAMELESS_HOUSES]
    for dwarf in named:
        own = [house for house in finished if _builder(house, state) == dwarf]
        yield next(filter(None, (_stop(house, dwarf, state) for house in own)), Cue("tour_builder", dwarf))


def _builder(house: House, state: State) -> int:
    return known_owner(house) if state.exact or state.bare else house.owner or 0


def _stop(house: House, player: int, state: State) -> Cue | None:
    if not state.bare:
        return Cue("tour_house", player, (house.plot,))
    stone = telling_stone(house, state.houses) or telling_stone(house, ())
    return Cue("tour_house", player, (house.plot,), colour=stone[0], shape=stone[1]) if stone else None
