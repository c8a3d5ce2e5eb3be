import pytest

from tests.referee.unruly import Children


@pytest.mark.parametrize("seed", range(200))
def test_an_unruly_game_ends_at_its_end_with_its_winner(seed):
    children = Children(seed)
    children.play()
    state = children.game.state
    assert children.winner is not None
    assert state.winner == children.winner
    (over,) = (line for line in children.lines if line["event"] == "game_over")
    assert over["t"] > children.t - 10
    if state.winner == "dwarves":
        assert state.built.total() + children.supply.total() == 40
    assert state.tower == children.tower
