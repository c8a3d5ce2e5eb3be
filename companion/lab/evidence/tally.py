"""How well the referee followed a simulated game."""

from collections import Counter

from companion.lab.evidence.children import Children

ENDS_WITHIN_S = 10
GOOD = ("right_rolls", "true_slips", "right_ends")
BAD = ("misgiven_rolls", "unjust", "wrong_ends")


def tally(children: Children) -> Counter[str]:
    """Of a game that has been played. An end is right if it has its winner and tower, and comes on time."""
    rolls, slips, state = children.rolls_heard(), children.slips_heard(), children.game.state
    ends = [line["t"] - children.ended_at for line in children.lines if line["event"] == "game_over"]
    true_end = (state.winner, state.tower) == (children.winner, children.tower) and all(delay > 0 for delay in ends)
    second_throws = sum(player is None for _, player in children.throws)
    told_twice = sum(line["event"] == "extra_throw" for line in children.lines)
    return Counter(
        games=1,
        rolls=len(children.throws) - second_throws,
        right_rolls=rolls.count(True),
        misgiven_rolls=rolls.count(False),
        slips=len(children.slips),
        true_slips=slips.count(True),
        unjust=slips.count(False) + max(told_twice - second_throws, 0),
        right_ends=bool(ends) and true_end and ends[0] <= ENDS_WITHIN_S,
        wrong_ends=bool(ends) and not true_end,
    )
