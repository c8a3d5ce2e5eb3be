"""The one place where the voice asks what is printed. It does so only to call things by their pictures."""

from companion.rules.state import State


def has_sheet(state: State, name: str) -> bool:
    return name in state.sheets and not state.bare


def has_pictures(state: State) -> bool:
    """Each plot has an animal to be named by, and cards are shown on the meadow."""
    return any(has_sheet(state, name) for name in state.sheets)
