import json
import re
import time

import pytest

from companion.errors import UserError
from companion.rules.box import Box, Card, Look, Paint, Piece, Stock
from companion.storage import boxfile

BOX = Box(
    cards=(
        Card("Tür, 1,5", (Piece("brick", 0, 0, 2, 1), Piece("cube", 0.5, 1, 1, 1)), look=(0.125, -1 / 3)),
        Card("c2", (Piece("half_round", 0, 0, 2, 1),)),
    ),
    palette=(Paint("red", (200, 30, 40)),),
    cube_mm=24.5,
    inventory=(Stock("red", "cube", 4), Stock("blue", "cube", 11)),
    looks=(Look("symbol", (0.5, 2.0)),),
    stones=38,
    blue_stones=11,
    colour_dice=2,
)
TEXT = json.dumps(boxfile.box_to_json(BOX), ensure_ascii=False).replace("}, ", "},\n")


def edited(old, new):
    assert old in TEXT
    return TEXT.replace(old, new).encode()


@pytest.mark.parametrize("box", [BOX, Box(), boxfile.default_box()])
def test_a_box_comes_back_as_it_was_saved(box, tmp_path):
    boxfile.save_box(box, tmp_path / "new" / "box.json")
    assert boxfile.load_box(tmp_path / "new" / "box.json") == box
    assert boxfile.box_from_json(boxfile.box_to_json(box), "page") == box


SAME = {
    "byte order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 without a mark": TEXT.encode("utf-16-be"),
    "Windows code page": TEXT.encode("cp1252"),
    "CRLF": edited("\n", "\r\n"),
    "key in capitals": edited('"cards"', '"CARDS"'),
    "shape as words": edited('"half_round"', '"Half Round"'),
    "colour in capitals": edited('"red"', '" Red"'),
    "American spelling": edited('"colour"', '"color"'),
    "number as text": edited("38", '"38"'),
    "decimal comma as text": edited("24.5", '"24,5"'),
    "bare decimal comma": edited('"x": 0.5', '"x": 0,5'),
    "trailing commas": edited("}]", ",},]"),
    "English quotes": edited('"cube"', "“cube”"),
    "German quotes": edited('"shape"', "„shape“"),
    "comment": edited("\n", " // Oma's box\n"),
    "a note": edited('"format": 1', '"format": 1, "note": "from the attic"'),
}


@pytest.mark.parametrize("edit", SAME)
def test_an_edited_file_loads_the_same(edit):
    assert boxfile.parse_box(SAME[edit], "box.json") == BOX


REFUSED = {
    "is empty": b" \n",
    "is no box file, or is broken at line 1, column 1": b"\xff\xd8\xff\xe0 JFIF",
    "ends too early": TEXT[:-2].encode(),
    "line 2": edited('"cube", "x"', '"cube" "x"'),
    "Upgrade": edited('"format": 1', '"format": 3'),
    "'format' is missing": b'{"cards": []}',
    "found a list": b"[]",
    "Write 'palette'": edited('"palette"', '"pallete"'),
    "the key 'x' is there 2 times": edited('"x": 0.5', '"x": 0.5, "X": 1'),
    "the id 'c2' is there 2 times": edited("Tür, 1,5", "C2"),
    "red cube is there 2 times": edited('"blue"', '"red"'),
    "card 1, stone 2, x: found nan": edited('"x": 0.5', '"x": NaN'),
    "card 1, stone 1, w: found 0": edited('"w": 2', '"w": 0'),
    "card 1: stones 1 and 2 overlap": edited('"y": 1', '"y": 0.5'),
    "card 2, stone 1, shape: found 'ball'": edited("half_round", "ball"),
    "card 1: it has no stones": b'{"format": 1, "cards": [{"id": "a", "stones": []}]}',
    "stones: found 38.5": edited("38", "38.5"),
    "stones: found inf": edited("38", "9" * 5000),
    "colour_dice: found True": edited('"colour_dice": 2', '"colour_dice": true'),
    "rgb: there are 2 numbers": edited("200, ", ""),
    "may be a decimal comma": edited("[0.5, 2.0]", "[0,5, 2,0]"),
    "larger than 2 MB": b" " * (boxfile.MAX_BYTES + 1),
    "brackets": b"[" * 100_000,
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_broken_file_gets_one_line_with_the_cause(message):
    with pytest.raises(UserError, match=re.escape(message)) as refusal:
        boxfile.parse_box(REFUSED[message], "box.json")
    assert str(refusal.value).startswith("box.json")
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("filler", ['"', '\\"', "/*", "[1,", "1,1, ", ", ", " "])
def test_a_large_file_of_nonsense_is_refused_quickly(filler):
    start = time.process_time()
    with pytest.raises(UserError):
        boxfile.parse_box(("[" + filler * 50_000).encode(), "box.json")
    assert time.process_time() - start < 2


def test_a_box_that_would_not_load_leaves_the_file_alone(tmp_path):
    boxfile.save_box(BOX, tmp_path / "box.json")
    with pytest.raises(UserError, match="cube_mm"):
        boxfile.save_box(Box(cube_mm=float("nan")), tmp_path / "box.json")
    assert boxfile.load_box(tmp_path / "box.json") == BOX


def test_the_family_box_is_the_given_one_then_the_taught_one_then_the_default(tmp_path, monkeypatch):
    monkeypatch.setenv("ZWERGENSTADT_HOME", str(tmp_path))
    assert boxfile.family_box(None) == boxfile.default_box()
    boxfile.save_box(BOX, tmp_path / "box.json")
    assert boxfile.family_box(None) == BOX
    with pytest.raises(UserError, match="cannot read the box file"):
        boxfile.family_box(tmp_path / "missing.json")
