"""Follows the tower's heights from turn to turn, and says when a change counts."""

from collections.abc import Iterator

from companion.referee.chances import MORE_LIKELY, chances
from companion.referee.heights import Counts, Heights, Leeway
from companion.rules.box import Stock
from companion.rules.facts import TowerRecounted, TowerSeen
from companion.rules.state import State
from companion.rules.turns import blue_stones
from companion.world.observation import Notice, Observation, TowerView

MOST_HIDDEN_ANEW = 2
"""A tower that seems lower by more than this has fallen."""
LEAST_MISSING, MISSING_S = 2, 3.0
"""One stone may be in a hand for any length of time."""
UNSURE_HOLDS_S, RECOUNTED_S = 2.0, 4.0
"""How long a height that is only likely must stay so: one that the tower has shown, and any other."""


class TowerJudge:
    def __init__(self) -> None:
        self._turn_began: Heights | None = None
        self._now: Heights | None = None
        self._leeway, self._rolls = Leeway(running=True), 0
        self._height = 0
        """What the judge has left the game with. Any other is a parent's."""
        self._likely = 0, 0.0
        self._grew = self._fallen = self._after_gap = False
        self._blue_stones = 0
        self._missing_since: float | None = None

    @property
    def heights(self) -> Heights | None:
        """As they were when this turn began."""
        return self._turn_began

    def take_as_it_stands(self) -> None:
        """After a gap: the next count needs no roll to vouch for it, and no time."""
        self._leeway, self._after_gap = self._leeway._replace(unwatched=True, new_view=True), True

    def is_missing(self, seen: Observation, state: State) -> bool:
        """Blue stones have left their pile for good, and turned up nowhere."""
        left = 0 if seen.supply is None else self._blue_stones - _blue_in(seen.supply)
        if state.tower or min(state.blue_rolled, left) < LEAST_MISSING:
            self._missing_since = None
        elif self._missing_since is None:
            self._missing_since = seen.t
        return self._missing_since is not None and seen.t - self._missing_since > MISSING_S

    def note(self, state: State) -> None:
        """Before the referee's turn. A resumed game and a parent's word are certain."""
        most, turn = (state.whole_box or state.setup.box).blue_stones, state.turn
        if self._now is None or self._height != state.tower:
            taken = None if state.supply is None else _taken(state.supply, state)
            counts = self._now.counts if self._now else Counts(0, state.tower, 0, taken)
            counts = counts._replace(rolled=state.blue_rolled - (turn.blue if turn else 0))
            self._turn_began = self._now = Heights.known(state.tower, most, counts)
            self._height, self._rolls, self._grew = state.tower, state.rolls, False

    def update(self, seen: Observation, state: State) -> Iterator[TowerSeen | TowerRecounted | Notice]:
        if (view := seen.tower) is None:
            return
        if seen.supply is not None and (not state.blue_rolled or not self._blue_stones):
            self._blue_stones = min(state.tower + _blue_in(seen.supply), state.setup.box.blue_stones)
        yield from self._fall(view)
        heights, at_once, self._after_gap = self._heights(view, seen, state), self._after_gap, False
        most = state.setup.box.blue_stones
        likely, sure = (min(heights.at_least(chance), most) for chance in (MORE_LIKELY, chances.to_count))
        self._likely = likely, self._likely[1] if likely == self._likely[0] else seen.t
        held, denied = seen.t - self._likely[1], state.end_denied_with is not None and likely > state.tower
        if likely > state.tower and (at_once or (self._grew and (sure == likely or held >= UNSURE_HOLDS_S))):
            self._height, self._grew = likely, False
            yield TowerSeen(likely, view.box)
        elif likely != state.tower and held >= RECOUNTED_S and not (self._fallen or denied):
            self._height = likely
            yield TowerRecounted(likely)

    def _fall(self, view: TowerView) -> Iterator[Notice]:
        last = self._now.counts if self._now else None
        if last and view.touches >= last.brought and not self._after_gap:
            if view.count < last.shown - MOST_HIDDEN_ANEW and not self._fallen:
                self._fallen = True
                yield Notice("tower_fell")
            self._fallen &= view.count < self._height - MOST_HIDDEN_ANEW

    def _heights(self, view: TowerView, seen: Observation, state: State) -> Heights:
        assert self._now and self._turn_began
        began, last, leeway, turn = self._turn_began, self._now.counts, self._leeway, state.turn
        if state.rolls != self._rolls:
            rolled = state.blue_rolled - (blue_stones(state, turn.dice) if turn else 0)
            if not self._after_gap:
                began = began.after(last._replace(rolled=rolled), leeway._replace(running=False))
                leeway, self._grew = Leeway(running=True), False
            self._rolls = state.rolls
        if view.touches < last.brought:  # the observer has started anew, and sees only what the tower does not hide
            shown = began.counts.shown - (0 if self._after_gap else max(last.shown - view.count, 0))
            began = began._replace(
                counts=began.counts._replace(shown=shown, brought=began.counts.brought - last.brought)
            )
        taken = last.taken if seen.supply is None else _taken(seen.supply, state)
        if began.counts.taken is None:
            began = began._replace(counts=began.counts._replace(taken=taken))
        now = Counts(state.blue_rolled, view.count, view.touches, taken)
        dice = turn.dice if turn and not state.kobold else ()
        leeway = leeway._replace(unread=dice.count("unsure"), blue_may_rest="blue" in dice and "game" in state.unknown)
        self._grew |= now.shown > last.shown or now.brought > last.brought
        if (began, now, leeway) != (self._turn_began, last, self._leeway):
            self._turn_began, self._leeway, self._now = began, leeway, began.after(now, leeway)
        return self._now


def _taken(supply: tuple[Stock, ...], state: State) -> int:
    return (state.whole_box or state.setup.box).blue_stones - _blue_in(supply)


def _blue_in(supply: tuple[Stock, ...]) -> int:
    return sum(stock.count for stock in supply if stock.colour == "blue")
