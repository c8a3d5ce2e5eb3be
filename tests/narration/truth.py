"""Holds each sentence of an unruly game against what the children have really done."""

from collections import Counter
from math import inf

from tests.referee.bare import BareChildren
from tests.referee.unruly import Children

NAMES = ("Mia", "Ben", "Ida", "Tom", "Eva", "Max")
NEARLY_STONES = 7
FALLING_S = 4.0
JUST_NOW_S = 1.0
"""What a child has undone this lately, no camera has seen yet."""


class Checking:
    """`untrue` gets each sentence that is not so when it begins. `claims` counts those that could have been."""

    def listen(self, misses):
        self.untrue, self.claims, self.taken_back_at = [], 0, -inf
        self.rolled, self.thrown, self.roller, self.symbol = (), (), None, False
        if not misses:
            self.camera.misses, self.camera.unread_cards, self.camera.overlooked = False, set(), Counter()
        speak = self.game.speak

        def checked(t):
            before = self.game.prompt
            speak(t)
            for cue in self.game.prompt.cues if self.game.prompt is not before else ():
                if (holds := self.holds(cue, t)) is not None:
                    self.claims += 1
                    self.untrue += [] if holds else [(round(t, 1), cue.name, self.game.prompt.text)]

        self.game.speak = checked
        return self

    def landed(self, player, tops, counts):
        self.thrown, self.due, self.heard_rolls = tuple(tops), self.may_roll_next(inf), self.game.state.rolls
        if counts:
            self.rolled, self.roller = tuple(tops), player

    def turned_over(self, symbol):
        self.symbol = symbol

    def clear(self, plot, keep=0):
        if any(built.stone.aside for built in self.houses[plot][keep:]):
            self.taken_back_at = self.t
        return super().clear(plot, keep)

    def names(self, player):
        """The player, if the sentence says that name. Some wordings leave it out."""
        name = player and self.game.narrator.book.names[player - 1]
        return player if name and name in self.game.prompt.text else 0

    def holds(self, cue, t):
        """None for a sentence that claims nothing."""
        plot, colours = cue.plots[0], Counter(cue.dice)
        allowed = cue.colour in self.rolled or "white" in self.rolled
        is_roller = cue.player in (0, self.roller)
        match cue.name:
            case "roll" | "roll_again" | "roll_closely" | "roll_kobold" | "whose_turn" | "or_roll_on" if cue.player:
                return cue.player in self.may_roll_next(t)
            case "blue":
                return "blue" in self.thrown
            case "rolled_pips":
                return self.thrown == (str(cue.count),)
            case "rolled_figure":
                return self.thrown == ("kobold",)
            case "take_colour" | "take_two_colours" | "take_colours" | "instead_colour":
                return colours <= Counter(self.rolled) and {colour for colour, _ in self.supply} >= set(colours)
            case "hint" | "instead_stone":
                return allowed and self.supply[cue.colour, cue.shape] > 0 and cue.shape in self.lacks(plot)
            case "hint_free":
                return allowed and self.supply[cue.colour, cue.shape] > 0
            case "colour_gone":
                return not any(colour == cue.colour for colour, _ in self.supply)
            case "symbol" | "no_symbol":
                return self.symbol == (cue.name == "symbol")
            case "lucky":
                victims = self.dwarves if self.roller not in self.dwarves else [self.roller]
                return not any(self.houses[own] for own in self.unfinished(victims)) or plot in self.toppled
            case "topple_this" | "topple_again":
                return is_roller and plot in self.unfinished([self.roller])
            case "topple_own" | "topple_kobold":
                return is_roller
            case "toppled":
                return plot in self.toppled and cue.player in (0, self.owners[plot])
            case "house_done" | "house_safe":
                done = plot in self.finished or len(self.houses[plot]) >= 7
                return done and self.names(cue.owner) in (0, self.owners[plot])
            case "slip" | "slip_again":
                stands = any(built.stone.aside for house in self.houses.values() for built in house)
                return is_roller and (stands or t <= self.taken_back_at + JUST_NOW_S)
            case "tower_half":
                return self.tower == cue.count
            case "tower_nearly":
                return self.tower + cue.count == 12
            case "town_nearly":
                return self.supply.total() <= NEARLY_STONES
            case "dwarves_win" | "kobold_wins" | "kobold_child_wins":
                return self.winner == cue.name.split("_")[0]
            case "tour_house":
                return plot in self.finished and cue.player in (0, self.owners[plot])
        return None

    def may_roll_next(self, t):
        """The next child, or the one after a child who is away. While dice still fall, the one who was next before."""
        if self.throws and t - self.throws[-1][0] < FALLING_S and self.game.state.rolls == self.heard_rolls:
            return self.due | {self.roller}
        players = self.setup.players
        first = (self.roller or 0) % players + 1
        return {first, first % players + 1} if self.away == first else {first}

    def lacks(self, plot):
        built = Counter(built.stone.piece.shape for built in self.houses[plot] if not built.stone.aside)
        return Counter(piece.shape for piece in self.cards[plot].stones) - built if plot in self.cards else {}


class OnSheets(Checking, Children):
    pass


class OnBareTable(Checking, BareChildren):
    pass


def played(seed, misses):
    """Half of the games are on a bare table."""
    children = OnBareTable(seed, names=NAMES) if seed % 2 else OnSheets(seed)
    children.listen(misses).play()
    return children
