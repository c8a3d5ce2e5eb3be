"""A game at one moment. Players and plots are numbered from 1."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Literal

from companion.errors import UserError
from companion.rules.box import PLOT_COUNT, Box, Card, Stock
from companion.rules.events import Event, Slipped, Winner
from companion.rules.facts import Position
from companion.rules.houses import Judgement, Pixels, Stone, judge
from companion.words import Message

FEWEST_PLAYERS, MOST_PLAYERS = 2, 6
FIRST_CARDS = 2
Unknown = Literal["players", "game", "side"]
Kind = tuple[str, str]
"""A stone's colour and shape."""


@dataclass(frozen=True)
class Setup:
    """In Game 2 the last player is the Kobold, unless `kobold` names another.

    With `auto` the players, the game and the side are worked out from the table, and hold the best guess so far.
    """

    players: int
    game: int = 1
    side: str = "exact"
    box: Box = Box()
    kobold: int | None = None
    house_rules: bool = True
    auto: bool = False

    @classmethod
    def automatic(cls, box: Box, house_rules: bool = True) -> "Setup":
        return cls(FEWEST_PLAYERS, 1, "free", box, house_rules=house_rules, auto=True)

    def __post_init__(self) -> None:
        if self.game not in (1, 2) or self.side not in ("exact", "free"):
            raise UserError(Message("error-game", game=self.game, side=self.side))
        fewest = self.game + 1
        if not fewest <= self.players <= MOST_PLAYERS:
            raise UserError(
                Message("error-players", game=self.game, fewest=fewest, most_players=MOST_PLAYERS, players=self.players)
            )
        if self.kobold is not None and self.game == 1:
            raise UserError(Message("error-no-kobold"))
        if self.kobold is not None and not 1 <= self.kobold <= self.players:
            raise UserError(Message("error-kobold", players=self.players, kobold=self.kobold))


@dataclass(frozen=True)
class Seat:
    """A child, whose `serial` stays when the numbers change. `name` is one that a parent gave during the game."""

    serial: int
    name: str | None = None
    guest: bool = False


@dataclass(frozen=True)
class House:
    """`slips` are on the plot and should go back. `loose` stones left it, and are still the child's."""

    plot: int
    owner: int | None = None
    card: Card | None = None
    stones: tuple[Stone, ...] = ()
    finished: bool = False
    slips: tuple[Slipped, ...] = ()
    loose: tuple[Kind, ...] = ()
    forgiven: tuple[Kind, ...] = ()
    denied_with: int | None = None
    """A parent said that it is not finished with this many stones."""
    built_by: tuple[int, ...] = ()
    """Who brought each stone that was seen to arrive, helpers aside. It is evidence of whose plot this is."""
    card_laid: bool = False
    """Its card was laid on the plot itself, and so belongs to no other."""
    begun_without_card: bool = False
    doubtful: bool = False
    """Its card, owner or roll was in doubt when it was last seen, so the voice corrects nothing on it."""
    owner_told: bool = False
    """A parent has said whose it is."""
    lent_by: int | None = None
    """Its owner before that child left."""
    where: Position | None = None
    """Set for a plot that is wherever a child began it. A printed one has its number to be found by."""
    since: int = 0
    """How many rolls had been made when it was begun."""
    grew_at: int = field(default=0, compare=False)
    """The same for its last stone."""
    has_card: bool = False
    """Its child has a card for it, whether or not that is known."""
    pictured: Card | None = None
    """What its card is known to show. That is its `card` once the side is known to be the exact one."""
    on_trust: bool = False
    """It counts as finished only because its child has taken a new card."""

    @cached_property
    def judgement(self) -> Judgement:
        return judge(self.card, self.stones)

    @property
    def card_missed(self) -> bool:
        return self.has_card and self.pictured is None

    @property
    def in_danger(self) -> bool:
        return bool(self.stones) and not self.finished

    @property
    def unjudged(self) -> bool:
        """Nothing may be said of its shape: its card is not known, or it cannot be made out."""
        return self.card is None or self.judgement.verdict == "unsure"


@dataclass(frozen=True)
class Turn:
    """`unused` dice may still give a stone. `blue` stones are still to go on the tower, `unshown` to be turned."""

    number: int
    player: int
    dice: tuple[str, ...]
    unused: tuple[str, ...]
    blue: int
    unshown: int
    victims: tuple[int, ...]
    taken: tuple[str, ...] = ()
    built_for: tuple[int | None, ...] = ()
    thrower: int | None = None
    unseen: tuple[int, ...] = ()
    """Plots that were out of sight at the roll, and have not been seen since."""


@dataclass(frozen=True)
class RefusedThrow:
    """A second throw. It may turn out to have been the next child's roll."""

    thrower: int
    dice: tuple[str, ...]
    tower: int
    """The tower's height once the running turn is done. Stones above that came from this throw."""


@dataclass(frozen=True)
class Debt:
    """A topple that a turn owes. It is not `certain` while the blue stone has not been shown."""

    turn: int
    plots: tuple[int, ...]
    certain: bool
    unseen: tuple[int, ...] = ()
    """Those of `plots` that were out of sight, and may or may not have been begun."""


@dataclass(frozen=True)
class State:
    setup: Setup
    houses: tuple[House, ...]
    next_player: int
    due_cards: tuple[int, ...]
    """Who gets the next cards, in order."""
    open_deck: bool = False
    """The box began with no known card, or only some, so there is no telling how many are still to come."""
    absent: tuple[int, ...] = ()
    turn: Turn | None = None
    turn_before: Turn | None = None
    held_roll: tuple[str, ...] = ()
    """Colour dice thrown in the Kobold's turn. They may turn out to have been the next dwarf's."""
    tower: int = 0
    tower_box: Pixels | None = field(default=None, compare=False)
    blue_rolled: int = 0
    stones_rolled: int = 0
    debts: tuple[Debt, ...] = ()
    sheets: tuple[str, ...] = ()
    supply: tuple[Stock, ...] | None = None
    supply_lasting: bool = False
    supply_since: int = 0
    """The roll at which the building stones in the supply last changed."""
    supply_at: tuple[tuple[int, int], ...] = field(default=(), compare=False)
    doubt: Literal["tower", "stones"] | None = None
    doubt_since: int = 0
    denied_at: int | None = None
    paused: bool = False
    winner: Winner | None = None
    away: tuple[int, ...] = ()
    """Children whose seat was empty at the last throw. They are not called, but keep their houses."""
    refused: RefusedThrow | None = None
    turn_corrected: bool = False
    """A parent has said whose the next roll is."""
    early_givers: tuple[int, ...] = ()
    """Children who have been told to build their own houses first."""
    opening: tuple[int, ...] = ()
    """The owners of the first plots as the children deal them, two each. It is set at the first roll."""
    opening_cards: tuple[str, ...] = ()
    """The cards that had been seen by the first roll."""
    disputed_since: int | None = None
    """The roll since which the witnesses to the end have disagreed."""
    bare: bool = False
    """No plot is printed, so that the children choose their own places and nobody deals them."""
    cards_reported: tuple[str, ...] = ()
    unknown: tuple[Unknown, ...] = ()
    """What an automatic set-up has not found out yet."""
    told: tuple[Unknown, ...] = ()
    """What a parent has corrected. The camera has no more say in it."""
    seats: tuple[Seat, ...] = ()
    """One for each player."""
    line_ups: tuple[tuple[int, ...], ...] = ()
    """The serials of all but the guests: at the first roll, and after each change since."""
    whole_box: Box | None = None
    """What the box should hold, once the table has been found to have fewer stones."""
    end_denied_with: int | None = None
    """A parent has denied the end. For a round, it can come again only with more stones standing than these."""

    @property
    def kobold(self) -> int | None:
        return (self.setup.kobold or self.setup.players) if self.setup.game == 2 else None

    @property
    def dwarves(self) -> tuple[int, ...]:
        return tuple(p for p in range(1, self.setup.players + 1) if p != self.kobold and p not in self.absent)

    @property
    def rolls(self) -> int:
        return self.turn.number if self.turn else 0

    @property
    def exact(self) -> bool:
        return self.setup.side == "exact"

    @property
    def sees_plots(self) -> bool:
        return self.bare or any(name.isdigit() for name in self.sheets)

    @property
    def sees_shown(self) -> bool:
        """There is a place at which to show the camera a card or a blue stone."""
        return self.bare or "meadow" in self.sheets

    @property
    def choosing_cards(self) -> bool:
        """The game has not begun, and first cards are still to come. One of them may lie hidden."""
        cards = sum(house.has_card for house in self.houses)
        return not self.rolls and self.sees_plots and (bool(self.due_cards) or cards < len(self.two_each) - 1)

    @property
    def wants_cards(self) -> bool:
        """A card that is shown now would go to a child."""
        return bool(self.due_cards) or (self.setup.auto and not self.rolls)

    @property
    def pile(self) -> tuple[Card, ...]:
        given = {house.card.id for house in self.houses if house.card}
        return tuple(card for card in self.setup.box.cards if card.id not in given)

    @property
    def knows_deck(self) -> bool:
        laid = (house for house in self.houses if house.where and (house.has_card or house.finished))
        return not self.open_deck and all(house.card in self.setup.box.cards for house in laid)

    @property
    def cards_left(self) -> bool:
        laid = sum(house.has_card or house.finished for house in self.houses)
        return laid < min(len(self.setup.box.cards) if self.knows_deck else PLOT_COUNT, PLOT_COUNT)

    @property
    def two_each(self) -> tuple[int, ...]:
        return tuple(dwarf for dwarf in self.dwarves for _ in range(FIRST_CARDS))

    @cached_property
    def built(self) -> Counter[Kind]:
        return Counter(stone.kind for house in self.houses for stone in house.stones)

    @property
    def standing(self) -> int:
        return self.built.total() + self.tower

    def house(self, plot: int) -> House:
        return self.houses[plot - 1]

    def with_house(self, house: House) -> "State":
        return replace(self, houses=tuple(house if old.plot == house.plot else old for old in self.houses))

    def houses_of(self, player: int) -> tuple[House, ...]:
        return tuple(house for house in self.houses if house.owner == player)

    def unfinished(self, player: int) -> tuple[House, ...]:
        return tuple(house for house in self.houses if house.owner == player and not house.finished)

    def at_stake(self, player: int) -> tuple[House, ...]:
        """The unfinished houses that this player's roll can topple, begun or not. For the Kobold, everybody's."""
        return tuple(h for h in self.houses if h.owner and not h.finished and player in (h.owner, self.kobold))

    def in_view(self, house: House) -> bool:
        return self.bare or str(house.plot) in self.sheets

    def sees_houses_of(self, player: int) -> bool:
        ownerless = any(house.in_danger and house.owner is None for house in self.houses)
        return self.sees_plots and not ownerless and all(map(self.in_view, self.at_stake(player)))

    def knows_houses_of(self, player: int) -> bool:
        """True if the voice may say what this player's roll can topple: no such house is out of sight."""
        unseen = self.turn.unseen if self.turn else ()
        return self.sees_houses_of(player) and not any(house.plot in unseen for house in self.at_stake(player))

    def clockwise(self, player: int) -> tuple[int, ...]:
        """The children who are playing, from the one after `player` round to `player`."""
        seats = ((player + step) % self.setup.players + 1 for step in range(self.setup.players))
        return tuple(seat for seat in seats if seat not in self.absent)

    def after(self, player: int) -> int:
        """The next child clockwise who is at the table."""
        return min(self.clockwise(player), key=lambda seat: seat in self.away)

    def dwarf_after(self, player: int) -> int:
        return min(self.clockwise(player), key=lambda seat: (seat == self.kobold, seat in self.away))


Outcome = tuple[State, tuple[Event, ...]]


def start(setup: Setup) -> State:
    unknown: tuple[Unknown, ...] = ("players", "game", "side") if setup.auto else ()
    serials = tuple(range(1, setup.players + 1))
    state = State(setup, (), 1, (), setup.box.more_cards or not setup.box.cards, unknown=unknown)
    return dealt_afresh(replace(state, seats=tuple(map(Seat, serials)), line_ups=(serials,)))


def dealt_afresh(state: State) -> State:
    """With no house begun. On sheets each dwarf is due two cards, or on the free side has two plots."""
    state = replace(state, houses=tuple(House(plot) for plot in range(1, PLOT_COUNT + 1)), due_cards=())
    if state.exact and not state.bare:
        return replace(state, due_cards=state.two_each)
    return reduce(with_first_plots, state.dwarves, state)


def with_first_plots(state: State, dwarf: int) -> State:
    """On the free side no card is shown, so a dwarf gets the two lowest printed plots at once."""
    if state.bare or state.exact or "side" in state.unknown:
        return state
    for house in [house for house in state.houses if house.owner is None][:FIRST_CARDS]:
        state = state.with_house(replace(house, owner=dwarf, has_card=True))
    return state
