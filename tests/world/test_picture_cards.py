"""Picture cards on a table with no sheets, from pixels."""

import pytest

from companion.lab.simulator.scene import lift, turn
from companion.setup.kit.signs import PRINTED_SIGNS
from tests.released.picture_cards import NAMES, released_card
from tests.world.bare_family import BareFamily


def lay(family, card, near, degrees=0, seconds=2.0):
    stage = family.stage
    spot = stage.spot_near(near, 100)
    stage.poses["aside"] = lift(spot, 0) @ turn("z", degrees)
    family.reach(spot, lambda: stage.lay_cards([card], "aside"), seconds)
    return spot


def take_up(family, spot):
    family.reach(spot, lambda: family.stage.lay_cards(()), 1)


def signs(family):
    return [line["name"] for line in family.lines if line["event"] == "sign"]


@pytest.mark.parametrize(
    ("seed", "surface"),
    [(4, "white"), pytest.param(1, "walnut", marks=pytest.mark.slow)],
)
def test_each_card_counts_once_anywhere_and_is_nothing_else(seed, surface):
    family = BareFamily(seed, surface)
    family.deal()
    family.rolls("red", "red", "red")
    stage = family.stage
    places = (stage.before(0, 200), (330, 330), (-330, -120), stage.before(1, 200), (0, 400), (-350, 250), (0, 150))
    for number, (name, near) in enumerate(zip(PRINTED_SIGNS, places, strict=True)):
        family.child = number % 2
        spot = lay(family, name, near, 67 * number, seconds=4)
        assert len(family.table.seen.sites) == 4, f"{name} was taken for a house card"
        take_up(family, spot)
    assert signs(family) == list(PRINTED_SIGNS)
    assert family.news() == []


@pytest.mark.slow
def test_the_cards_of_the_released_kit_are_read():
    family = BareFamily()
    family.table.game.signs.undo_and_new_game = False
    for name in NAMES:
        take_up(family, lay(family, released_card(name), (0, 250), seconds=1.2))
    assert signs(family) == NAMES


def test_a_card_that_lay_there_at_the_start_counts_only_once_it_is_laid_again():
    family = BareFamily()
    with family.switched_off():
        spot = lay(family, "pause", (0, 250))
    for _ in range(2):
        family.reach(spot, lambda: None, 2)
    assert not family.state.paused
    take_up(family, spot)
    spot = lay(family, "pause", spot)
    family.reach(spot, lambda: None, 2)
    assert signs(family) == ["pause"]
