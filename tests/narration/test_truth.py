"""No sentence may be untrue. The games are seen without the camera's lasting misses."""

import pytest

from tests.narration.truth import played

KNOWN = {
    **dict.fromkeys((22, 153, 169, 184, 197), "a later card is taken for another child's"),
    44: "a topple is asked for again after a long pause",
    108: "the house falls just as it is praised",
    125: "an accident after a blue stone is taken for the Kobold's topple",
    157: "the Kobold throws while the child before him is away, and his throw is not heard",
    176: "a child is called just as another throws",
}


def case(seed):
    known = [pytest.mark.xfail(strict=True, reason=KNOWN[seed])] if seed in KNOWN else []
    return pytest.param(seed, marks=known + [pytest.mark.slow] * (seed >= 30))


@pytest.mark.parametrize("seed", [case(seed) for seed in range(200)])
def test_every_sentence_is_true(seed):
    children = played(seed, misses=False)
    assert children.claims > 5 and children.untrue == []
