"""What a press does to a game on a bare table."""

from functools import partial

import pytest

from companion.app.button import ButtonHandler
from companion.lab.evidence.camera import presence
from companion.rules.box import Stock
from tests.referee.bare import BareTable


class Table(BareTable):
    def __init__(self):
        super().__init__(2, players=2, names=("Mia", "Ben"))
        self.handler = ButtonHandler()
        self.see(presence=presence(arm.bearing for arm in self.arms.values()))
        self.deal().see(60)

    def press(self, press="short"):
        """Returns the answer."""
        self.handler.pressed(self.seen.t, press, self.game, partial(self.game.apply, self.seen.t))
        return self.hears(0.25)


def rolled(dice="red yellow white"):
    table = Table()
    table.throw(dice, by=1)
    table.see(15)
    return table


def test_a_press_repeats_and_the_next_helps_more():
    table = rolled()
    again, helped = table.press(), table.press()
    assert "Mia" in again and "brick" not in again and "brick" in helped
    table.see(40)
    assert "brick" not in table.press()


def test_a_press_in_the_next_turn_repeats_again():
    table = rolled()
    table.press()
    table.throw("red yellow white", by=2)
    again = table.press()
    assert "Ben" in again and "brick" not in again


def finished_house():
    table = rolled()
    table.house(1, "red yellow", by=1)
    return table


def slip():
    table = rolled("red red red")
    table.house(1, "purple", by=1)
    return table


def tower():
    table = rolled("blue red red")
    table.tower(1)
    return table


def second_throw():
    table = Table()
    for child in (1, 2, 1, 2, 1):
        table.throw("red red red", by=child)
    table.house(1, "red", by=1)
    table.see(20)
    table.throw("purple purple purple", by=1)
    assert table.heard("extra_throw", "player") == [1]
    return table


def lost_game():
    table = Table()
    for turn in range(4):
        table.throw("blue blue blue", by=turn % 2 + 1)
        for height in range(3 * turn + 1, min(3 * turn + 4, 12)):
            table.tower(height)
    table.see(10, supply=(Stock("red", "brick", 9),))
    return table


@pytest.mark.parametrize(
    ("play", "claimed"),
    [
        (rolled, lambda state: state.rolls),
        (finished_house, lambda state: state.house(1).finished),
        (slip, lambda state: state.house(1).slips),
        (tower, lambda state: state.tower),
        (second_throw, lambda state: state.next_player == 2),
        (lost_game, lambda state: state.winner),
    ],
)
def test_a_long_press_takes_the_claim_back_and_the_camera_does_not_make_it_again(play, claimed):
    table = play()
    table.see(8)
    assert claimed(table.state)
    assert table.press("long") or table.hears(3)
    table.see(30)
    assert not claimed(table.state)


def test_holding_it_again_and_again_does_not_unwind_the_game():
    table = finished_house()
    table.see(8)
    table.press("long")
    after_one = table.state
    for _ in range(3):
        assert table.press("long")
    assert table.state == after_one and len(after_one.house(1).stones) == 2


def test_a_roll_that_was_built_with_stays():
    table = rolled()
    table.house(1, "red", by=1)
    assert table.press("long") and table.state.rolls == 1


def test_where_a_parent_has_locked_undoing_a_long_press_only_repeats():
    table = rolled()
    table.game.signs.undo_and_new_game = False
    assert "Mia" in table.press("long") and table.state.rolls == 1
