from dataclasses import replace

import pytest

from companion.lab.simulator.scene import shift, turn
from companion.layout import MEADOW
from companion.perception.recogniser import Recogniser
from companion.rules.box import Box, Look
from companion.setup.teaching import LessonError, describe, learn_dice, learn_face, looks_are_stale
from companion.setup.teaching.meadow import find_meadow
from tests.setup.teaching.tables import blue_photo, dice_photo, networks, photo, table


def test_colour_dice_are_counted_without_the_kobold_die() -> None:
    proposal = learn_dice(networks(), [dice_photo("red", "2", "yellow")], Box())
    assert proposal.box.colour_dice == 2
    assert "A whole box has 3" in proposal.advice[0]["en"]


def test_a_taught_look_overrules_the_reader_when_the_stone_is_shown_again() -> None:
    stage = table()
    key = stage.lay_blue(True, 0)
    proposal = learn_face(networks(), [photo(stage)], Box(), "plain")
    assert "Check that the right side is up" in proposal.advice[0]["en"]
    centre = stage.spot(MEADOW)
    stage.move(key, shift(*centre + 25) @ turn("z", 20) @ shift(*-centre))
    recogniser, meadow = Recogniser(networks(), proposal.box), find_meadow(photo(stage))
    assert (
        recogniser.faces.read_underside(meadow.picture, meadow.detections(recogniser)[0], meadow.view.whites) == "plain"
    )


def test_a_die_that_was_not_turned_over_is_refused() -> None:
    box = learn_face(networks(), [dice_photo("kobold")], Box(), "kobold").box
    with pytest.raises(LessonError, match="just like the Kobold figure"):
        learn_face(networks(), [dice_photo("kobold")], box, "0")
    box = learn_face(networks(), [dice_photo("0")], box, "0").box
    assert describe(networks(), box).understood.faces == ("kobold", "0")


def test_a_face_needs_exactly_one_die_or_stone() -> None:
    for picture, top, cause in (
        (dice_photo("red", "2", "yellow"), "kobold", "I see 3 dice"),
        (dice_photo("0"), "symbol", "I see 0 blue stones"),
        (dice_photo("0"), "seven", "No such face"),
    ):
        with pytest.raises(LessonError, match=cause):
            learn_face(networks(), [picture], Box(), top)


def test_looks_of_another_reader_are_noticed_and_dropped() -> None:
    box = learn_face(networks(), [blue_photo(True)], Box(), "symbol").box
    assert not looks_are_stale(networks(), box)
    old = replace(box, looks=tuple(Look(look.top, look.features[::-1]) for look in box.looks))
    assert describe(networks(), old).advice
    found = describe(networks(), learn_face(networks(), [blue_photo(False)], old, "plain").box).understood
    assert (found.faces, found.faces_stale) == (("plain",), False)
