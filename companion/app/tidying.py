"""Notices that the table has been tidied after a game, or a bare one during it, and that new cards have been laid."""

from dataclasses import replace

from companion.app.resuming import TIDIED_SHARE
from companion.referee.plots import is_site_of
from companion.rules.state import FIRST_CARDS, House, State
from companion.world.observation import Observation, Site

TIDIED_S = 5.0
"""The table must look so for this long. After a start, houses are found one by one."""
NEW_CARDS_S = 2.0
FEWEST_LASTING_STONES = 6
"""With the cards still lying, this many stones must have gone that no topple takes: of finished houses or the tower."""


class TidyWatch:
    def __init__(self) -> None:
        self._before: State | None = None
        """The game at its fullest since the last roll."""
        self._old_cards: list[House] = []
        self._tidy_since: float | None = None
        self._cards_since: float | None = None
        self._denied_at: int | None = None

    def tidied(self, seen: Observation, state: State) -> bool:
        before = self._before
        if (
            before is None
            or state.rolls != before.rolls
            or (state.winner and not before.winner)
            or _size(state) >= _size(before)
        ):
            self._before = before = state
        if self._tidy_since is None:
            self._old_cards = [house for house in before.houses if house.has_card]
        if not state.rolls or state.rolls == self._denied_at or not self._looks_tidied(seen, before):
            self._tidy_since = None
        elif self._tidy_since is None:
            self._tidy_since = seen.t
        return self._tidy_since is not None and seen.t - self._tidy_since >= TIDIED_S

    def shown_to_referee(self, seen: Observation) -> Observation:
        """What has gone from a table that may have been tidied is no fall and no topple."""
        if self._tidy_since is None:
            return seen
        return replace(seen, complete=False, sites={}, houses={}, tower=None, supply=None)

    def has_new_cards(self, seen: Observation) -> bool:
        self._old_cards = self._still_lying(seen)
        if len(_cards(seen)) - len(self._old_cards) < FIRST_CARDS:
            self._cards_since = None
        elif self._cards_since is None:
            self._cards_since = seen.t
        return self._cards_since is not None and seen.t - self._cards_since >= NEW_CARDS_S

    def deny(self, state: State) -> None:
        """Somebody has said that the game goes on."""
        self._denied_at = state.rolls

    def _looks_tidied(self, seen: Observation, before: State) -> bool:
        standing = sum(len(view.stones) for view in seen.houses.values()) + (seen.tower.count if seen.tower else 0)
        if not seen.complete or standing > TIDIED_SHARE * (before.built.total() + before.tower):
            return False
        cards = sum(house.has_card for house in before.houses)
        if before.winner or (cards >= FIRST_CARDS and len(self._still_lying(seen)) <= TIDIED_SHARE * cards):
            return True
        lasting = before.tower + sum(len(house.stones) for house in before.houses if house.finished)
        return lasting >= FEWEST_LASTING_STONES and standing <= TIDIED_SHARE * lasting

    def _still_lying(self, seen: Observation) -> list[House]:
        return [house for house in self._old_cards if any(is_site_of(site, house) for site in _cards(seen))]


def _size(state: State) -> int:
    return state.built.total() + state.tower + sum(house.has_card for house in state.houses)


def _cards(seen: Observation) -> list[Site]:
    return [site for site in (seen.sites or {}).values() if site.has_card]
