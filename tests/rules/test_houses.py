from dataclasses import replace

import pytest

from companion.rules.box import Card, Piece
from companion.rules.houses import Stone, judge

BRICK, CUBE = Piece("brick", 0, 0, 2, 1), Piece("cube", 2, 0, 1, 1)
PILLAR, ROOF = Piece("cylinder", 2, 1, 1, 1), Piece("triangle", 0, 1, 2, 1)
CARD = Card("c", (BRICK, CUBE, PILLAR, ROOF))


def stones(*pieces):
    return [piece if isinstance(piece, Stone) else Stone("red", piece) for piece in pieces]


def moved(piece, by):
    return replace(piece, x=piece.x + by)


@pytest.mark.parametrize(
    ("pieces", "verdict"),
    [
        pytest.param([], "empty", id="empty"),
        pytest.param(CARD.stones, "complete", id="exact"),
        pytest.param([moved(p, -7.3) for p in CARD.stones], "complete", id="anywhere along the line"),
        pytest.param([replace(p, x=-p.x - p.w) for p in CARD.stones], "complete", id="mirrored"),
        pytest.param([BRICK, CUBE, PILLAR, moved(ROOF, -0.49)], "complete", id="a crooked roof"),
        pytest.param([BRICK, CUBE, PILLAR, moved(ROOF, -0.78)], "unsure", id="too crooked to tell"),
        pytest.param([BRICK, CUBE, PILLAR, moved(ROOF, -1)], "wrong", id="a whole cube aside"),
        pytest.param([BRICK, CUBE], "unfinished", id="stones missing"),
        pytest.param([BRICK, replace(ROOF, x=3, y=0)], "unfinished", id="a roof waits beside its walls"),
        pytest.param([Stone("red", replace(ROOF, y=0), aside=True)], "unfinished", id="a roof before the walls"),
        pytest.param([CUBE, moved(CUBE, -1)], "wrong", id="two cubes are not a brick"),
        pytest.param([Piece("brick", 1, 0, 1, 2), CUBE, PILLAR, replace(ROOF, y=2)], "wrong", id="an upright brick"),
        pytest.param([BRICK, CUBE, PILLAR, replace(ROOF, shape="half_round")], "wrong", id="another roof"),
        pytest.param([*CARD.stones, moved(CUBE, 1)], "wrong", id="one too many"),
        pytest.param([BRICK, CUBE, PILLAR, Stone("red", ROOF, clear=False)], "unsure", id="complete needs evidence"),
        pytest.param(
            [Stone("red", BRICK, clear=False), CUBE, PILLAR, replace(ROOF, shape="half_round")],
            "wrong",
            id="another roof, whatever the doubtful stone is",
        ),
    ],
)
def test_verdict(pieces, verdict):
    assert judge(CARD, stones(*pieces)).verdict == verdict


def test_stones_with_no_card_are_unsure():
    assert judge(None, stones(BRICK)).verdict == "unsure"


def test_the_judgement_names_the_stones():
    judgement = judge(CARD, stones(BRICK, moved(PILLAR, -2), Piece("arch", 4, 0, 2, 1), replace(ROOF, x=-3, y=0), CUBE))
    assert (judgement.misplaced, judgement.unneeded, judgement.waiting) == ((1,), (2,), (3,))
    assert judgement.missing == (ROOF, PILLAR)
