"""Unruly children round printed sheets. They keep their own truth, and never look at the rules' code."""

import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf

from companion.app.game import Game
from companion.app.lines import Line
from companion.audio.silent_speaker import SilentSpeaker
from companion.lab.evidence.camera import PLOTS, ROLL_UNSEEN, UNDERSIDE_UNREAD, Built, Camera
from companion.perception.cards import Drawing
from companion.rules.box import BUILDING_COLOURS, DIE_COLOURS, Card, Piece
from companion.rules.houses import Stone
from companion.rules.state import Kind, Setup
from companion.storage.boxfile import default_box
from companion.storage.journal import Journal
from companion.storage.party import Party
from companion.world.observation import Observation

# What all children do, each as a share of turns.
THROWS_TWICE = 0.04
AWAY = 0.03
PASSED_OVER = 0.02
SLIPS = 0.15
ACCIDENT = 0.05
LONG_PAUSE = 0.02
HABITS = {"throws": 0.1, "handfuls": 0.7, "crashes": 0.08, "hurry": 0.4, "peeks": 1.0, "clutter": 0.1}
"""The same for children who have that habit."""

BOX = default_box()
BLUE = ("blue", "cube")
SAFE_STONES, MOST_TURNS = 7, 600


class _Over(Exception):
    pass


class Children:
    colour_dice = BOX.colour_dice

    def __init__(self, seed: int, journal: Journal | None = None, report: Callable[[Line], None] | None = None) -> None:
        self.rng = rng = random.Random(seed)
        game = rng.choice([1, 2])
        self.setup = Setup(rng.randint(game + 1, 6), game, rng.choice(["exact", "free"]), BOX)
        self.lines: list[Line] = []
        self.game = Game(Party(self.setup), SilentSpeaker(), report or self.lines.append, journal)
        self.camera = Camera(seed, self.setup.players, BOX)
        self.dwarves = list(range(1, self.setup.players + 2 - game))
        shapes = [piece.shape for card in BOX.cards for piece in card.stones]
        self.supply = Counter[Kind](zip(rng.sample(BUILDING_COLOURS * 10, 40), shapes, strict=True))
        self.blue, self.pile = rng.sample([True] * 3 + [False] * 9, 12), rng.sample(BOX.cards, 12)
        self.houses: dict[int, list[Built]] = {plot: [] for plot in PLOTS}
        self.owners, self.cards, self.finished = dict[int, int](), dict[int, Card](), set[int]()
        self.tower, self.t, self.ended_at, self.habits = 0, 0.0, inf, set[str]()
        self.away: int | None = None
        self.winner: str | None = None
        self.toppled: list[int] = []
        self.throws: list[tuple[float, int | None]] = []
        """When, and whose roll it was. A second throw is nobody's."""
        self.slips: list[tuple[float, float]] = []
        """From when until when a stone stood that its child had no right to."""
        self._left_over: Callable[[], None] | None = None
        """The rest of a turn that the next child did not wait for."""

    def rolls_heard(self) -> list[bool]:
        """For each roll that the game announced, whether it went to the child whose roll it was."""
        times = [t for t, _ in self.throws]
        rolls = [line for line in self.lines if line["event"] == "roll"]
        return [roll["player"] == self.throws[bisect_left(times, roll["t"]) - 1][1] for roll in rolls]

    def slips_heard(self) -> list[bool]:
        """For each slip that the game called, whether there was one."""
        called = [line["t"] for line in self.lines if line["event"] == "slip"]
        return [any(start < t <= end for start, end in self.slips) for t in called]

    def play(self) -> None:
        self.camera.laid_loose([*self.supply.elements(), *[BLUE] * len(self.blue)])
        self.look()
        for dwarf in self.dwarves:
            for _ in range(2):
                self.take_card(dwarf)
        with suppress(_Over):
            for turn in range(MOST_TURNS):
                self.take_turn(turn % self.setup.players + 1)
        self.ended_at = self.t
        for _ in range(4):
            self.look(5)

    def look(self, seconds: float = 1.2, hand_over: int | None = None) -> None:
        """A few frames. The first flickers, and a plot may stay covered throughout."""
        leaned_over = self.rng.choice(PLOTS) if self.chance(0.2) and not self.winner else None
        covered = tuple(sorted({plot for plot in (hand_over, leaned_over) if plot}))
        loose = self.supply + Counter({BLUE: len(self.blue)})
        still = self.camera.observe(self.t, self.houses, loose, self.away, covered)
        for index, delay in enumerate((0.1, 0.3, 0.5, seconds - 0.05, seconds)):
            seen = replace(still, t=self.t + delay)
            self.frame(self.camera.flickering(seen) if index == 0 else seen)
        self.t += seconds

    def frame(self, seen: Observation) -> None:
        self.game.observe(seen)
        self.game.speak(seen.t)

    def landed(self, player: int, tops: Sequence[str], counts: bool) -> None:
        """For a listener."""

    def turned_over(self, symbol: bool) -> None:
        """For a listener."""

    def placed(self, player: int | None, built: Built) -> None:
        """For a listener: a stone that the player has taken for their roll. With no player, it only seems so."""

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def does(self, habit: str) -> bool:
        return habit in self.habits and self.chance(HABITS[habit])

    def take_turn(self, player: int) -> None:
        if self.away is None and self.chance(AWAY):
            self.away = player
            self.look()
        elif not (self.setup.players > 2 and self.away is None and self.chance(PASSED_OVER)):
            self.away = None if self.away == player else self.away
            (self.dwarf_turn if player in self.dwarves else self.kobold_turn)(player)
            if self.away is None and not self._left_over and self.chance(THROWS_TWICE):
                self.throw(player, self.tops(player), counts=False)
            self.away = None
            if self.chance(LONG_PAUSE):
                self.look(600)

    def take_card(self, dwarf: int) -> None:
        if self.pile:
            plot = len(self.owners) + 1
            self.owners[plot], self.cards[plot] = dwarf, self.pile.pop()
            self.lay(plot)

    def lay(self, plot: int) -> None:
        self.show(plot)

    def show(self, plot: int) -> None:
        if self.setup.side == "exact":
            card = self.cards[plot]
            self.camera.cards = () if card.id in self.camera.unread_cards else (Drawing(card.stones, (0, 0)),)
            self.look()
            self.camera.cards = ()
            self.look()

    def tops(self, player: int) -> list[str]:
        if player in self.dwarves:
            return self.rng.choices(DIE_COLOURS, k=self.colour_dice)
        return [self.rng.choice(["0", "1", "1", "2", "3", "kobold"])]

    def throw(self, player: int, tops: Sequence[str], counts: bool = True) -> None:
        camera = self.camera
        arms, seen = camera.arms(player), not camera.chance(ROLL_UNSEEN)
        if camera.dice:
            camera.dice, camera.lifted_by, camera.lifted_at = (), arms, self.t
        self.look()
        self.throws.append((self.t + 0.01, player if counts else None))
        self.landed(player, tops, counts)
        for number, top in enumerate(tops, start=1):
            if number == len(tops) > 1 and self.does("throws"):  # it fell off the table
                self.look(self.rng.uniform(3, 5))
            camera.dice += (camera.die(top, arms),) if seen else ()
            if self.chance(0.1):
                self.look()
        self.look(3.5)
        if self.chance(0.1):  # slid aside
            camera.dice = tuple(replace(d, serial=next(camera.serials), x=d.x + 2, tumbled=False) for d in camera.dice)
            self.look()
        finish, self._left_over = self._left_over, None
        if finish:
            finish()

    def dwarf_turn(self, player: int) -> None:
        self.throw(player, tops := self.tops(player))
        for _ in range(tops.count("blue") if self.setup.game == 1 else 0):
            self.take(BLUE)
            self.turned_over(symbol := self.blue.pop())
            if self.chance(0.9 if symbol else 0.5) and not self.does("peeks"):
                read = not self.camera.chance(UNDERSIDE_UNREAD)
                self.camera.undersides = ("symbol" if symbol else "plain",) if read else ()
                self.look()
                self.camera.undersides = ()
            self.grow_tower()
            if symbol:
                self.topple([player])
        began, kept = self.t, self.chance(SLIPS) and self.slip(player, tops)
        self.slips += [(began, inf if kept else self.t)] if self.t > began else []
        used = [top for top in tops if top != "blue" and not self.chance(0.05)]
        late = used.pop() if used and not kept and self.does("hurry") else None
        for top in used:
            self.build(player, top)
        if kept:
            self.slips[-1] = began, self.t  # any later stone of this turn may be the one too many
        if late:
            self._left_over = partial(self.end_turn, player, late)
        else:
            self.end_turn(player)

    def end_turn(self, player: int, last_top: str | None = None) -> None:
        if last_top:
            self.build(player, last_top)
        elif self.chance(ACCIDENT):
            self.accident(player)
        elif self.tower > 2 and self.does("crashes"):
            standing, self.camera.tower = self.camera.tower, replace(self.camera.tower, count=1)
            self.look(4)
            self.camera.tower = standing
            self.look()
        elif self.owners and self.does("clutter"):
            toy = Stone(self.rng.choice(BUILDING_COLOURS), Piece("brick", 4, 0, 2, 1), True, False, certain=False)
            self.camera.ghosts = {self.rng.choice(list(self.owners)): toy}
            self.look(2)
            self.camera.ghosts = {}
        for plot, stones in self.houses.items():
            if stones and plot in self.cards and self.game.state.house(plot).card is None:
                self.show(plot)  # the voice asks for it
        if not self.unfinished([player]):
            self.take_card(player)

    def kobold_turn(self, player: int) -> None:
        self.throw(player, tops := self.tops(player))
        if tops == ["kobold"]:
            self.topple(self.dwarves)
        for _ in range(int(tops[0]) if tops[0].isdigit() else 0):
            self.take(BLUE)
            self.blue.pop()
            self.grow_tower()

    def grow_tower(self) -> None:
        self.tower += 1
        self.camera.tower_grew()
        if not self.blue:
            self.winner = "kobold"
            raise _Over
        self.look()

    def unfinished(self, players: Iterable[int]) -> list[int]:
        return [plot for plot, owner in self.owners.items() if owner in players and plot not in self.finished]

    def topple(self, players: Iterable[int]) -> None:
        if (begun := [plot for plot in self.unfinished(players) if self.houses[plot]]) and not self.chance(0.15):
            self.toppled.append(plot := self.rng.choice(begun))
            self.clear(plot)
            self.look()

    def take(self, kind: Kind) -> None:
        self.camera.taken(kind, len(self.blue) if kind == BLUE else self.supply[kind])
        self.supply -= Counter([kind])

    def clear(self, plot: int, keep: int = 0) -> list[Stone]:
        stones, self.houses[plot] = [built.stone for built in self.houses[plot][keep:]], self.houses[plot][:keep]
        self.supply += Counter(stone.kind for stone in stones)
        self.camera.laid_loose(stone.kind for stone in stones)
        return stones

    def put(self, plot: int, stone: Stone, player: int, slip: bool = False) -> Built:
        self.take(stone.kind)
        self.look(3 if self.does("handfuls") else 0.7, hand_over=plot if self.chance(0.3) else None)
        self.houses[plot].append(built := self.camera.built(self.t, plot, stone, player, slip))
        return built

    def slip(self, player: int, tops: Sequence[str]) -> bool:
        """Takes a stone of a colour that no die shows. Returns True if it stays."""
        others = [colour for colour in BUILDING_COLOURS if colour not in tops and "white" not in tops]
        if self.supply.total() < 2 or not (choice := self.choice(self.unfinished([player]), others)):
            return False
        self.placed(player, self.put(*choice, player, slip=True))
        self.look(3.6)
        if self.setup.side == "free" and self.chance(0.5):
            self.note_finished(choice[0])
            return True
        self.clear(choice[0], keep=-1)
        self.look()
        return False

    def accident(self, player: int) -> None:
        plot = self.rng.choice(PLOTS)
        if len(self.houses[plot]) > 1:
            self.camera.houses[plot] = replace(self.camera.houses[plot], fell_at=self.t)
        for stone in self.clear(plot):
            self.put(plot, stone, self.owners.get(plot, player))
        self.look()

    def choice(self, plots: Sequence[int], colours: Sequence[str]) -> tuple[int, Stone] | None:
        for plot in plots:
            built = [built.stone.piece for built in self.houses[plot]]
            for colour, shape in sorted(self.supply):
                pieces = [Piece(shape, len(built) % 4, len(built) // 4, 1, 1)]
                if self.setup.side == "exact":
                    pieces = [piece for piece in self.cards[plot].stones if piece.shape == shape and piece not in built]
                if pieces and colour in colours:
                    return plot, Stone(colour, pieces[0])
        return None

    def build(self, player: int, top: str) -> None:
        own = self.unfinished([player])
        plots = own + (self.unfinished(self.dwarves) if not own or self.chance(0.3) else [])
        plots += [2 * player] if self.setup.side == "free" else []
        if choice := self.choice(plots, BUILDING_COLOURS if top == "white" else [top]):
            self.placed(player, self.put(*choice, player))
            self.note_finished(choice[0])
            if not self.supply:
                self.winner = "dwarves"
                raise _Over
            self.look()
            if ghost := self.camera.imagined(self.t, choice[0], player):
                self.placed(None, ghost)
                self.look(3)
                self.camera.ghosts = {}

    def note_finished(self, plot: int) -> None:
        if len(self.houses[plot]) >= (len(self.cards[plot].stones) if self.setup.side == "exact" else SAFE_STONES):
            self.finished.add(plot)
