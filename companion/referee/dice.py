"""Decides when dice have been rolled, and not just nudged, slid aside or handed on."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import hypot

from companion.rules.box import DIE_COLOURS
from companion.rules.facts import Rolled
from companion.rules.state import State
from companion.world.observation import Die, Notice, Observation

AMENDS_WITHIN_S = 3.0
"""A second throw this soon replaces the first, as when a die fell off the table."""
ASK_AFTER_S = 2.0
MISSING_S = 6.0
"""Dice may be thrown one after another, or one be fetched from the floor, so it is not asked for sooner."""
GIVE_UP_AFTER_S = 12.0
"""Then a roll counts with the dice that could be read: no misreading may freeze a game."""
LONE_BLANK_WAIT_S = 2.5
"""Out of the Kobold's turn, a blank top may be the white one of colour dice that are still to come."""
NEXT_DIE_S = 1.3
FIRST_PIPS_WAIT_S = 0.5
FIRST_BLANK_WAIT_S = 1.5
"""A die that would turn the game into game 2 must lie alone for this long."""
IN_HAND_S = 12.0
"""Dice that were picked up are thrown within this time. Those that go right after their roll are only put away."""
SAME_SPOT = 0.25
"""In cube edges: a die that is nearer to where one lay has not moved."""


class DiceJudge:
    def __init__(self, is_kobolds: Callable[[Die, Observation], bool]) -> None:
        """`is_kobolds` judges a lone blank die while no Kobold is known."""
        self._is_kobolds = is_kobolds
        self._not_kobolds: Die | None = None
        self._dealt_with: set[int] = set()
        self._last: tuple[Die, ...] = ()
        self._rolled_at = self._lifted_at = -1e6
        self._were_lifted = False
        self._waiting: tuple[tuple[Die, ...], float] = ((), 0.0)
        self._asked = False
        self._short_rolls: list[int] = []
        self._lost: int | None = None

    @property
    def rolled(self) -> tuple[Die, ...]:
        return self._last

    @property
    def in_doubt(self) -> bool:
        """The last roll's dice were taken away, or others lie unread: the children may be building with a new roll."""
        return self._were_lifted or len(self._waiting[0]) > 1

    def falling(self, t: float) -> bool:
        """Dice have just been picked up, or have come and may be the next roll."""
        dice, since = self._waiting
        if not dice:
            return self._were_lifted and self._rolled_at + AMENDS_WITHIN_S < self._lifted_at > t - IN_HAND_S
        return t - since < (MISSING_S if len(dice) > 1 else ASK_AFTER_S)

    def update(self, seen: Observation, state: State, building: bool) -> list[Rolled | Notice]:
        """`building` says that a stone has just been put down, so that the children take the roll as made."""
        self._dealt_with &= {die.serial for die in seen.dice}
        self._dealt_with |= {die.serial for die in seen.dice if not die.arrived and not self._waiting[0]}
        self._follow_last_roll(seen)
        new = tuple(die for die in seen.dice if die.serial not in self._dealt_with)
        if new != self._waiting[0]:
            self._waiting, self._asked = (new, seen.t), self._asked and len(new) <= len(self._waiting[0]) and bool(new)
        if not new:
            return []
        waited = seen.t - self._waiting[1]
        thrown = any(die.tumbled for die in new)
        if not thrown and not any(die.on_meadow for die in new):
            self._dismiss(new if waited > ASK_AFTER_S else ())  # put aside, or handed on
            return []
        if not thrown and state.choosing_cards:
            self._dismiss(new)  # laid ready while the cards are still being chosen
            return []
        return self._judge(new, seen, state, waited, building)

    def _judge(
        self, new: tuple[Die, ...], seen: Observation, state: State, waited: float, building: bool
    ) -> list[Rolled | Notice]:
        wanted = self.wanted(state)
        lying = tuple(die for die in seen.dice if die.serial in self._dealt_with and self._was_rolled(die))
        colours = tuple(die for die in new if die.top in (*DIE_COLOURS, "0", "unsure"))
        if len(new) == 1 and not new[0].tumbled and _tops(new) == _tops(self._last):
            self._dismiss(new)  # the Kobold's die, pushed aside
            self._last = new
            return []
        if len(new) == 1 and not self._was_nudged(new[0], lying):
            his = self._is_kobold_die(new[0], state, waited)
            if his or self._is_first_kobold_die(new[0], seen, state, waited):
                return self._roll(new, ("0" if new[0].top == "white" else new[0].top,))
        if len(colours) > wanted:
            colours = tuple(sorted(colours, key=_likeliest_first)[:wanted])
        if len(colours) < wanted <= len(lying):
            return []  # the last roll lies there whole, so these are dice of some other game, or no dice
        together, last = len(lying) + len(colours), len(self._last)
        if len(colours) < wanted and lying and (together == last == wanted or last < wanted >= together):
            if self._waiting[1] - self._rolled_at > AMENDS_WITHIN_S:
                # A nudge, a die that the last roll lacked, or the first of dice that are thrown one after another.
                if waited > GIVE_UP_AFTER_S or (not any(die.tumbled for die in new) and waited > ASK_AFTER_S):
                    self._dismiss(new)
                    self._last = (*lying, *colours)
                return []
            colours += lying
            if _tops(colours) == _tops(self._last):
                self._dismiss(new)  # pushed, and not turned
                self._last = colours
                return []
        tops = tuple("white" if die.top == "0" else die.top for die in colours)
        if len(tops) == wanted and "unsure" not in tops:
            self._short_rolls = []
            return self._roll(new, tops, colours)
        nudged = len(new) == 1 and not new[0].tumbled
        readable = sum(top != "unsure" for top in tops)
        if readable and not nudged and (building or (waited > GIVE_UP_AFTER_S and readable >= wanted - 1)):
            self._short_rolls.append(len(tops))
            return self._roll(new, tops + ("unsure",) * (wanted - len(tops)), colours)
        if (
            min(waited, seen.t - seen.lifted_at) > (ASK_AFTER_S / 2 if "unsure" in tops else MISSING_S)
            and not self._asked
            and (colours or len(new) > 1)
            and not nudged
        ):
            self._asked = True
            return [Notice("die_unclear" if "unsure" in tops or len(new) >= wanted else "die_missing")]
        return []

    def wanted(self, state: State) -> int:
        """A box that shows the same few dice twice running has lost one."""
        if self._lost is None:
            last_game = state.setup.box.learned.counts
            self._lost = max(state.setup.box.colour_dice - last_game.colour_dice, 0) if last_game else 0
        recent = self._short_rolls[-2:]
        if len(recent) == 2 and recent[0] == recent[1] < state.setup.box.colour_dice:
            self._lost = state.setup.box.colour_dice - recent[0]
        if len(self._waiting[0]) >= state.setup.box.colour_dice:
            self._lost = 0
        return state.setup.box.colour_dice - self._lost

    def _was_nudged(self, die: Die, lying: Sequence[Die]) -> bool:
        """Beside the rest of the last roll, it is the die that is missing from it, or one that nobody threw."""
        missing = Counter(_tops(self._last)) - Counter(_tops(lying))
        return (
            bool(lying)
            and len(self._last) > 1
            and _tops([die]) == ["white"]
            and (missing["white"] > 0 or not die.tumbled)
        )

    @staticmethod
    def _is_kobold_die(die: Die, state: State, waited: float) -> bool:
        """A blank side and a white dot look alike; the turn tells them apart."""
        if die.top in ("white", "0"):
            his_turn = state.next_player == state.kobold
            if his_turn and die.top == "white":
                return waited > NEXT_DIE_S  # he may have been passed over, and more dice be on their way
            return his_turn or (die.top == "0" and state.kobold is not None and waited > LONE_BLANK_WAIT_S)
        return die.top not in (*DIE_COLOURS, "unsure") and (state.kobold is not None or waited > ASK_AFTER_S)

    def _is_first_kobold_die(self, die: Die, seen: Observation, state: State, waited: float) -> bool:
        if not state.setup.auto or state.kobold or not die.tumbled:
            return False
        if die.top in ("white", "0"):
            if waited < FIRST_BLANK_WAIT_S or die == self._not_kobolds:
                return False
            self._not_kobolds = die
            return self._is_kobolds(die, seen)
        return die.top not in (*DIE_COLOURS, "unsure") and waited >= FIRST_PIPS_WAIT_S

    def _roll(self, new: tuple[Die, ...], tops: tuple[str, ...], dice: tuple[Die, ...] = ()) -> list[Rolled | Notice]:
        dice = dice or new
        self._dismiss(new)
        same_tops = _tops(dice) == _tops(self._last)
        unmoved = sum(any(_distance(die, old) < SAME_SPOT for old in self._last) for die in dice)
        tumbled = [die.tumbled for die in dice]
        lifted, thrown = self._were_lifted, all(tumbled) or (self._were_lifted and any(tumbled))
        self._last, self._were_lifted = dice, False
        if same_tops and (not thrown or unmoved > 1):  # no throw lands several just as they lay
            return []
        if unmoved == len(dice) and not (lifted and thrown) and (same_tops or len(dice) > 1):
            return []
        landed_at = self._waiting[1]
        amends, self._rolled_at = landed_at - self._rolled_at <= AMENDS_WITHIN_S, landed_at
        return [Rolled(tops, amends)]

    def _dismiss(self, dice: Sequence[Die]) -> None:
        self._dealt_with |= {die.serial for die in dice}

    def _was_rolled(self, die: Die) -> bool:
        return any(
            old.serial == die.serial or (old.top == die.top and _distance(old, die) < SAME_SPOT) for old in self._last
        )

    def _follow_last_roll(self, seen: Observation) -> None:
        if not self._last:
            self._last = tuple(die for die in seen.dice if die.on_meadow and die.serial in self._dealt_with)
        elif not any(self._was_rolled(die) for die in seen.dice) and seen.complete and not self._were_lifted:
            self._were_lifted, self._lifted_at = True, seen.t


def _likeliest_first(die: Die) -> tuple[bool, bool, bool, int]:
    """What has lain there since before the throw is the likeliest to be no die of this roll."""
    return not die.on_meadow, die.top in ("0", "unsure"), not die.tumbled, -die.serial


def _tops(dice: Sequence[Die]) -> list[str]:
    return sorted("white" if die.top == "0" else die.top for die in dice)


def _distance(a: Die, b: Die) -> float:
    return hypot(a.x - b.x, a.y - b.y)
