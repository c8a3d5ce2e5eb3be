"""Holds each sentence of a simulated game against what the children have really done.

For the figures of many games: python -m tests.narration.truth FIRST_SEED GAMES [lesson|normal|quiet]
"""

import sys
from collections import Counter
from math import inf
from typing import NamedTuple

from companion.guidance import LESSON
from companion.lab.evidence.bare_children import BareChildren
from companion.lab.evidence.children import SAFE_STONES
from companion.words import LANGUAGES

NAMES = ("Mia", "Ben", "Ida", "Tom", "Eva", "Max")
NEARLY_STONES = 7
FALLING_S = 4.0
JUST_NOW_S = 1.0
"""What a child has undone this lately, no camera has seen yet."""
CORRECTIONS = ("slip", "slip_again", "move_stone", "gift_too_early", "needs_colour_dice", "had_turn", "passed_over")


class Summary(NamedTuple):
    counts: Counter
    untrue: list


class Checking:
    """`untrue` gets each claim that is not so when it begins. `claims` counts those that could have been.

    A name means the child who has heard it given, whatever number the game has for that child.
    """

    def listen(self):
        self.untrue, self.claims, self.prompts, self.slipped, self.ever_called = [], 0, [], {}, set()
        self.rolled, self.thrown, self.roller, self.thrower = (), (), None, None
        self.undersides, self.was_lucky, self.in_hand = [], False, []
        self.called = {name: player for player, name in enumerate(self.game.party.names, start=1) if name}
        self.rolls_made, self.named_at_roll, self.built_in_turn = Counter(), {}, []
        speak = self.game.speak

        def checked(t):
            before = self.game.prompt
            speak(t)
            if self.game.prompt is not before:
                self.check(self.game.prompt, t)

        self.game.speak = checked
        return self

    def play(self):
        """With the last words."""
        super().play()
        while not self.game.said_everything(self.t) and self.game.narrator.has_listeners(self.t):
            self.look()
        self.look()
        return self

    def check(self, prompt, t):
        self.prompts.append((t, prompt))
        for cue in prompt.cues:
            if (holds := self.holds(cue, t)) is not None:
                self.claims += 1
                self.untrue += [] if holds else [(round(t, 1), cue.name, prompt.text)]

    def summary(self):
        prompts = [prompt for _, prompt in self.prompts]
        corrections = [prompt for prompt in prompts if prompt.cues and prompt.cues[0].name in CORRECTIONS]
        rolled_twice = [child for child, rolls in self.rolls_made.items() if rolls > 1]
        counts = {
            "turns": self.rolls_made.total(),
            "sentences": sum(len(prompt.sentences) for prompt in prompts),
            "words": sum(len(prompt.text.split()) for prompt in prompts),
            "claims": self.claims,
            "untrue": len(self.untrue),
            "children": len(rolled_twice),
            "named late": sum(self.named_at_roll.get(child, inf) > 2 for child in rolled_twice),
            "corrections": len(corrections),
            "nameless corrections": sum(
                prompt.text.partition(",")[0] not in self.ever_called for prompt in corrections
            ),
        }
        return Summary(Counter(counts), self.untrue)

    def landed(self, player, tops, counts):
        self.thrown, self.due, self.heard_rolls = tuple(tops), self.may_roll_next(inf), self.game.state.rolls
        self.thrower, self.second_throw = player, not counts
        if counts:
            self.rolled, self.roller, self.built_in_turn = tuple(tops), player, []
            self.rolls_made[player] += 1
            self.undersides, self.was_lucky = [], not self.has_victim()

    def turned_over(self, symbol):
        self.undersides.append(symbol)
        self.was_lucky |= symbol and not self.has_victim()

    def has_victim(self):
        victims = [self.roller] if self.roller in self.dwarves else self.dwarves
        return any(self.houses[plot] for plot in self.unfinished(victims))

    def put(self, plot, stone, player, slip=False):
        self.in_hand = [stone.kind]
        built = super().put(plot, stone, player, slip)
        self.in_hand = []
        return built

    def placed(self, player, built):
        self.built_in_turn += [built.stone] * (player == self.roller)
        if built.slip:
            self.slipped[built] = player, inf

    def clear(self, plot, keep=0):
        self.slipped |= {built: (self.slipped[built][0], self.t) for built in self.houses[plot][keep:] if built.slip}
        return super().clear(plot, keep)

    def meant(self, player):
        """The child who answers to the name that the prompt says for this player: 0 if it says none, -1 if nobody."""
        name = self.game.narrator.book.name(player)
        return self.called.get(name, -1) if name and name in self.game.prompt.text else 0

    def own_number(self, plot):
        """On a bare table the game numbers the plots as it finds them."""
        where = self.game.state.house(plot).where
        return next(n for n, site in self.camera.sites.items() if site.at == where.at) if where else plot

    def christened(self, player, child):
        """False if the child had another name, or the name another child."""
        name = self.game.narrator.book.name(player)
        true = all((known == name) == (owner == child) for known, owner in self.called.items())
        self.called = {known: owner for known, owner in self.called.items() if owner != child} | {name: child}
        self.ever_called.add(name)
        self.named_at_roll.setdefault(child, self.rolls_made[child])
        return true

    def holds(self, cue, t):
        """None for a sentence that claims nothing."""
        plot, colours, child = self.own_number(cue.plots[0]), Counter(cue.dice), self.meant(cue.player)
        allowed = cue.colour in self.rolled or "white" in self.rolled
        is_roller, is_owner = child in (0, self.roller), child in (0, self.owners.get(plot))
        there = self.supply + Counter(self.in_hand)
        stones = [built.stone for built in self.houses.get(plot, ())]
        match cue.name:
            case "thrower_is" | "you_are":
                return self.christened(cue.player, self.thrower)
            case "youngest_is" | "next_is":
                return self.christened(cue.player, cue.player)
            case "roll" | "roll_again" | "roll_closely" | "roll_kobold" | "whose_turn" | "or_roll_on" if child:
                return child in self.may_roll_next(t)
            case "roll_kobold_again" | "needs_kobold_die" | "kobold_child_wins" | "thanks_kobold" if child:
                return child not in (-1, *self.dwarves) and (cue.name != "kobold_child_wins" or self.winner == "kobold")
            case "pass_on" if t - self.throws[-1][0] >= FALLING_S or self.game.state.rolls > self.heard_rolls:
                return is_roller
            case "had_turn":
                return self.second_throw and is_roller
            case "passed_over":
                return self.was_passed_over(child)
            case "blue":
                return "blue" in self.thrown
            case "rolled_pips":
                return self.thrown == (str(cue.count),)
            case "rolled_figure":
                return self.thrown == ("kobold",)
            case "take_colour" | "take_two_colours" | "take_colours" | "instead_colour":
                return is_roller and colours <= Counter(self.rolled) and {colour for colour, _ in there} >= set(colours)
            case "take_white" | "take_white_too":
                return is_roller and "white" in self.rolled
            case "hint" | "hint_for" | "hint_give" | "instead_stone":
                fits = cue.shape in self.lacks(plot) and self.meant(cue.owner) in (0, child, self.owners.get(plot))
                return is_roller and allowed and there[cue.colour, cue.shape] > 0 and fits
            case "hint_free":
                return is_roller and allowed and there[cue.colour, cue.shape] > 0
            case "colour_gone":
                return not any(colour == cue.colour for colour, _ in self.supply)
            case "colour_unfit":
                return not self.fits(cue.colour)
            case "nothing_fits":
                return is_roller and not any(map(self.fits, self.rolled))
            case "now_helping":
                wanted = {shape for own in self.unfinished([self.roller]) for shape in self.lacks(own)}
                return is_roller and not any(shape in wanted for _, shape in self.supply)
            case "show_new_card":
                return not self.unfinished([child]) or not any(self.houses[own] for own in self.unfinished([child]))
            case "symbol" | "no_symbol":
                return (cue.name == "symbol") in self.undersides
            case "lucky":
                return self.was_lucky
            case "topple_this" | "topple_again":
                return is_roller and plot in self.unfinished([self.roller])
            case "topple_own" | "topple_kobold" | "show_blue" | "show_blue_again" | "tower_one" | "tower_take":
                return is_roller
            case "toppled":
                return plot in self.toppled and is_owner
            case "house_done" | "house_safe":
                return self.stands(plot) and self.meant(cue.owner) in (0, self.owners[plot])
            case "resident_likes":
                return has_trait(stones, cue.trait)
            case "slip" | "slip_again":
                standing = [(b, by) for b, (by, until) in self.slipped.items() if t <= until + JUST_NOW_S]
                return any(b.stone.colour == cue.colour and child in (0, by) for b, by in standing)
            case "why_colour":
                return cue.colour not in self.rolled
            case "why_used":
                return sum(stone.colour == cue.colour for stone in self.built_in_turn) > 1
            case "why_enough":
                return len(self.built_in_turn) > len(self.rolled) - self.rolled.count("blue")
            case "why_shape":
                return cue.shape not in self.lacks(plot)
            case "move_stone":
                return False  # these children never put a stone in the wrong place
            case "tower_count":
                return self.tower == cue.count
            case "tower_nearly":
                return self.tower + cue.count == 12
            case "town_nearly":
                return self.supply.total() <= NEARLY_STONES
            case "dwarves_win" | "kobold_wins" | "kobold_child_wins":
                return self.winner == cue.name.split("_")[0]
            case "tour_house" | "tour_also" | "tour_last":
                return self.stands(plot) and child in (0, self.owners[plot])
        return None

    def may_roll_next(self, t):
        """The next child, or the one after a child who is away. While dice still fall, the one who was next before."""
        if self.throws and t - self.throws[-1][0] < FALLING_S and self.game.state.rolls == self.heard_rolls:
            return self.due | {self.roller}
        players = self.setup.players
        first = (self.roller or 0) % players + 1
        return {first, first % players + 1} if self.away == first else {first}

    def was_passed_over(self, child):
        before = [player for _, player in self.throws if player][-2:][0]
        between = [(before + step) % self.setup.players + 1 for step in range(self.setup.players)]
        return child in (0, *between[: between.index(self.roller)]) and between[0] != self.roller

    def stands(self, plot):
        """As it should, though it may be by a slip."""
        size = len(self.cards[plot].stones) if self.setup.side == "exact" and plot in self.cards else SAFE_STONES
        return plot in self.finished or len(self.houses.get(plot, ())) >= size

    def lacks(self, plot):
        built = Counter(built.stone.piece.shape for built in self.houses[plot] if not built.slip)
        return Counter(piece.shape for piece in self.cards[plot].stones) - built if plot in self.cards else {}

    def fits(self, top):
        """Whether the supply has a stone for this die that the roller can use."""
        plots = self.unfinished([self.roller]) or self.unfinished(self.dwarves)
        shapes = {shape for colour, shape in self.supply if top in (colour, "white")}
        return any(shapes & set(self.lacks(plot)) for plot in plots) if self.setup.side == "exact" else bool(shapes)


def has_trait(stones, trait):
    pieces = [stone.piece for stone in stones]
    return {
        "tall": any(piece.y + piece.h >= 3 for piece in pieces),
        "wide": any(a.x + a.w - b.x >= 3 for a in pieces for b in pieces),
        "small": len(pieces) <= 3,
        "colourful": len({stone.colour for stone in stones}) >= 3,
    }.get(trait, any(trait in stone.kind for stone in stones))


class OnBareTable(Checking, BareChildren):
    pass


def first_game(seed, language="de", guidance=LESSON):
    """With nothing printed, no names and no set-up chosen."""
    children = OnBareTable(seed, auto=True, language=language)
    children.game.narrator.guidance = guidance
    return children.listen()


if __name__ == "__main__":
    first, games = map(int, sys.argv[1:3])
    for offset, language in enumerate(LANGUAGES):
        seeds = range(first + offset, first + games, len(LANGUAGES))
        each = [first_game(seed, language, *sys.argv[3:]).play().summary() for seed in seeds]
        print(language, dict(sum((game.counts for game in each), Counter())))
        print("games with an untrue sentence:", sum(bool(game.untrue) for game in each), "of", len(each))
