from collections import Counter
from dataclasses import replace

import pytest

from companion.cli.main import main
from companion.errors import UserError
from companion.rules.box import Box, Stock
from companion.setup.kit.deck import make_deck
from companion.storage.boxfile import default_box, load_box, save_box


def stones(**counts):
    return (*(Stock("red", shape, count) for shape, count in counts.items()), Stock("blue", "cube", 12))


def check_houses(deck):
    pictures = []
    for card in deck:
        for piece in card.stones:
            assert piece.x >= 0 and piece.x + piece.w <= 4 and piece.y + piece.h <= 4
            flat_tops = [p for p in card.stones if p.y + p.h == piece.y and p.shape not in ("triangle", "half_round")]
            for x in (piece.x + piece.w / 2 - 0.25, piece.x + piece.w / 2 + 0.25):
                assert piece.y == 0 or any(p.x < x < p.x + p.w for p in flat_tops), card
        middles = [(p.shape, complex(p.x + p.w / 2, p.y + p.h / 2), p.w - p.h) for p in card.stones]
        views = set()
        for turn in (1, 1j, -1, -1j):
            for flip in (complex.conjugate, complex):
                view = [(shape, flip(z * turn), lying * turn**2) for shape, z, lying in middles]
                corner = complex(min(z.real for _, z, _ in view), min(z.imag for _, z, _ in view))
                views.add(frozenset((shape, z - corner, lying) for shape, z, lying in view))
        assert not any(views & earlier for earlier in pictures), card
        pictures.append(views)


def test_the_default_deck_has_twelve_distinct_stable_houses_of_forty_stones():
    deck = default_box().cards
    assert (len(deck), sum(len(card.stones) for card in deck)) == (12, 40)
    check_houses(deck)


@pytest.mark.parametrize(
    ("counts", "cards", "least_used"),
    [
        pytest.param({"cube": 12, "brick": 12, "triangle": 8, "cylinder": 8}, 12, 40, id="a whole box"),
        pytest.param({"cube": 9, "brick": 9, "half_round": 7, "arch": 6, "triangle": 3}, 12, 34, id="second-hand"),
        pytest.param({"cube": 40}, 10, 35, id="cubes only"),
        pytest.param({"cube": 10, "triangle": 30}, 4, 14, id="mostly roofs"),
        pytest.param({"cube": 4, "brick": 2, "triangle": 2}, 4, 8, id="a handful"),
    ],
)
def test_a_made_deck_can_be_built_all_at_once(counts, cards, least_used):
    deck = make_deck(stones(**counts))
    used = Counter(piece.shape for card in deck for piece in card.stones)
    assert cards <= len(deck) <= 12
    assert used <= Counter(counts) and used.total() >= least_used
    assert deck == make_deck(stones(**counts)[::-1])
    check_houses(deck)


def test_too_few_stones_give_a_message():
    with pytest.raises(UserError, match="too few"):
        make_deck(stones(cube=3))


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ZWERGENSTADT_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_print_says_that_the_default_deck_may_not_fit(home, capsys):
    assert main(["print", "kit.pdf", "--language", "en"]) == 0
    assert "may not fit" in capsys.readouterr().out
    assert [path.name for path in home.iterdir()] == ["kit.pdf"]


def test_print_stores_a_made_deck_and_keeps_taught_cards(home, capsys):
    taught = Box(inventory=stones(cube=8, triangle=4))
    save_box(taught, home / "box.json")
    assert main(["print", "kit.pdf"]) == 0
    assert load_box(home / "box.json").cards == make_deck(taught.inventory)

    taught = replace(taught, cards=default_box().cards[:3])
    save_box(taught, home / "box.json")
    assert main(["print", "box.json/kit.pdf", "--own-deck"]) == 2
    assert load_box(home / "box.json") == taught
    assert main(["print", "kit.pdf", "--own-deck"]) == 0
    assert "box.before-own-deck-1.json" in capsys.readouterr().out
    assert load_box(home / "box.before-own-deck-1.json") == taught
    assert load_box(home / "box.json").cards == make_deck(taught.inventory)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["box.json"], ".pdf"), (["kit.pdf", "--own-deck"], "teach"), (["kit.pdf", "--box", "no.json"], "no.json")],
)
def test_print_refuses_bad_input(arguments, cause, home, capsys):
    assert main(["print", *arguments]) == 2
    assert cause in capsys.readouterr().err
    assert not list(home.iterdir())
