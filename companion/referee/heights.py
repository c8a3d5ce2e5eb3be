"""How high the tower is, by three witnesses that each err now and then: the rolls, the tower's view and the pile.

Each height is a story. It pays for what a witness must have missed or imagined in a turn, and little where that only
makes up for an earlier error.
"""

from itertools import accumulate
from typing import NamedTuple

from companion.referee.chances import chances

LEAST_WEIGHT = 1e-9


class Counts(NamedTuple):
    """The blue stones that were rolled, that the tower shows, that were seen to be brought to it, and that the pile
    lacks. The last is None while the pile is not seen."""

    rolled: int
    shown: int
    brought: int
    taken: int | None


class Leeway(NamedTuple):
    """So many `unread` dice may be blue. In a `running` turn, rolled stones may be still to come, and one in a hand.
    After a gap, rolls are `unwatched`, and a `new_view` does not know the stones that others hide."""

    unread: int = 0
    running: bool = False
    unwatched: bool = False
    new_view: bool = False
    blue_may_rest: bool = False
    """It may be game 2, in which blue on a colour die brings nothing."""


class Heights(NamedTuple):
    """The probability of each height, from 0, when the witnesses had these `counts`."""

    probs: tuple[float, ...]
    counts: Counts

    @classmethod
    def known(cls, height: int, most: int, counts: Counts) -> "Heights":
        return cls(tuple(float(own == height) for own in range(max(most, height) + 1)), counts)

    def at_least(self, chance: float) -> int:
        """The greatest height that it has with more than this probability."""
        return sum(above > chance for above in accumulate(reversed(self.probs))) - 1

    def after(self, now: Counts, leeway: Leeway) -> "Heights":
        before = [(height, prob) for height, prob in enumerate(self.probs) if prob > LEAST_WEIGHT]
        weights = [
            sum(prob * _likelihood(old, new, self.counts, now, leeway) for old, prob in before if old <= new)
            for new in range(len(self.probs))
        ]
        return Heights(tuple(weight / sum(weights) for weight in weights), now)


def _likelihood(old: int, new: int, before: Counts, now: Counts, leeway: Leeway) -> float:
    gain, rolled, brought = new - old, now.rolled - before.rolled, now.brought - before.brought
    error = rolled - gain
    error = min(error + leeway.unread, 0) if error < 0 else 0 if leeway.running or leeway.blue_may_rest else error
    unrolled = chances.lost_count if leeway.unwatched else chances.blue_unrolled
    mending, error = _mending(error, before.rolled - old)
    by_rolls = mending * (chances.blue_not_taken if error > 0 else unrolled if error else 1)  # one roll, of any pips

    shown = now.shown - before.shown  # one that was read twice before may be the one that is brought now
    error = shown - gain + max(min(brought - shown, before.shown - old), 0) * (shown >= 0)
    hidden = chances.blue_hidden_at_first if leeway.new_view else chances.blue_hidden
    imagined = chances.blue_imagined if brought > gain else chances.blue_read_twice
    by_view = _erring(error, before.shown - old, hidden, imagined)
    if now.taken is None or before.taken is None:
        return by_rolls * by_view

    off = now.taken - before.taken - gain
    by_pile = _erring(off, before.taken - old, chances.pile_gains, chances.pile_hides)
    if leeway.running and abs(off) == 1 and gain + (off > 0) <= rolled + leeway.unread:
        by_pile = max(by_pile, chances.blue_in_hand)  # or the hand still hides its place in the pile
    # The view counts a stone that the pile misses, so the two also err together.
    both = chances.both_miscount if leeway.running else chances.both_miscount_for_good
    ahead = sorted((0, before.taken - old, before.shown - old))[1]
    together = _erring(off, ahead, both, both) if off == error else 0
    return by_rolls * max(by_view * by_pile, together)


def _erring(error: int, ahead: int, too_few: float, too_many: float) -> float:
    """Each stone too many is an error of its own. Several may go out of sight at once, as when the tower falls."""
    mending, error = _mending(error, ahead)
    return mending * (too_many**error if error >= 0 else too_few * chances.hides_another ** min(-error - 1, 3))


def _mending(error: int, ahead: int) -> tuple[float, int]:
    """A witness who was `ahead` counts `error` stones more than came. Returns the chance of what that puts right, and
    the error that is left."""
    mended = max(-abs(ahead), min(error, abs(ahead))) if error * ahead < 0 else 0
    return chances.made_up_for ** min(abs(mended), 2), error - mended
