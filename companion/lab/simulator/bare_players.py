"""Restless children who play a whole game with the box alone, and their habits."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import Any

from companion.lab.simulator.bare_film import LAID_OUT, BareFilm
from companion.lab.simulator.bare_stage import BareStage
from companion.lab.simulator.clutter import play_with_car, put_clutter
from companion.lab.simulator.pieces import pick
from companion.lab.simulator.players import Choice, FamilyGame, House
from companion.layout import KOBOLD
from companion.rules.box import DIE_COLOURS, Box

PILE_FACE_UP_PROB = 0.3
"""That the pile shows the side that is played."""
HABIT_PROB = {"die falls": 0.1, "house falls": 0.08, "tower falls": 0.05, "hurry": 0.5, "car": 0.15}
"""For each turn, among children with that habit."""
FIRST_TIME_PROB = 0.5
"""Until it has happened once, so that a short game has it too."""
HURRIED_WAITS_S = 1.2, 0.3
"""After a roll, and after a stone."""


class BareGame(FamilyGame):
    """A building is known by a `box` around its foot, and a card event names only the card.

    `habits` are names from `plan.HABITS`. They do not change what the dice show. `antics` counts what was done of
    `HABIT_ODDS`.
    """

    after_roll_s, after_stone_s = 2.0, 0.6
    most_turns = 200
    film: BareFilm
    stage: BareStage

    def __init__(self, film: BareFilm, box: Box, game: int, habits: Collection[str] = ()) -> None:
        super().__init__(film, box, game, film.stage.side)
        self.rng, self._dice_rng, self._habit_rng = self.rng.spawn(3)
        self.habits, self.antics = habits, Counter[str]()
        self._left_over: Callable[[], None] | None = None
        """The rest of a turn that the next child did not wait for."""
        self._peeked_symbol: dict[str, Any] | None = None
        if "hurry" in habits:
            self.after_roll_s, self.after_stone_s = HURRIED_WAITS_S
        self.stage.put_pile(self._pile, self.stage.side if self.rng.random() < PILE_FACE_UP_PROB else None)

    def _does(self, habit: str, antic: str) -> bool:
        probs = HABIT_PROB[antic] if self.antics[antic] else FIRST_TIME_PROB
        if done := habit in self.habits and self._habit_rng.random() < probs:
            self.antics[antic] += 1
        return done

    def _prepare(self) -> None:
        if "clutter" in self.habits:
            put_clutter(self.stage)
        self.stage.throw([pick(self.rng, DIE_COLOURS) for _ in range(self._box.colour_dice)])

    def _note(self, line: dict[str, Any]) -> None:
        if plot := line.pop("plot", None):
            line["box"] = self.stage.foot_box(plot)
        super()._note(line)

    def _leaves(self, turn: int) -> bool:
        """Not in the first round, which shows who plays."""
        return turn >= self._players and not self._left_over and super()._leaves(turn)

    def _take_cards(self, player: int, count: int) -> None:
        """On the free side too, a child whose buildings are all finished takes a new card."""
        film, began = self.film, self.film.t
        film.child, cards = player - 1, [self._pile.pop() for _ in range(min(max(count, 1), len(self._pile)))]
        for card in cards:
            self._houses[film.lay_card(card, then_wait=0.2)] = House(player, card if self.exact else None)
        for card in cards if self.exact else ():
            film.wait_for_sight([f"card {card.id}"])
            self._note({"event": "card", "card": card.id, "from": began, "t": film.t})
        film.wait(1.0 if cards else 0)

    def _throw(self, dice: list[str], then_wait: float) -> list[str]:
        if "throws" not in self.habits:
            return super()._throw(dice, then_wait)
        return self.film.roll_at_place(*dice, then_wait=then_wait, one_falls=self._does("throws", "die falls"))

    def _roll(self, player: int, dice: list[str]) -> None:
        super()._roll(player, dice)
        if self._left_over:
            finish, self._left_over = self._left_over, None
            finish()
            self.film.child = player - 1

    def _look_under_blue(self, symbol: bool) -> None:
        if "peeks" in self.habits:
            began = self.film.t
            self.film.peek_at_blue()
            if symbol:
                self._peeked_symbol = {"event": "symbol", "optional": True, "from": began, "t": self.film.t}
                self._note(self._peeked_symbol)
        elif symbol:
            super()._look_under_blue(symbol)
        else:
            self.film.show_blue(False, 2)

    def _topple(self, player: int | None) -> None:
        """A symbol that was only peeked at can be told from the house that falls for it."""
        super()._topple(player)
        if self._peeked_symbol:
            self._peeked_symbol["t"], self._peeked_symbol = self.events[-1]["t"], None

    def _clear(self, plot: int) -> None:
        if "crashes" not in self.habits:
            return super()._clear(plot)
        keys = list(self.film.knock_over(plot, self._habit_rng.uniform(1, 3)))
        for first in range(0, len(keys), 2):
            self.film.put_back(*keys[first : first + 2], then_wait=0)
        return None

    def _use_dice(self, player: int, allowed: list[list[str]]) -> None:
        if "handfuls" in self.habits:
            steps = [partial(self._build_stone, choice) for choice in self._take_handful(player, allowed)]
        else:
            steps = [partial(self._build, player, colours) for colours in allowed]
        last = steps.pop() if steps and self._does("hurry", "hurry") else None
        for step in steps:
            step()
        if last:
            self._left_over = partial(self._finish_late, player, last)
        else:
            self._end_turn(player)

    def _take_handful(self, player: int, allowed: list[list[str]]) -> list[Choice]:
        """Each stone is chosen as if those before it were built."""
        houses, choices = self._houses, []
        self._houses = {
            plot: replace(house, built=[*house.built], rows=[*house.rows]) for plot, house in houses.items()
        }
        for colours in allowed:
            if choice := self._stone_for(player, colours):
                plot, colour, piece, row = choice
                self._houses[plot].add(piece, row)
                self.film.take_stone(colour, piece.shape)
                choices.append(choice)
        self._houses = houses
        if choices:
            stones = [(colour, piece.shape) for _, colour, piece, _ in choices]
            self.film.lay_out(stones, self.stage.site_of(str(choices[0][0])))
        return choices

    def _finish_late(self, player: int, build: Callable[[], None]) -> None:
        self.film.child = player - 1
        build()
        if not self._unfinished(player):
            self._take_cards(player, 1)

    def _stones_left(self) -> bool:
        return super()._stones_left() or bool(self.stage.on(LAID_OUT))

    def _end_turn(self, player: int) -> None:
        own = [plot for plot, house in self._houses.items() if house.owner == player and len(house.built) > 1]
        if own and self._does("crashes", "house falls"):
            plot = int(self._habit_rng.choice(own))
            with self._event("house_fell", plot=plot, optional=True):
                self._fall(plot)
        elif len(self.stage.on(KOBOLD)) > 2 and self._does("crashes", "tower falls"):
            self._fall(KOBOLD)
            self.film.wait(1.2)
        if self._does("clutter", "car"):
            play_with_car(self.film)
        super()._end_turn(player)

    def _fall(self, plot: int | str) -> None:
        self.film.set_up(self.film.knock_over(plot, self._habit_rng.uniform(1.5, 4)), 0)
