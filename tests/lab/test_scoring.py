import pytest

from companion.lab.scoring import Score, score, truth_within

ROLL = {"event": "roll", "player": 1, "dice": ["red", "blue", "red"], "from": 10, "t": 12}
HOUSE = {"event": "house_complete", "box": [0, 0, 100, 100], "from": 20, "t": 22}
END = {"event": "game_over", "winner": "kobold", "from": 30, "t": 31}


def truth(*events, **more):
    return {"players": 2, "game": 1, "side": "free", "events": list(events), **more}


def said(true, t, **changes):
    return {key: value for key, value in true.items() if key not in ("from", "box")} | {"t": t, **changes}


@pytest.mark.parametrize(
    ("true", "lines", "reported", "missed", "late", "invented"),
    [
        pytest.param(ROLL, [said(ROLL, 15, dice=["blue", "red", "red"])], 1, 0, 0, 0, id="dice in any order"),
        pytest.param(ROLL, [], 0, 1, 0, 0, id="never reported"),
        pytest.param(ROLL, [said(ROLL, 15.1)], 0, 1, 1, 0, id="late"),
        pytest.param(ROLL, [said(ROLL, 32.1)], 0, 1, 0, 1, id="far too late"),
        pytest.param(ROLL, [said(ROLL, 9.9)], 0, 1, 0, 1, id="before it began"),
        pytest.param(ROLL, [said(ROLL, 12, dice=["red", "unsure", "red"])], 0, 1, 1, 0, id="a die left unsure"),
        pytest.param(ROLL, [said(ROLL, 12, dice=["red", "blue", "blue"])], 0, 1, 0, 1, id="a die misread"),
        pytest.param(ROLL, [said(ROLL, 12, player=2)], 0, 1, 0, 1, id="another child"),
        pytest.param(ROLL, [said(ROLL, 12), said(ROLL, 13)], 1, 0, 0, 1, id="twice"),
        pytest.param(HOUSE, [said(HOUSE, 22, plot=7, at=[50, 99])], 1, 0, 0, 0, id="a house by its place"),
        pytest.param(HOUSE, [said(HOUSE, 22, plot=1, at=[150, 50])], 0, 1, 0, 1, id="the house next door"),
        pytest.param(HOUSE | {"optional": True}, [], 0, 0, 0, 0, id="optional and left out"),
        pytest.param(HOUSE | {"optional": True}, [said(HOUSE, 30, at=[1, 1])], 0, 0, 0, 0, id="optional and late"),
        pytest.param(END, [said(END, 39)], 1, 0, 0, 0, id="the end may take longer"),
    ],
)
def test_one_event(true, lines, reported, missed, late, invented):
    got = score(lines, truth(true))
    assert (got.reported.total(), len(got.misses), got.late, len(got.invented)) == (reported, missed, late, invented)


@pytest.mark.parametrize(
    ("events", "more", "unjust"),
    [
        (["passed_over", "gift_too_early", "slip", "extra_throw"], {}, 4),
        (["extra_throw"] * 2, {"table": "bare", "players": 3}, 1),
        (["extra_throw"] * 2, {"table": "bare", "players": 3, "second_throws": 0}, 2),
        (["extra_throw"] * 2, {"second_throws": 2}, 0),
    ],
)
def test_reproaches(events, more, unjust):
    got = score([{"t": 1, "event": event} for event in events], truth(**more))
    assert (len(got.unjust), len(got.untrue), got.truthful_games) == (unjust, unjust, not unjust)


def test_scores_add_up():
    answered = score([said(ROLL, 12), {"t": 14, "event": "say"}, said(END, 31)], truth(ROLL, END))
    silent = score([said(ROLL, 12), {"t": 14.1, "event": "say"}, said(END, 31, winner="dwarves")], truth(ROLL, END))
    assert sum([answered, silent], Score()).figures() == {
        "reported": [3, 4],
        "by_kind": {"roll": [2, 2], "game_over": [1, 2]},
        "late": 0,
        "invented": [1, 4],
        "unjust": 0,
        "winners_right": [1, 2],
        "rolls_answered": [1, 2],
    }


@pytest.mark.parametrize(
    ("start", "end", "lines", "expected", "invented"),
    [
        pytest.param(0, 18, [], ["roll"], 0, id="the opening"),
        pytest.param(0, 23, [], ["roll"], 0, id="no time to report the house"),
        pytest.param(25, 99, [said(HOUSE, 27, at=[1, 1])], ["game_over"], 0, id="a house from before is true"),
        pytest.param(25, 99, [said(HOUSE, 27, at=[200, 1])], ["game_over"], 1, id="one that never stood is not"),
        pytest.param(11, 18, [said(ROLL, 12, player=2)], [], 0, id="who began is unknown"),
    ],
)
def test_a_stretch(start, end, lines, expected, invented):
    got = score(lines, truth_within(truth(ROLL, HOUSE, END), start, end))
    assert (list(got.expected), len(got.invented)) == (expected, invented)
