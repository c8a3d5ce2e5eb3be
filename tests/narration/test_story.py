"""Why a family asks for it again: residents, the Kobold's tale, and the memory of earlier games."""

import pytest

from companion.app.game import Game
from companion.audio.silent_speaker import SilentSpeaker
from companion.narration.residents import resident_for
from companion.rules.box import Piece
from companion.rules.houses import Stone
from companion.rules.state import House
from companion.storage.chronicle import Chronicle
from tests.narration.truth import OnBareTable

SEED = 3
FRAME = ("hello", "tale_wish", "tale_low", "tour", "play_again")


def prompts_after(earlier):
    """The very same game, after these winners."""
    children = OnBareTable(SEED, auto=True)
    children.game = Game(children.game.party, SilentSpeaker(), children.lines.append, earlier=earlier)
    return [prompt for _, prompt in children.listen().play().prompts]


def test_three_games_running_do_not_sound_alike():
    games = [prompts_after(earlier) for earlier in ((), ("kobold",), ("kobold", "kobold"))]
    for name in FRAME:
        texts = [{prompt.text for prompt in game if name in (cue.name for cue in prompt.cues)} for game in games]
        assert len(set().union(*texts)) >= 3, name
    assert [[cue.name for p in game for cue in p.cues if cue.name.startswith("last_")] for game in games] == [
        [],
        ["last_kobold"],
        ["last_kobold_twice"],
    ]


def test_those_who_moved_in_come_back_in_the_finale_by_their_builders_names():
    cues = [cue for prompt in prompts_after(()) for cue in prompt.cues]
    moved_in = {(cue.resident, cue.owner) for cue in cues if cue.name == "house_done" and cue.owner}
    visited = {(cue.resident, cue.player) for cue in cues if cue.name in ("tour_house", "tour_also", "tour_last")}
    assert len(moved_in) > 4 and moved_in <= visited


@pytest.mark.parametrize(
    ("stones", "housed", "resident"),
    [
        ([("red", "cube", 0, 0), ("yellow", "cube", 0, 1), ("purple", "cube", 0, 2)], (), ("giraffe", "tall")),
        ([("red", "cube", 0, 0), ("yellow", "cube", 1, 0), ("purple", "cube", 2, 0)], (), ("crocodile", "wide")),
        ([("red", "arch", 0, 0), ("red", "cube", 0, 1)], (), ("frog", "arch")),
        ([("red", "arch", 0, 0), ("red", "cube", 0, 1)], ("frog",), ("fox", "red")),
    ],
)
def test_a_resident_is_chosen_by_shape_and_colour_and_has_one_house(stones, housed, resident):
    house = House(1, stones=tuple(Stone(colour, Piece(shape, x, y, 1, 1)) for colour, shape, x, y in stones))
    chosen = resident_for(house, housed, 0)
    assert (chosen.animal, chosen.likes) == resident


def test_how_games_ended_outlasts_a_restart(tmp_path):
    path = tmp_path / "chronicle.json"
    for winner in ("kobold", None, "dwarves"):
        chronicle = Chronicle(path)
        chronicle.before(resumed=False)
        chronicle.note(None)
        chronicle.note(winner)
    assert Chronicle(path).before(resumed=False) == ("kobold", None, "dwarves")
    assert Chronicle(path).before(resumed=True) == ("kobold", None)
