"""What a turn's play says of a face that the camera could not read."""

from dataclasses import replace

import pytest

from companion.app.face_lessons import Puzzle
from companion.perception.faces import UnknownFace
from companion.rules.houses import Stone
from tests.referee.bare import BareTable
from tests.rules.playing import CUBE


@pytest.mark.parametrize(
    ("of", "others", "blue", "built", "toppled", "top"),
    [
        pytest.param("die", "", 2, "", False, "2", id="two blue stones"),
        pytest.param("die", "", 0, "", True, "kobold", id="a topple"),
        pytest.param("die", "", 0, "", False, None, id="thrown again, which is no blank"),
        pytest.param("die", "", 1, "", True, None, id="both"),
        pytest.param("dot", "red blue", 1, "red purple", False, "purple", id="the stone that no other die gives"),
        pytest.param("dot", "red red", 1, "red red", False, "blue", id="a blue one"),
        pytest.param("dot", "red yellow", 0, "purple", False, None, id="it may be a slip"),
        pytest.param("dot", "red white", 0, "red red purple", False, None, id="white gives any"),
        pytest.param("stone", "", 1, "", True, "symbol", id="the symbol"),
        pytest.param("stone", "", 1, "", False, "plain", id="no symbol"),
    ],
)
def test_a_face_is_what_it_was_played_as(of, others, blue, built, toppled, top):
    table = BareTable(2, players=2).deal()
    table.throw("red red red", by=1)
    table.house(1, "red", by=1)
    before = table.state
    now = {1: () if toppled else before.house(1).stones, 3: tuple(Stone(colour, CUBE) for colour in built.split())}
    houses = tuple(replace(house, stones=now.get(house.plot, ())) for house in before.houses)
    assert (
        Puzzle(UnknownFace(of, ()), tuple(others.split()), before).answer(replace(before, tower=blue, houses=houses))
        == top
    )
