"""Restless children who play a whole game on sheets, and note its true events.

They keep their own truth, and never look at the rules' code.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from companion.lab.simulator.film import Film
from companion.lab.simulator.pieces import pick
from companion.lab.simulator.scene import shift
from companion.lab.simulator.stage import LIGHTS, MOST_ASKEW_DEG
from companion.layout import KOBOLD, MEADOW
from companion.rules.box import BUILDING_COLOURS, DIE_COLOURS, PLOT_COUNT, SHAPES, Box, Card, Piece

SAFE_STONES = 7
KOBOLD_DIE = ("0", "1", "2", "2", "3", "kobold")
CHANCES = {
    "slip": 0.15,
    "rummage": 0.2,
    "straighten": 0.15,
    "throw twice": 0.06,
    "away": 0.06,
    "nudge": 0.15,
    "peek": 0.25,
}
"""For each turn. A child who peeks does not show the blue stone."""
Choice = tuple[int, str, Piece, int]
"""A stone to build: its plot, colour, place and row."""


class _GameOver(Exception):
    pass


@dataclass
class House:
    owner: int
    card: Card | None
    built: list[Piece] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    finished: bool = False

    def add(self, piece: Piece, row: int) -> bool:
        """Returns whether that stone finished the house."""
        self.built.append(piece)
        self.rows.append(row)
        if self.finished or len(self.built) < (len(self.card.stones) if self.card else SAFE_STONES):
            return False
        self.finished = True
        return True


class FamilyGame:
    after_roll_s, after_stone_s = 2.5, 1.1
    most_turns = 60

    def __init__(self, film: Film, box: Box, game: int, side: str) -> None:
        self.film, self.stage, self.rng, self.game, self.exact = film, film.stage, film.rng, game, side == "exact"
        self.events: list[dict[str, Any]] = []
        self.second_throws = 0
        self._dice_rng = self.rng
        self._players, self._box = len(film.children), box
        self._pile = [box.cards[index] for index in self.rng.permutation(len(box.cards))]
        self._symbols = list(self.rng.permutation(box.blue_stones) < 3)
        self._houses: dict[int, House] = {}

    def play(self) -> None:
        film, rng, dwarves = self.film, self.rng, self._players + 1 - self.game
        film.tower_plan = ((3, 1), (2, 2), (3, 2))[rng.integers(3)]
        self._prepare()
        film.wait(4)
        for dwarf in range(1, dwarves + 1):
            self._take_cards(dwarf, 2)
        upsets = dict(zip(rng.integers(3, 14, 2).tolist(), (self._knock, self._switch_lamp), strict=True))
        with suppress(_GameOver):
            for turn in range(self.most_turns):
                player = turn % self._players + 1
                upsets.get(turn, lambda: None)()
                if player > dwarves:
                    self._kobold_turn(player)
                elif self._leaves(turn):
                    film.away = {player - 1}
                    film.wait(4)
                else:
                    self._dwarf_turn(player)
                    film.away = set()
        film.wait(9)

    def _chance(self, of: str) -> bool:
        return bool(self.rng.random() < CHANCES[of])

    def _leaves(self, turn: int) -> bool:
        return self._players > 2 and not self.film.away and self._chance("away")

    @contextmanager
    def _event(self, event: str, then_wait: float = 1.3, **details: object) -> Iterator[None]:
        line = {"event": event, **details, "from": self.film.t}
        yield
        place = {"roll": "dice", "symbol": MEADOW, "tower": KOBOLD}.get(event, str(details.get("plot")))
        keys = self.stage.on(place)[-3 if event == "roll" else -1 :]
        self.film.wait_for_sight(keys, None if keys else self.stage.site_of(place))
        self._note(line | {"t": self.film.t})
        self.film.wait(then_wait)

    def _note(self, line: dict[str, Any]) -> None:
        self.events.append(line)

    def _prepare(self) -> None:
        for sheet in (KOBOLD, *map(str, range(1, PLOT_COUNT + 1))):
            degrees = self.rng.uniform(-1, 1) * MOST_ASKEW_DEG * self.rng.choice([0.4, 1])
            self.stage.set_site(sheet, degrees, self.rng.normal(0, 6), self.rng.uniform(-10, 4))

    def _knock(self) -> None:
        x, y, _ = self.stage.viewpoint.target
        self.stage.viewpoint = replace(self.stage.viewpoint, target=(x + 9, y - 6, 0), azimuth_deg=1)

    def _switch_lamp(self) -> None:
        self.stage.light(pick(self.rng, list(LIGHTS)))

    def _take_cards(self, player: int, count: int) -> None:
        film, cards, began = self.film, [self._pile.pop() for _ in range(min(count, len(self._pile)))], self.film.t
        film.child = player - 1
        for card in cards:
            self._houses[len(self._houses) + 1] = House(player, card if self.exact else None)
        if self.exact and cards:
            film.pick_up_dice()
            film.reach(self.stage.spot(MEADOW), lambda: self.stage.lay_cards(cards), 0)
            film.wait_for_sight(["cards"], self.stage.spot(MEADOW, 70 * (len(cards) - 1)))
            for plot, card in enumerate(cards, start=len(self._houses) - len(cards) + 1):
                self.events.append(
                    {"event": "card", "player": player, "plot": plot, "card": card.id, "from": began, "t": film.t}
                )
            film.wait(2.8)
            film.reach(self.stage.spot(MEADOW), lambda: self.stage.lay_cards(()), 0.5)

    def _throw(self, dice: list[str], then_wait: float) -> list[str]:
        return self.film.roll(*dice, then_wait=then_wait)

    def _roll(self, player: int, dice: list[str]) -> None:
        self.film.child = player - 1
        with self._event("roll", self.after_roll_s, player=player, dice=dice):
            keys = self._throw(dice, 0)
        if self._chance("nudge"):
            self.film.reach(
                self.stage.things[keys[0]][0].pose[:2, 3], lambda: self.stage.move(keys[0], shift(7, 5)), 0.6
            )

    def _kobold_turn(self, player: int) -> None:
        self._roll(player, [top := pick(self._dice_rng, KOBOLD_DIE)])
        if top == "kobold":
            self._topple(None)
        for left in reversed(range(int(top) if top.isdigit() else 0)):
            self._grow_tower(optional=left > 0)

    def _dwarf_turn(self, player: int) -> None:
        film, dice = self.film, [pick(self._dice_rng, DIE_COLOURS) for _ in range(self._box.colour_dice)]
        self._roll(player, dice)
        blues = dice.count("blue") if self.game == 1 else 0
        for left in reversed(range(blues)):
            self._look_under_blue(symbol := bool(self._symbols[-1]))
            self._grow_tower(optional=left > 0)
            if symbol:
                self._topple(player)
        if self._chance("rummage"):
            film.rummage(rng=self.rng)
        if self._chance("slip") and "white" not in dice:
            self._slip(player, [colour for colour in BUILDING_COLOURS if colour not in dice])
        self._use_dice(player, [list(BUILDING_COLOURS) if top == "white" else [top] for top in dice if top != "blue"])

    def _use_dice(self, player: int, allowed: list[list[str]]) -> None:
        """`allowed` has the colours that each die allows."""
        for colours in allowed:
            self._build(player, colours)
        self._end_turn(player)

    def _end_turn(self, player: int) -> None:
        film = self.film
        if self._chance("straighten") and (begun := [plot for plot, house in self._houses.items() if house.built]):
            film.straighten(str(self.rng.choice(begun)), self.rng.normal(0, 12), self.rng.normal(0, 5))
        if not self._unfinished(player):
            self._take_cards(player, int(self.exact))
        if self._chance("throw twice") and len(self.events) > 12:
            self._throw([pick(self.rng, DIE_COLOURS) for _ in range(self._box.colour_dice)], 4)
            self.second_throws += 1

    def _look_under_blue(self, symbol: bool) -> None:
        if symbol:
            with self._event("symbol", 2):
                self.film.show_blue(True, 0)
        elif not self._chance("peek"):
            self.film.show_blue(False, 2)

    def _unfinished(self, player: int | None) -> list[int]:
        return [plot for plot, house in self._houses.items() if player in (None, house.owner) and not house.finished]

    def _grow_tower(self, optional: bool) -> None:
        self._symbols.pop()
        with self._event("tower", height=self._box.blue_stones - len(self._symbols), optional=optional):
            self.film.add_to_tower(0)
        if not self._symbols:
            self.events[-1]["optional"] = False
            self._end("kobold")

    def _end(self, winner: str) -> None:
        self.events.append(
            {"event": "game_over", "winner": winner} | {key: self.events[-1][key] for key in ("from", "t")}
        )
        raise _GameOver

    def _topple(self, player: int | None) -> None:
        if begun := [plot for plot in self._unfinished(player) if self._houses[plot].built]:
            with self._event("house_toppled", 2, plot=begun[0]):
                self._clear(begun[0])
            self._houses[begun[0]].built, self._houses[begun[0]].rows = [], []

    def _clear(self, plot: int) -> None:
        self.film.put_back(*self.stage.on(str(plot)), then_wait=0)

    def _places(self, house: House) -> Iterator[tuple[Piece, int]]:
        """Where a next stone could stand, and in which row."""
        if house.card:
            lacking = [piece for piece in house.card.stones if piece not in house.built]
            yield from ((piece, 0) for piece in lacking if all(other.y + other.h > piece.y for other in lacking))
            return
        for shape in self.rng.permutation(SHAPES).tolist():
            w, h = self.stage.stones.sizes[shape][:: -1 if shape == "brick" and self.rng.random() < 0.4 else 1]
            for row, x in self.rng.permutation(
                [(row, x) for row in (0, 1) for x in range(max(int(4 - w), 1))]
            ).tolist():
                own = [p for p, r in zip(house.built, house.rows, strict=True) if r == row and x - p.w < p.x < x + w]
                top = max(own, key=lambda piece: piece.y + piece.h, default=None)
                if top is None or (top.shape not in ("triangle", "half_round") and top.y + top.h < 4):
                    yield Piece(shape, x, top.y + top.h if top else 0, w, h), row

    def _choice(self, plots: list[int], colours: list[str]) -> Choice | None:
        for plot in plots:
            for piece, row in self._places(self._houses[plot]):
                if colour := next((c for c in colours if self.stage.find("supply", c, piece.shape)), None):
                    return plot, colour, piece, row
        return None

    def _put(self, plot: int, colour: str, piece: Piece, row: int) -> str:
        card = self._houses[plot].card
        width = max(own.x + own.w for own in card.stones) if card else 3
        return self.film.build(plot, colour, piece, 0, -1.1 * row, width)

    def _slip(self, player: int, colours: list[str]) -> None:
        if choice := self._choice(self._unfinished(player), colours):
            with self._event("slip", 4, plot=choice[0]):
                key = self._put(*choice)
            self.film.put_back(key)

    def _stone_for(self, player: int, colours: list[str]) -> Choice | None:
        plots = self._unfinished(player) or (self._unfinished(None) if self.exact and not self._pile else [])
        return self._choice(plots + ([] if self.exact else [2 * player - 1, 2 * player]), colours)

    def _build(self, player: int, colours: list[str]) -> None:
        if choice := self._stone_for(player, colours):
            self._build_stone(choice)

    def _stones_left(self) -> bool:
        return any(self.stage.find("supply", colour) for colour in BUILDING_COLOURS)

    def _build_stone(self, choice: Choice) -> None:
        plot, house, began = choice[0], self._houses[choice[0]], self.film.t
        self.film.wait_for_sight([self._put(*choice)])
        times = {"from": began, "t": self.film.t}
        if house.add(*choice[2:]):
            self._note({"event": "house_complete", "plot": plot} | times)
        if not self._stones_left():
            self.events.append({"event": "game_over", "winner": "dwarves"} | times)
            raise _GameOver
        self.film.wait(self.after_stone_s)
