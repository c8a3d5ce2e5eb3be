"""A table with no sheets, as made-up observations, which a test lays by hand."""

from dataclasses import replace
from itertools import count

from companion.app.game import Game
from companion.audio.silent_speaker import SilentSpeaker
from companion.lab.evidence.bare_children import HALF_PAIR_DEG, photographed
from companion.lab.evidence.camera import RADIUS_CUBES, site
from companion.rules.houses import Stone
from companion.rules.state import Setup
from companion.storage.party import Party
from companion.world.observation import Arm, HouseView, MeadowView, Observation, TowerView
from tests.referee.watching import FRAME_S, Watched, supply
from tests.rules.playing import BRICK, CUBE, ROOF, huts


class BareTable(Watched):
    """`seats` children sit clockwise. With no `players`, the game works out its own set-up."""

    def __init__(self, seats=3, players=None, game=1, side="exact", box=None, names=(), language="en", journal=None):
        box = photographed(huts(12)) if box is None else box
        self.party = Party(Setup(players, game, side, box) if players else Setup.automatic(box), names, language)
        self.arms = {
            child: Arm((150 + 250 / (seats - 1) * (child - 1)) % 360, (child / 7, child % 2 / 3, child % 3 / 4))
            for child in range(1, seats + 1)
        }
        self.lines, self._serials, self._numbers = [], count(), count(1)
        if journal:
            journal.begin(self.party)
        self.game = Game(self.party, SilentSpeaker(self.party.language), self.lines.append, journal)
        self.seen = Observation(0.0, (), meadow=MeadowView(), tower=TowerView(0, 0), supply=supply(12), sites={})
        self.game.speak(0.0)
        self.see()

    @property
    def said(self):
        return " ".join(self.heard("say", "text"))

    def hears(self, seconds=8):
        """What is said from now on."""
        before = len(self.heard("say", "text"))
        self.see(seconds)
        return " ".join(self.heard("say", "text")[before:])

    def owners(self):
        return [house.owner for house in self.state.houses if house.where]

    def see(self, seconds=1.0, **changes):
        self.seen = replace(self.seen, **changes)
        for _ in range(round(seconds / FRAME_S)):
            self.seen = replace(self.seen, t=self.seen.t + FRAME_S)
            self.game.observe(self.seen)
            self.game.speak(self.seen.t)

    def lay(self, bearing, card="", by=None, radius=RADIUS_CUBES, has_card=True, **more):
        """Returns the site's number. `card` is the ids that it is known to fit."""
        number = next(self._numbers)
        more = {"has_card": has_card, "laid": has_card and bool(by), "laid_by": self._arms(by)} | more
        new = site(bearing, radius, fits=tuple(card.split()), **more)
        self.see(sites=self.seen.sites | {number: new}, houses=self.seen.houses | {number: HouseView((), 0.0)})
        return number

    def deal(self, *children, known=True, arms=True):
        """Each of them lays two cards."""
        for child in children or self.arms:
            for side, card in ((-1, 2 * child - 1), (1, 2 * child)):
                bearing = self.arms[child].bearing + side * HALF_PAIR_DEG
                self.lay(bearing, f"c{card}" if known else "", child if arms else None)
        return self

    def change(self, number, **changes):
        self.see(sites=self.seen.sites | {number: replace(self.seen.sites[number], **changes)})

    def remove(self, *numbers, seconds=4):
        sites, houses = (
            {n: v for n, v in old.items() if n not in numbers} for old in (self.seen.sites, self.seen.houses)
        )
        self.see(seconds, sites=sites, houses=houses)

    def house(self, number, stones, by=None):
        """`stones` may be the colours of a hut's brick and roof. They come one by one."""
        stones = tuple(map(Stone, stones.split(), (BRICK, ROOF))) if isinstance(stones, str) else stones
        before = self.seen.houses[number]
        for size in range(min(len(before.stones) + 1, len(stones)), len(stones) + 1):
            came = HouseView(stones[:size], self.seen.t, self._arms(by))
            view = came if size > len(before.stones) else replace(before, stones=stones, fell_at=self.seen.t)
            self.see(1.5, houses=self.seen.houses | {number: view})

    def heap(self, number, size, by=None):
        """A free building of this many red cubes."""
        self.house(number, tuple(Stone("red", replace(CUBE, x=n % 4, y=n // 4)) for n in range(size)), by)

    def tower(self, height):
        self.see(tower=TowerView(height, height), supply=supply(12 - height))

    def restart(self, past):
        """After a power cut. The sites get other numbers, and nothing is seen to come."""
        old, self._numbers = self.seen, count(len(self.seen.sites) + 1)
        numbers = dict(zip(old.sites, range(len(old.sites), 0, -1), strict=True))
        self.game, self.lines[:] = (
            Game(self.party, SilentSpeaker(self.party.language), self.lines.append, past=past),
            [],
        )
        self.seen = Observation(0.0, (), complete=False, sites={})
        self.see()
        self.seen = replace(
            old,
            t=self.seen.t,
            dice=(),
            sites={numbers[n]: replace(was, laid=False, laid_by=()) for n, was in old.sites.items()},
            houses={numbers[n]: HouseView(view.stones, 0.0) for n, view in old.houses.items()},
        )
        return numbers

    def _arms(self, child):
        return (self.arms[child],) if child else ()
