"""Unruly children at a table that is seen badly. They keep their own truth, and never look at the rules' code."""

import random
from collections import Counter
from dataclasses import replace
from itertools import count

from companion.app.game import Game
from companion.audio.speakers import SilentSpeaker
from companion.perception.cards import Drawing
from companion.rules.box import BUILDING_COLOURS, DIE_COLOURS, Piece, Stock
from companion.rules.houses import Stone
from companion.rules.state import Setup
from companion.storage.boxfile import default_box
from companion.storage.party import Party
from companion.world.observation import Die, HouseView, MeadowView, Observation, TowerView

PLOTS = range(1, 13)
SHEETS = ("meadow", "kobold", *map(str, PLOTS))
BOX = default_box()


class Over(Exception):
    pass


class Children:
    def __init__(self, seed, journal=None, report=None):
        self.rng = rng = random.Random(seed)
        game = rng.choice([1, 2])
        self.setup = Setup(rng.randint(game + 1, 6), game, rng.choice(["exact", "free"]), BOX)
        self.lines = []
        self.game = Game(Party(self.setup), SilentSpeaker(), report or self.lines.append, journal)
        self.dwarves = list(range(1, self.setup.players + 2 - game))
        shapes = [piece.shape for card in BOX.cards for piece in card.stones]
        self.supply = Counter(zip(rng.sample(BUILDING_COLOURS * 10, 40), shapes, strict=True))
        self.blue = rng.sample([True] * 3 + [False] * 9, 12)
        self.pile = rng.sample(BOX.cards, 12)
        self.houses, self.arrivals = {plot: [] for plot in PLOTS}, Counter()
        self.owners, self.cards, self.finished = {}, {}, set()
        self.tower = self.hidden_in_tower = 0
        self.dice, self.on_meadow, self.shown = (), (), ()
        self.serials, self.t, self.winner = count(), 0.0, None

    def chance(self, odds):
        return self.rng.random() < odds

    def look(self, seconds=1.2):
        """A few frames. The first is full of gaps and misreadings, and a plot may stay hidden throughout."""
        moved, hidden = self.t, self.rng.choice(PLOTS) if self.chance(0.2) and not self.winner else None
        for index, delay in enumerate((0.1, 0.3, 0.5, seconds - 0.05, seconds)):
            houses = {p: HouseView(tuple(s), self.arrivals[p]) for p, s in self.houses.items() if p != hidden}
            stock = self.supply + Counter({("blue", "cube"): len(self.blue)})
            supply = tuple(Stock(*kind, number) for kind, number in sorted(stock.items()))
            tower = TowerView(self.tower - self.hidden_in_tower, self.tower)
            cards, meadow = {"meadow": self.shown}, MeadowView(self.on_meadow)
            seen = Observation(moved + delay, SHEETS, True, moved, self.dice, meadow, cards, houses, tower, supply)
            self.game.observe(self.misread(seen) if index == 0 else seen)
            self.game.speak(seen.t)
        self.t += seconds

    def misread(self, seen):
        dice = tuple(replace(d, top="unsure") if self.chance(0.1) else d for d in seen.dice if not self.chance(0.1))
        houses = {p: replace(h, stones=h.stones[:-1]) if self.chance(0.1) else h for p, h in seen.houses.items()}
        return replace(seen, dice=dice, houses=houses, supply=None, meadow=None, tower=None, cards={})

    def play(self):
        self.look()
        for dwarf in self.dwarves:
            for _ in range(2):
                self.take_card(dwarf)
        try:
            for turn in range(600):
                player = turn % self.setup.players + 1
                if not self.chance(0.03):
                    self.dwarf_turn(player) if player in self.dwarves else self.kobold_turn()
                if self.chance(0.02):
                    self.look(600)
        except Over:
            self.look(5)
            self.look(5)

    def take_card(self, dwarf):
        if self.pile:
            plot = len(self.owners) + 1
            self.owners[plot], self.cards[plot] = dwarf, self.pile.pop()
            self.show(plot)

    def show(self, plot):
        if self.setup.side == "exact":
            self.shown = (Drawing(self.cards[plot].stones, (0, 0)),)
            self.look()
            self.shown = ()
            self.look()

    def throw(self, tops):
        self.dice = ()
        self.look()
        seen_tops = [top if len(tops) == 1 or not self.chance(0.02) else "unsure" for top in tops]
        for top in seen_tops:
            self.dice += (Die(next(self.serials), top, self.rng.uniform(0, 9), self.rng.uniform(0, 6)),)
            if self.chance(0.1):
                self.look()
        self.look(3.5)
        if self.chance(0.1):
            self.dice = tuple(replace(die, serial=next(self.serials), x=die.x + 2, tumbled=False) for die in self.dice)
            self.look()

    def dwarf_turn(self, player):
        tops = self.rng.choices(DIE_COLOURS, k=3)
        self.throw(tops)
        for _ in range(tops.count("blue") if self.setup.game == 1 else 0):
            if self.blue[-1] and self.chance(0.8) or self.chance(0.5):
                self.on_meadow = ("symbol" if self.blue[-1] else "plain",)
                self.look()
                self.on_meadow = ()
            if self.grow_tower():
                self.topple([player])
        if self.chance(0.1):
            self.slip(player)
        for top in tops:
            if top != "blue" and not self.chance(0.05):
                self.build(player, top)
        if self.chance(0.05):
            self.accident()
        for plot, stones in self.houses.items():
            if stones and plot in self.cards and self.game.state.house(plot).card is None:
                self.show(plot)
        if not self.unfinished([player]):
            self.take_card(player)

    def kobold_turn(self):
        top = self.rng.choice(["0", "1", "1", "2", "3", "kobold"])
        self.throw([top])
        if top == "kobold":
            self.topple(self.dwarves)
        for _ in range(int(top) if top.isdigit() else 0):
            self.grow_tower()

    def grow_tower(self):
        symbol = self.blue.pop()
        self.tower += 1
        self.hidden_in_tower += self.tower > 4 and self.hidden_in_tower < 3 and self.chance(0.2)
        if not self.blue:
            self.winner = "kobold"
            raise Over
        self.look()
        return symbol

    def unfinished(self, players):
        return [plot for plot, owner in self.owners.items() if owner in players and plot not in self.finished]

    def topple(self, players):
        if (begun := [plot for plot in self.unfinished(players) if self.houses[plot]]) and not self.chance(0.15):
            plot = self.rng.choice(begun)
            self.supply += Counter(stone.kind for stone in self.houses[plot])
            self.houses[plot] = []
            self.look()

    def put(self, plot, stone):
        self.supply -= Counter([stone.kind])
        self.look(0.7)
        self.houses[plot].append(stone)
        self.arrivals[plot] += 1

    def slip(self, player):
        if (plots := self.unfinished([player])) and self.supply.total() > 1:
            colour, shape = self.rng.choice(sorted(self.supply))
            self.put(plots[0], Stone(colour, Piece(shape, 5, 0, 1, 1), aside=True))
            self.look()
            if self.setup.side == "free" and self.supply and self.chance(0.5):
                return
            self.supply[self.houses[plots[0]].pop().kind] += 1
            self.look()

    def accident(self):
        plot = self.rng.choice(PLOTS)
        stones, self.houses[plot] = self.houses[plot], []
        self.supply += Counter(stone.kind for stone in stones)
        for stone in stones:
            self.put(plot, stone)
        self.look()

    def build(self, player, top):
        exact, own = self.setup.side == "exact", self.unfinished([player])
        plots = own + (self.unfinished(self.dwarves) if not own or self.chance(0.3) else [])
        for plot in plots if exact else [*plots, 2 * player]:
            built = [stone.piece for stone in self.houses[plot]]
            for colour, shape in sorted(self.supply):
                free = [Piece(shape, len(built) % 4, len(built) // 4, 1, 1)]
                pieces = [p for p in self.cards[plot].stones if p.shape == shape and p not in built] if exact else free
                if pieces and top in (colour, "white"):
                    self.put(plot, Stone(colour, pieces[0], colour_clear=not self.chance(0.1)))
                    if len(built) + 1 >= (len(self.cards[plot].stones) if exact else 7):
                        self.finished.add(plot)
                    if not self.supply:
                        self.winner = "dwarves"
                        raise Over
                    return self.look()
        return None
