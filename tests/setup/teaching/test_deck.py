"""The whole deck from one picture, and a house from beside its card."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.cli.main import main
from companion.lab.simulator.spread import random_deck, spread_out
from companion.lab.simulator.styles import HELD_OUT, deck_style
from companion.lab.teaching_score import score_deck, score_house
from companion.perception.networks import Networks
from companion.rules.box import Box
from companion.setup.teaching import LessonError, learn_deck, spread_cards
from companion.storage.boxfile import load_box


@pytest.fixture(scope="module")
def picture():
    return spread_out(random_deck(1), deck_style(0), "phone", 1).picture


@pytest.mark.parametrize("device", ["camera", "phone"])
def test_twelve_cards_of_a_strange_style_are_cut_out_and_known_again(device):
    score = score_deck(deck_style(HELD_OUT), device, 1)
    assert (score["cut out"], score["recognised"], score["not a card"], score["certain wrong"]) == (12, 12, 0, 0)


@pytest.mark.parametrize(
    "seed", [pytest.param(1, marks=pytest.mark.xfail(reason="one picture misplaces a stone", strict=True)), 2]
)
def test_a_house_that_is_built_beside_its_card_is_learned(seed):
    score = score_house(Networks(), deck_style(0), seed)
    assert (score["right"], score["card not known"]) == (1, 0)


def test_the_same_cards_again_are_not_added(picture):
    cuts = spread_cards(picture)
    again = learn_deck(cuts, learn_deck(cuts, Box()).box).understood
    assert again.deck == 12 and all(card.known for card in again.cards)


def with_glare(picture, cuts):
    spoilt = picture.copy()
    cv2.circle(spoilt, cuts[0].corners.mean(axis=0).astype(int).tolist(), 90, (255, 255, 255), -1)
    return spoilt


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda *_: spread_out(random_deck(2), deck_style(1), "phone", 2).picture, id="other sides"),
        pytest.param(lambda picture, _: cv2.GaussianBlur(picture, (0, 0), 2.5), id="blurred"),
        pytest.param(lambda picture, _: picture // 4, id="nearly black"),
        pytest.param(with_glare, id="glare"),
    ],
)
def test_a_worse_picture_adds_no_card_and_replaces_no_good_photo(picture, spoil):
    cuts = spread_cards(picture)
    box = learn_deck(cuts, Box()).box
    after = learn_deck(spread_cards(spoil(picture, cuts)), box).box
    assert len(after.cards) == 12 and after.cards[0].photo == box.cards[0].photo


def test_a_better_picture_replaces_the_photos(picture):
    box = learn_deck(spread_cards(picture // 3), Box()).box
    after = learn_deck(spread_cards(picture), box).box
    assert len(after.cards) == 12 and not {card.photo for card in after.cards} & {card.photo for card in box.cards}


@pytest.mark.parametrize(("level", "cause"), [(5, "too dark"), (150, "no card")])
def test_a_picture_without_cards_gets_its_cause(level, cause):
    with pytest.raises(LessonError) as error:
        spread_cards(np.full((600, 800, 3), level, np.uint8))
    assert cause in error.value.text["en"]


def test_an_exported_box_carries_its_photos(picture, tmp_path):
    cv2.imwrite(str(tmp_path / "cards.jpg"), picture)
    main(["teach", "cards", str(tmp_path / "cards.jpg"), "--yes", "--box", str(tmp_path / "box.json")])
    taught = load_box(tmp_path / "box.json")
    assert len(taught.cards) == 12 and all(card.photo for card in taught.cards)

    first = next(card for card in taught.cards if card.stones)
    (tmp_path / "first.jpg").write_bytes(first.photo)
    card = {"id": first.id, "stones": [vars(piece) for piece in first.stones], "photo": "first.jpg"}
    (tmp_path / "by-path.json").write_text(json.dumps({"format": 1, "cards": [card]}))
    assert main(["teach", "export", str(tmp_path / "out.json"), "--box", str(tmp_path / "by-path.json")]) == 0
    (tmp_path / "first.jpg").unlink()
    (exported,) = load_box(tmp_path / "out.json").cards
    assert (exported, exported.photo) == (replace(first, look=()), first.photo)


def test_a_missing_photo_is_named(tmp_path, capsys):
    (tmp_path / "box.json").write_text('{"format": 1, "cards": [{"id": "a", "stones": [], "photo": "gone.jpg"}]}')
    assert main(["teach", "show", "--box", str(tmp_path / "box.json")]) == 2
    assert "gone.jpg" in capsys.readouterr().err
