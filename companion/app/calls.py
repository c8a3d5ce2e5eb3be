"""Keeps the voice at a bare table from asking for help so often that it is switched off."""

from collections import Counter

from companion.perception.health import AILMENTS

MOST_CALLS = 3
MOST_REPEATABLE_CALLS = 2
"""So that one is left for something that is said only once."""
SAID_ONCE = ("card_unknown", "cards_alike", "card_unseen", "house_unclear", "too_steep", "too_flat", "too_far")
ALWAYS_SAID = ("camera_lost", "camera_back", *AILMENTS)
"""The referee tells each ailment once. They explain all other trouble, so no limit holds them back."""


class CallsForHelp:
    def __init__(self) -> None:
        self._made: Counter[str] = Counter()

    def allows(self, what: str) -> bool:
        """Counts the call if it does."""
        if what in ALWAYS_SAID:
            return True
        repeatable = sum(count for made, count in self._made.items() if made not in SAID_ONCE)
        spent = self._made[what] > 0 if what in SAID_ONCE else repeatable >= MOST_REPEATABLE_CALLS
        if spent or self._made.total() >= MOST_CALLS:
            return False
        self._made[what] += 1
        return True
