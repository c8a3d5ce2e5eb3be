"""Unruly children at a table that is seen badly. They keep their own truth, and never look at the rules' code."""

import random
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, replace
from itertools import count
from math import inf

from companion.app.game import Game
from companion.audio.silent_speaker import SilentSpeaker
from companion.perception.cards import Drawing
from companion.rules.box import BUILDING_COLOURS, DIE_COLOURS, SHAPES, Piece, Stock
from companion.rules.houses import Stone
from companion.rules.state import Setup
from companion.storage.boxfile import default_box
from companion.storage.party import Party
from companion.world.observation import SECTORS, Arm, Die, HouseView, MeadowView, Observation, TowerView

# The pipeline's lasting misses, each as a share of the things that it names. No later frame puts them right.
ROLL_UNSEEN = 0.01
DIE_UNREADABLE = 0.01
ARM_UNKNOWN = 0.15  # half of these show no arm, and half a second child's too
ARM_MISTAKEN = 0.01
CARD_UNREAD = 0.02
STONE_LATE, LATE_S = 0.02, 10.0
STONE_UNSEEN = 0.005
SHAPE_MISREAD = 0.01
TOWER_STONE_ONLY_COUNTED = 0.05
TOWER_STONE_UNSEEN = 0.02
UNDERSIDE_UNREAD = 0.02
LOOSE_STONE_UNSEEN = 0.02

# What children do, each as a share of turns.
THROWS_TWICE = 0.04
AWAY = 0.03
PASSED_OVER = 0.02
SLIPS = 0.1
ACCIDENT = 0.05
LONG_PAUSE = 0.02

SITS_IN_VIEW = 0.7
BEARING_NOISE_DEG, SLEEVE_NOISE = 8.0, 0.015
"""Standard deviations of one child's arm from reach to reach."""

PLOTS = range(1, 13)
SHEETS = ("meadow", "kobold", *map(str, PLOTS))
BOX = default_box()
BLUE = ("blue", "cube")


class Over(Exception):
    pass


@dataclass(frozen=True)
class Built:
    """A stone on a plot, and how and from when the camera sees it."""

    stone: Stone
    read_as: Stone
    seen_from: float


def presence(bearings):
    """The picture's rim with a body at each bearing."""
    sectors = {(int(bearing / 360 * SECTORS) + step) % SECTORS for bearing in bearings for step in (-1, 0, 1)}
    return tuple(0.8 * (sector in sectors) for sector in range(SECTORS))


class Camera:
    """What the world model makes of the children's doings. It has its own chance, so a rate changes no game."""

    def __init__(self, seed, players):
        self.rng = rng = random.Random(f"camera {seed}")
        self.misses = True
        first, gap = rng.uniform(0, 360), 300 / players
        self.seats = {
            player: Arm(first + gap * player + rng.uniform(-8, 8), tuple(rng.uniform(0.2, 0.45) for _ in range(3)))
            for player in range(1, players + 1)
        }
        self.in_view = [player for player in self.seats if self.chance(SITS_IN_VIEW)]
        self.houses, self.arrivals = dict.fromkeys(PLOTS, HouseView((), 0.0)), {plot: [] for plot in PLOTS}
        self.tower, self.overlooked = TowerView(0, 0), Counter()
        self.dice, self.undersides, self.cards, self.serials = (), (), (), count()
        self.unread_cards = {card.id for card in BOX.cards if self.chance(CARD_UNREAD)}
        self.lifted_by, self.lifted_at, self.supply, self.supply_changed_at = (), 0.0, (), 0.0

    def chance(self, chances):
        return self.rng.random() < chances and self.misses

    def arm(self, player):
        seat, noise = self.seats[player], self.rng.gauss
        return Arm(noise(seat.bearing, BEARING_NOISE_DEG) % 360, tuple(noise(v, SLEEVE_NOISE) for v in seat.sleeve))

    def arms(self, player):
        other = self.rng.choice([seat for seat in self.seats if seat != player])
        if self.chance(ARM_UNKNOWN):
            return self.rng.choice([(), (self.arm(player), self.arm(other)), (), (self.arm(other), self.arm(player))])
        return (self.arm(other if self.chance(ARM_MISTAKEN) else player),)

    def laid_loose(self, kinds):
        self.overlooked += Counter(kind for kind in kinds if self.chance(LOOSE_STONE_UNSEEN))

    def taken(self, kind, out_of):
        self.overlooked[kind] -= self.chance(self.overlooked[kind] / out_of)

    def built(self, t, plot, stone, player):
        read_as = replace(stone, colour_clear=not self.chance(0.1))
        if self.chance(SHAPE_MISREAD):
            shape = self.rng.choice([shape for shape in SHAPES if shape != stone.piece.shape])
            read_as = replace(read_as, piece=replace(stone.piece, shape=shape), clear=self.chance(0.5), certain=False)
        if self.chance(STONE_UNSEEN):
            return Built(stone, read_as, inf)
        late = self.chance(STONE_LATE)
        built = Built(stone, read_as, t + LATE_S * late)
        if not late or self.chance(0.5):  # otherwise it is only noticed, and not seen to come
            self.arrivals[plot].append((built, () if late else self.arms(player)))
        return built

    def tower_grew(self):
        if self.chance(TOWER_STONE_ONLY_COUNTED):
            self.tower = replace(self.tower, count=self.tower.count + 1)
        elif not self.chance(TOWER_STONE_UNSEEN):
            self.tower = replace(self.tower, count=self.tower.count + 1, touches=self.tower.touches + 1)

    def observe(self, t, houses, loose, away, covered):
        for plot in houses.keys() - covered:
            view = self.houses[plot]
            for built, arms in [arrival for arrival in self.arrivals[plot] if arrival[0].seen_from <= t]:
                self.arrivals[plot].remove((built, arms))
                view = replace(view, arrived_at=t + 0.1, arms=arms) if built in houses[plot] else view
            stones = tuple(built.read_as for built in houses[plot] if built.seen_from <= t)
            self.houses[plot] = view if stones == view.stones else replace(view, stones=stones)
        supply = tuple(Stock(*kind, number) for kind, number in sorted((loose - self.overlooked).items()))
        if supply != self.supply:
            self.supply, self.supply_changed_at = supply, t
        return Observation(
            t,
            SHEETS,
            last_motion=t,
            dice=self.dice,
            meadow=MeadowView(self.undersides),
            cards={"meadow": self.cards},
            houses=dict(self.houses),
            tower=self.tower,
            supply=self.supply,
            covered=covered,
            presence=presence(self.seats[player].bearing % 360 for player in self.in_view if player != away),
            lifted_by=self.lifted_by,
            lifted_at=self.lifted_at,
            supply_changed_at=self.supply_changed_at,
        )

    def flickering(self, seen):
        """Misreadings that the next frame puts right."""
        dice = tuple(replace(die, top="unsure") if self.chance(0.1) else die for die in seen.dice)
        house = seen.houses[plot := self.rng.choice(PLOTS)]
        return replace(seen, dice=dice, houses=seen.houses | {plot: replace(house, stones=house.stones[:-1])})


class Children:
    def __init__(self, seed, journal=None, report=None):
        self.rng = rng = random.Random(seed)
        game = rng.choice([1, 2])
        self.setup = Setup(rng.randint(game + 1, 6), game, rng.choice(["exact", "free"]), BOX)
        self.lines = []
        self.game = Game(Party(self.setup), SilentSpeaker(), report or self.lines.append, journal)
        self.camera = Camera(seed, self.setup.players)
        self.dwarves = list(range(1, self.setup.players + 2 - game))
        shapes = [piece.shape for card in BOX.cards for piece in card.stones]
        self.supply = Counter(zip(rng.sample(BUILDING_COLOURS * 10, 40), shapes, strict=True))
        self.blue = rng.sample([True] * 3 + [False] * 9, 12)
        self.camera.laid_loose([*self.supply.elements(), *[BLUE] * len(self.blue)])
        self.pile = rng.sample(BOX.cards, 12)
        self.houses = {plot: [] for plot in PLOTS}
        self.owners, self.cards, self.finished = {}, {}, set()
        self.tower, self.t, self.away, self.winner, self.ended_at = 0, 0.0, None, None, inf
        self.toppled, self.throws = [], []
        """When, and whose roll it was. A second throw is nobody's."""
        self.slips = []
        """From when until when a stone stood that its child had no right to."""

    def rolls_heard(self):
        """For each roll that the game announced, whether it went to the child whose roll it was."""
        times = [t for t, _ in self.throws]
        rolls = [line for line in self.lines if line["event"] == "roll"]
        return [roll["player"] == self.throws[bisect_left(times, roll["t"]) - 1][1] for roll in rolls]

    def slips_heard(self):
        """For each slip that the game called, whether there was one."""
        called = [line["t"] for line in self.lines if line["event"] == "slip"]
        return [any(start < t <= end for start, end in self.slips) for t in called]

    def chance(self, chances):
        return self.rng.random() < chances

    def look(self, seconds=1.2, hand_over=None):
        """A few frames. The first flickers, and a plot may stay covered throughout."""
        leaned_over = self.rng.choice(PLOTS) if self.chance(0.2) and not self.winner else None
        covered = tuple(sorted({hand_over, leaned_over} - {None}))
        loose = self.supply + Counter({BLUE: len(self.blue)})
        still = self.camera.observe(self.t, self.houses, loose, self.away, covered)
        for index, delay in enumerate((0.1, 0.3, 0.5, seconds - 0.05, seconds)):
            seen = replace(still, t=self.t + delay)
            self.game.observe(self.camera.flickering(seen) if index == 0 else seen)
            self.game.speak(seen.t)
        self.t += seconds

    def play(self):
        self.look()
        for dwarf in self.dwarves:
            for _ in range(2):
                self.take_card(dwarf)
        try:
            for turn in range(600):
                self.take_turn(turn % self.setup.players + 1)
        except Over:
            self.ended_at = self.t
            for _ in range(4):
                self.look(5)

    def take_turn(self, player):
        if self.away is None and self.chance(AWAY):
            self.away = player
            return self.look()
        if self.setup.players > 2 and self.away is None and self.chance(PASSED_OVER):
            return None
        self.away = None if self.away == player else self.away
        self.dwarf_turn(player) if player in self.dwarves else self.kobold_turn(player)
        if self.away is None and self.chance(THROWS_TWICE):
            self.throw(player, self.tops(player), counts=False)
        self.away = None
        return self.look(600) if self.chance(LONG_PAUSE) else None

    def take_card(self, dwarf):
        if self.pile:
            plot = len(self.owners) + 1
            self.owners[plot], self.cards[plot] = dwarf, self.pile.pop()
            self.show(plot)

    def show(self, plot):
        if self.setup.side == "exact":
            card = self.cards[plot]
            self.camera.cards = () if card.id in self.camera.unread_cards else (Drawing(card.stones, (0, 0)),)
            self.look()
            self.camera.cards = ()
            self.look()

    def landed(self, player, tops, counts):
        """For a listener."""

    def turned_over(self, symbol):
        """For a listener."""

    def tops(self, player):
        if player in self.dwarves:
            return self.rng.choices(DIE_COLOURS, k=3)
        return [self.rng.choice(["0", "1", "1", "2", "3", "kobold"])]

    def throw(self, player, tops, counts=True):
        camera = self.camera
        arms, seen = camera.arms(player), not camera.chance(ROLL_UNSEEN)
        if camera.dice:
            camera.dice, camera.lifted_by, camera.lifted_at = (), arms, self.t
        self.look()
        self.throws.append((self.t + 0.01, player if counts else None))
        self.landed(player, tops, counts)
        for top in tops:
            read_as, x, y = "unsure" if camera.chance(DIE_UNREADABLE) else top, self.rng.random(), self.rng.random()
            camera.dice += (Die(next(camera.serials), read_as, 9 * x, 6 * y, arms=arms),) if seen else ()
            if self.chance(0.1):
                self.look()
        self.look(3.5)
        if self.chance(0.1):  # slid aside
            camera.dice = tuple(replace(d, serial=next(camera.serials), x=d.x + 2, tumbled=False) for d in camera.dice)
            self.look()

    def dwarf_turn(self, player):
        self.throw(player, tops := self.tops(player))
        for _ in range(tops.count("blue") if self.setup.game == 1 else 0):
            self.take(BLUE)
            self.turned_over(symbol := self.blue.pop())
            if symbol and self.chance(0.8) or self.chance(0.5):
                read = not self.camera.chance(UNDERSIDE_UNREAD)
                self.camera.undersides = ("symbol" if symbol else "plain",) if read else ()
                self.look()
                self.camera.undersides = ()
            self.grow_tower()
            if symbol:
                self.topple([player])
        began, kept = self.t, self.chance(SLIPS) and self.slip(player)
        self.slips.append((began, inf if kept else self.t))
        for top in tops:
            if top != "blue" and not self.chance(0.05):
                self.build(player, top)
        if self.chance(ACCIDENT):
            self.accident(player)
        if kept:
            self.slips[-1] = began, self.t  # any later stone of this turn may be the one too many
        for plot, stones in self.houses.items():
            if stones and plot in self.cards and self.game.state.house(plot).card is None:
                self.show(plot)  # the voice asks for it
        if not self.unfinished([player]):
            self.take_card(player)

    def kobold_turn(self, player):
        self.throw(player, tops := self.tops(player))
        if tops == ["kobold"]:
            self.topple(self.dwarves)
        for _ in range(int(tops[0]) if tops[0].isdigit() else 0):
            self.take(BLUE)
            self.blue.pop()
            self.grow_tower()

    def grow_tower(self):
        self.tower += 1
        self.camera.tower_grew()
        if not self.blue:
            self.winner = "kobold"
            raise Over
        self.look()

    def unfinished(self, players):
        return [plot for plot, owner in self.owners.items() if owner in players and plot not in self.finished]

    def topple(self, players):
        if (begun := [plot for plot in self.unfinished(players) if self.houses[plot]]) and not self.chance(0.15):
            self.toppled.append(plot := self.rng.choice(begun))
            self.clear(plot)
            self.look()

    def take(self, kind):
        self.camera.taken(kind, len(self.blue) if kind == BLUE else self.supply[kind])
        self.supply -= Counter([kind])

    def clear(self, plot, keep=0):
        stones, self.houses[plot] = [built.stone for built in self.houses[plot][keep:]], self.houses[plot][:keep]
        self.supply += Counter(stone.kind for stone in stones)
        self.camera.laid_loose(stone.kind for stone in stones)
        return stones

    def put(self, plot, stone, player):
        self.take(stone.kind)
        self.look(0.7, hand_over=plot if self.chance(0.3) else None)
        self.houses[plot].append(self.camera.built(self.t, plot, stone, player))

    def slip(self, player):
        """Takes any stone, whatever the dice say. Returns True if it stays."""
        if (plots := self.unfinished([player])) and self.supply.total() > 1:
            colour, shape = self.rng.choice(sorted(self.supply))
            self.put(plots[0], Stone(colour, Piece(shape, 5, 0, 1, 1), aside=True), player)
            self.look(2.4)
            if self.setup.side == "free" and self.chance(0.5):
                return True
            self.clear(plots[0], keep=-1)
            self.look()
        return False

    def accident(self, player):
        plot = self.rng.choice(PLOTS)
        for stone in self.clear(plot):
            self.put(plot, stone, self.owners.get(plot, player))
        self.look()

    def build(self, player, top):
        exact, own = self.setup.side == "exact", self.unfinished([player])
        plots = own + (self.unfinished(self.dwarves) if not own or self.chance(0.3) else [])
        for plot in plots if exact else [*plots, 2 * player]:
            built = [built.stone.piece for built in self.houses[plot]]
            for colour, shape in sorted(self.supply):
                free = [Piece(shape, len(built) % 4, len(built) // 4, 1, 1)]
                pieces = [p for p in self.cards[plot].stones if p.shape == shape and p not in built] if exact else free
                if pieces and top in (colour, "white"):
                    self.put(plot, Stone(colour, pieces[0]), player)
                    if len(built) + 1 >= (len(self.cards[plot].stones) if exact else 7):
                        self.finished.add(plot)
                    if not self.supply:
                        self.winner = "dwarves"
                        raise Over
                    return self.look()
        return None
