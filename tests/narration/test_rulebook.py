"""A first game teaches each of the rulebook's rules that comes up in it, however fast the children are."""

from functools import cache

import pytest

from companion.rules.box import BUILDING_COLOURS
from tests.narration.truth import OnBareTable

SEEDS = range(8)
SLOWNESS = {"quick": 1, "slow": 3}


class Learners(OnBareTable):
    """They note what has happened at their table."""

    def __init__(self, seed, slowness):
        super().__init__(seed, auto=True, language="de")
        self.slowness, self.happened = slowness, {"game", self.setup.side, f"game {self.setup.game}"}

    def look(self, seconds=1.2, hand_over=None):
        for _ in range(self.slowness if seconds < 60 else 0):
            super().look(seconds, hand_over)

    def landed(self, player, tops, counts):
        super().landed(player, tops, counts)
        if counts:
            gone = set(tops) & set(BUILDING_COLOURS) - {colour for colour, _ in self.supply}
            helps = self.setup.side == "exact" and player in self.dwarves and not self.unfinished([player])
            self.happened |= {*tops, *["lapse"] * bool(gone), *["helping"] * helps}
            self.happened |= {"pips"} if tops[0] in "123" else set()

    def grow_tower(self):
        self.happened.add("tower")
        super().grow_tower()

    def topple(self, players):
        super().topple(players)
        self.happened |= {"topple"} if self.toppled else set()

    def take_card(self, dwarf):
        self.happened |= {"later card"} if self.throws and self.pile else set()
        super().take_card(dwarf)

    def note_finished(self, plot):
        super().note_finished(plot)
        self.happened |= {"house"} if self.stands(plot) and self.houses[plot] else set()


# Each rule: what must have happened for it to matter, and the prompts of which any one teaches it.
RULEBOOK = {
    "the goal": ({"game"}, {"goal"}),
    "the stones are spread out": ({"game"}, {"spread_stones"}),
    "the symbols are hidden": ({"game 1"}, {"hide_symbols"}),
    "the blue stones are mixed": ({"game 1"}, {"shuffle_blue"}),
    "the children choose a side": ({"game"}, {"choose_side"}),
    "two cards each": ({"game"}, {"pick_cards"}),
    "the other cards are a pile": ({"game"}, {"pile_cards"}),
    "the Kobold has his own die": ({"game 2"}, {"kobold_perhaps", "kobold_takes"}),
    "the youngest begins": ({"game"}, {"youngest_begins"}),
    "play goes clockwise": ({"game"}, {"clockwise"}),
    "one roll a turn": ({"game"}, {"one_roll_each"}),
    "a stone for each die": ({"game"}, {"stone_a_die"}),
    "the cards give the shapes": ({"exact"}, {"shapes_exact"}),
    "any shape will do": ({"free"}, {"shapes_free"}),
    "both houses at once": ({"game"}, {"both_houses"}),
    "white is any colour": ({"white"}, {"white"}),
    "a die can lapse": ({"lapse"}, {"die_lapses"}),
    "look under a blue stone": ({"game 1", "blue"}, {"blue_look", "blue_perhaps"}),
    "a blue stone goes on the tower": ({"game 1", "blue"}, {"blue_tower", "blue_perhaps"}),
    "the tower has any form": ({"game 1", "tower"}, {"tower_form"}),
    "the symbol topples a house": ({"game 1", "blue"}, {"symbol_topples"}),
    "toppled stones go back": ({"topple"}, {"stones_go_back"}),
    "the other dice still count": ({"game 1", "topple"}, {"dice_still_count"}),
    "a finished house is safe": ({"exact", "house"}, {"house_is_safe"}),
    "seven stones are safe": ({"free", "house"}, {"seven_stones"}),
    "a new card after both houses": ({"exact", "later card"}, {"new_card"}),
    "a new card for a safe building": ({"free", "later card"}, {"free_card"}),
    "with no card left, a child helps": ({"helping"}, {"take_helping"}),
    "the last blue stone wins": ({"tower"}, {"tower_wins"}),
    "blue gives nothing in game 2": ({"game 2", "blue"}, {"blue_rests"}),
    "symbols mean nothing in game 2": ({"game 2", "tower"}, {"symbols_rest"}),
    "a blue stone a pip": ({"pips"}, {"stone_a_pip"}),
    "the figure topples a house": ({"kobold"}, {"figure_topples"}),
}


@cache
def came_up_and_untaught(seed, pace):
    children = Learners(seed, SLOWNESS[pace]).listen().play()
    said = {cue.name for _, prompt in children.prompts for cue in prompt.cues}
    came_up = {rule for rule, (needs, _) in RULEBOOK.items() if needs <= children.happened}
    return came_up, [rule for rule in came_up if not RULEBOOK[rule][1] & said]


@pytest.mark.parametrize("pace", SLOWNESS)
@pytest.mark.parametrize("seed", SEEDS)
def test_every_rule_that_comes_up_is_said(seed, pace):
    assert came_up_and_untaught(seed, pace)[1] == []


def test_these_games_bring_up_every_rule():
    assert set().union(*(came_up_and_untaught(seed, "quick")[0] for seed in SEEDS)) == set(RULEBOOK)
