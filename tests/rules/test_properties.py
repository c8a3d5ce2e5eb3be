import json
import random

import pytest

from companion.app.names import by_seat
from companion.narration.narrator import Narrator
from companion.referee.dealing import deal_in_doubt, revised_deal
from companion.rules import facts as f
from companion.rules.box import DIE_COLOURS, SHAPES, STONE_COLOURS, Card, Piece, Stock
from companion.rules.history import History
from companion.rules.houses import Stone
from companion.rules.state import Setup
from companion.rules.supply import hint
from companion.rules.tasks import awaited
from companion.storage.boxfile import default_box
from companion.storage.codec import fact_from_json, fact_to_json


def any_fact(rng):
    number, flag = rng.randint(-1, 14), rng.random() < 0.5

    def who():
        return rng.choice([None, rng.randint(-1, 7), rng.randint(1, 3)])

    def some(most):
        return tuple(rng.sample(range(most + 1), rng.choice([0, 0, 1, 2, most])))

    def piece():
        return Piece(rng.choice(SHAPES), rng.randint(0, 3) / 2, float(rng.randint(0, 2)), 1.0, 1.0)

    stones = tuple(Stone(rng.choice([*STONE_COLOURS, "other"]), piece(), flag) for _ in range(rng.randint(0, 8)))
    dice = tuple(rng.choice([*DIE_COLOURS, "unsure"]) for _ in range(rng.choice([0, 1, 2, 3, 3, 3, 7])))
    return rng.choice(
        [
            f.SheetsSeen(tuple(rng.sample(["meadow", "kobold", "1", "2", "3", "12"], rng.randint(0, 6)))),
            f.CardShown((f"c{number}",), rng.choice([None, None, number])),
            f.CardLearned(Card(f"c{number}", tuple(piece() for _ in range(rng.randint(0, 3))))),
            f.Rolled(dice, rng.random() < 0.2),
            f.Rolled(dice),
            f.Rolled(dice, rng.random() < 0.2, who(), some(6), some(13)),
            f.Rolled((rng.choice(["1", "kobold"]),), flag, who(), some(6), some(13)),
            f.CardShown((f"c{number}",), rng.choice([None, None, number]), who()),
            f.HouseSeen(rng.randint(1, 8), stones[:3], True, who(), flag),
            f.Redealt(tuple(f.Deal(plot, who(), rng.choice([None, f"c{number}"])) for plot in some(13))),
            f.Rolled((rng.choice([*"0123456", "kobold", "green"]),), flag),
            f.BlueShown(flag),
            f.TowerSeen(number // 2),
            f.HouseSeen(number, stones, flag),
            f.HouseSeen(rng.randint(1, 4), stones[:2]),
            f.SupplySeen(tuple(Stock(*stone.kind, 1) for stone in stones), flag),
            f.Answered(flag),
            f.TowerCorrected(number),
            f.HouseCorrected(number, flag),
            f.TurnCorrected(number, flag),
            f.Seated(number // 2, flag),
            f.Paused(rng.random() < 0.2),
            f.Undone(),
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_no_fact_in_any_state_crashes_the_rules_or_the_voice(seed):
    rng = random.Random(seed)
    game = rng.choice([1, 2])
    history = History.of(Setup(rng.randint(game + 1, 6), game, rng.choice(["exact", "free"]), default_box()))
    narrator = Narrator(rng.choice(["de", "en"]), (), history.state)
    for step in range(120):
        fact, before = any_fact(rng), history.state
        assert fact_from_json(json.loads(json.dumps(fact_to_json(fact)))) == fact
        history, events = history.after(fact)
        state = history.state
        narrator.hear(step * 60, events, state)
        for later in (0, 1, 30, 59):
            narrator.next_prompt(step * 60 + later, state, False, 0)
        hint(state), awaited(state), deal_in_doubt(state, rng.randint(1, 12))
        if revision := revised_deal(state):
            assert history.after(revision)[0].state != state
        assert 0 <= state.tower <= 12
        assert state.tower >= before.tower or isinstance(fact, f.TowerCorrected | f.Undone | f.Answered)
        assert state.next_player not in state.absent
        cards = [house.card.id for house in state.houses if house.card]
        assert len(cards) == len(set(cards))
    assert History.of(history.setup, history.facts).state == history.state


def any_word_on_the_children(rng):
    player, flag = rng.randint(0, 7), rng.random() < 0.5
    return rng.choice(
        [
            f.Seated(player, flag, rng.choice(["", "Tom"])),
            f.SideFound(rng.choice(["exact", "free"])),
            f.CardDealt(f"c{player}", player, rng.randint(0, 13), flag),
            f.HouseTrusted(rng.randint(0, 13), flag),
            f.Named(player, rng.choice(["", "Mia"])),
            f.ChildRemoved(player),
            f.ChildrenFound(tuple(rng.sample(range(7), rng.randint(1, 4))), rng.choice([None, None, player])),
            f.GameCorrected(rng.choice([None, player])),
            f.SideCorrected(rng.choice(["exact", "free"])),
            f.OwnerCorrected(rng.randint(0, 13), player),
            f.EndDenied(player),
            f.StockCounted(rng.randint(0, 41), rng.randint(0, 13)),
            f.TowerRecounted(player - 1),
            f.SheetsSeen((), bare=True),
            f.SiteSeen(rng.randint(1, 4), f.Position((0, 0), (0, 0), 0), player, flag, f"c{player}"),
        ]
    )


@pytest.mark.parametrize("seed", range(60))
def test_no_correction_of_the_children_leaves_a_game_that_cannot_be_played(seed):
    rng, typed = random.Random(seed), ("Ida", "", "Ben")
    history = History.of(Setup.automatic(default_box()) if seed % 3 else Setup(3, box=default_box()))
    narrator = Narrator(rng.choice(["de", "en"]), (), history.state)
    for step in range(80):
        history, events = history.after(rng.choice([any_fact, any_word_on_the_children])(rng))
        state = history.state
        narrator.hear(step * 60, events, state)
        narrator.next_prompt(step * 60 + 1, state, False, 0)
        hint(state), awaited(state), revised_deal(state)
        assert len({seat.serial for seat in state.seats}) == len(by_seat(typed, state)) == state.setup.players
        assert state.dwarves and state.next_player in (*state.dwarves, state.kobold)
        assert all(house.finished or house.owner != state.kobold or not house.owner for house in state.houses)
