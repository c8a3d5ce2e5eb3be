"""Which child has which name. A name belongs to a seat, and stays with it when other children come or go."""

from collections.abc import Sequence

from companion.rules.state import MOST_PLAYERS, State


def by_seat(typed: Sequence[str], state: State) -> tuple[str, ...]:
    """One for each player. Those `typed` before the game go to the first line-up that has as many children, with the
    empty rows or without them. Failing that, they go to the first children."""
    lists = [_trimmed(typed), [name for name in typed if name]] if state.setup.auto else []
    fitting = ((line_up, names) for line_up in state.line_ups for names in lists if len(line_up) == len(names))
    larger = (line_up for line_up in state.line_ups if len(line_up) >= len(_trimmed(typed)))
    given = dict(zip(*next(fitting, (next(larger, state.line_ups[-1]), typed)), strict=False))
    return tuple(given.get(seat.serial, "") if seat.name is None else seat.name for seat in state.seats)


def are_unmatched(typed: Sequence[str], state: State) -> bool:
    """Fewer children have been found than were named, so that any of them may be missing. A Kobold is found late."""
    found = max(map(len, state.line_ups)) + ("game" in state.unknown)
    return state.setup.auto and sum(map(bool, typed)) > found and any(seat.name is None for seat in state.seats)


def for_next_game(typed: Sequence[str], state: State) -> tuple[str, ...]:
    """With the guests. Where the table decides who plays, without those who have left."""
    names = by_seat(typed, state)
    if not state.setup.auto:
        return names if any(names) else tuple(typed)
    unfound = [name for name in _trimmed(typed)[max(map(len, state.line_ups)) :] if name not in names]
    still_counting = not state.rolls or "game" in state.unknown or are_unmatched(typed, state)
    present = [name for number, name in enumerate(names, start=1) if number not in state.absent]
    return tuple(_trimmed(present + unfound * still_counting))[:MOST_PLAYERS]


def _trimmed(names: Sequence[str]) -> Sequence[str]:
    return names[: max((number for number, name in enumerate(names, start=1) if name), default=0)]
