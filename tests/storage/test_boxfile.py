import json
import re
import time
from dataclasses import replace

import numpy as np
import pytest

from companion.errors import UserError
from companion.rules.box import Box, Card, Look, Paint, Piece, Stock
from companion.storage import boxfile, card_photo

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
    "comment with a hash": edited("\n", ' # a "b" [\n'),
    "comment over lines": edited("\n", " /* one,\n two */ "),
    "comment among numbers": edited("200, ", "200, /* 1,5 */ "),
    "single quotes": edited('"cube"', "'cube'"),
    "spaces from a web page": edited(", 30", ",\u00a030") + "\u200b".encode(),
    "a colour that is unevenly spaced": edited("200, ", "200,"),
    "no spaces": json.dumps(boxfile.box_to_json(BOX), separators=(",", ":")).encode(),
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
    "Upgrade": edited('"format": 1', '"format": 4'),
    "'format' is missing": b'{"cards": []}',
    "found a list": b"[]",
    "Write 'palette'": edited('"palette"', '"pallete"'),
    "the key 'x' is there 2 times": edited('"x": 0.5', '"x": 0.5, "X": 1'),
    "the id 'c2' is there 2 times": edited("Tür, 1,5", "C2"),
    "red cube is there 2 times": edited('"blue"', '"red"'),
    "card 1, stone 2, x: found NaN": edited('"x": 0.5', '"x": NaN'),
    "card 1, stone 1, w: found 0": edited('"w": 2', '"w": 0'),
    "card 1: stones 1 and 2 overlap": edited('"y": 1', '"y": 0.5'),
    "card 2, stone 1, shape: found 'ball'": edited("half_round", "ball"),
    "card 1: it has no stones": b'{"format": 1, "cards": [{"id": "a", "stones": []}]}',
    "stones: found 38.5": edited("38", "38.5"),
    "stones: found Infinity": edited("38", "9" * 5000),
    "colour_dice: found true": edited('"colour_dice": 2', '"colour_dice": true'),
    "rgb: there are 2 numbers": edited("200, ", ""),
    "may be a decimal comma": edited("[0.5, 2.0]", "[0,5, 2,0]"),
    "larger than 2 MB": b" " * (boxfile.MAX_BYTES + 1),
    "brackets within brackets": b"[" * 100_000,
    "more values than any box": b"[" + b"[]," * 600_000,
    "line 1, column 14": b'{"format": 1}}]',
    "at line 1, column 1.": b"]]",
    "line 1, column 25": b'{"format": 1, "folder": "C:\\Oma"}',
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_broken_file_gets_one_line_with_the_cause(message):
    with pytest.raises(UserError, match=re.escape(message)) as refusal:
        boxfile.parse_box(REFUSED[message], "box.json")
    assert str(refusal.value).startswith("box.json")
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("broken", "german"),
    [
        (edited("half_round", "ball"), "Form („shape“): Hier steht 'ball'. Schreibe eines von Klotz („cube“), Balken"),
        (edited('"colour_dice": 2', '"colour_dice": true'), "Farbwürfel („colour_dice“): Hier steht ein Ja („true“)"),
        (edited('"blue"', '"red"'), "Rot („red“) Klotz („cube“) kommt 2-mal vor"),
        (b'{"format": 1, "cards": [{"id": "a", "stones": [{}]}]}', "Karte 1, Stein 1: Form („shape“) fehlt"),
    ],
    ids=["a choice", "a truth value", "a repeat", "a missing key"],
)
def test_german_errors_say_what_the_file_s_english_words_mean(broken, german):
    with pytest.raises(UserError) as refusal:
        boxfile.parse_box(broken, "box.json")
    assert german in refusal.value.words["de"]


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


TYPED = """\
// Oma's box
{
  "Format": 1, "owner": {"name": "Oma", "since": 1994},
  "blue_stones": "11", # one is lost
  "cards": [
    // the favourite
    {"id": "hut", "note": "torn", "stones": [
      {"shape": "brick", "x": 0, "y": 0, "w": 2, "h": 1, "colour": "red"}, // the base
      {"shape": "Cube", "x": 0,5, "y": 1, "w": 1, "h": 1, "chipped": true} /* on top,
      in the middle */
    ]},
    {"id": "tower", "stones": [{"shape": “cube”, "x": 0, "y": 0, "w": 1, "h": 1}], "from": "Opa"}, // too easy
  ],
  "inventory": [ // counted at Easter
  ],
  "palette": [{"color": "red", "rgb": [200, /* green */ 30, 40], "lamp": "kitchen"}]
}
// the end
"""
NOTES = ("Oma's box", '"since": 1994', "# one is lost", "the favourite", '"note": "torn"', '"colour": "red"')
NOTES += ("the base", '"chipped": true', "in the middle", '"from": "Opa"', "too easy", "at Easter", "/* green */")
NOTES += ('"lamp": "kitchen"', "the end")
OWN = boxfile.parse_box(TYPED.encode(), "box.json")
HUT, TOWER = OWN.cards
PHOTO = card_photo.photo_of(np.zeros((40, 40, 3), np.uint8))


@pytest.mark.parametrize(
    ("change", "gone"),
    [
        pytest.param({"blue_stones": 9, "stones": 30, "cube_mm": 25}, (), id="counts"),
        pytest.param({"inventory": BOX.inventory, "looks": BOX.looks}, (), id="stones and dice are taught"),
        pytest.param({"palette": (Paint("blue", (1, 2, 3)), Paint("red", (210, 30, 45)))}, (), id="colours"),
        pytest.param({"cards": (HUT, TOWER, *BOX.cards)}, (), id="more cards"),
        pytest.param({"cards": (TOWER, HUT)}, (), id="another order"),
        pytest.param({"cards": (replace(HUT, photo=PHOTO, look=(0.5,)), TOWER)}, (), id="a card's photo"),
        pytest.param(
            {"cards": (replace(HUT, stones=(Piece("cube", 1, 1, 1, 1), HUT.stones[0])), TOWER)}, (), id="a stone moves"
        ),
        pytest.param({"cards": (HUT,)}, ('"from": "Opa"', "too easy"), id="a card is removed"),
        pytest.param(
            {"cards": (replace(HUT, stones=HUT.stones[:1]), TOWER)},
            ('"chipped": true', "in the middle"),
            id="a stone is removed",
        ),
        pytest.param({"palette": ()}, ("/* green */", '"lamp": "kitchen"'), id="the colours are forgotten"),
    ],
)
def test_a_save_keeps_the_owner_s_notes_or_else_a_copy_with_them(change, gone, tmp_path):
    (path := tmp_path / "box.json").write_text(TYPED, "utf-16", newline="\r\n")
    boxfile.save_box(changed := replace(OWN, **change), path)
    assert boxfile.box_to_json(boxfile.load_box(path)) == boxfile.box_to_json(changed)
    assert tuple(note for note in NOTES if note not in path.read_text("utf-8")) == gone
    assert [copy.read_text("utf-8") for copy in tmp_path.glob("box.before.json")] == [TYPED] * bool(gone)


def test_a_save_changes_nothing_else(tmp_path):
    (path := tmp_path / "box.json").write_text(TYPED, "utf-8")
    boxfile.save_box(replace(OWN, blue_stones=9), path)
    assert path.read_text("utf-8") == TYPED.replace('"11"', "9")


@pytest.mark.parametrize("before", [Box(), BOX, boxfile.default_box()])
@pytest.mark.parametrize("after", [Box(), BOX, OWN])
def test_a_file_without_notes_stays_plain_json(before, after, tmp_path):
    boxfile.save_box(before, path := tmp_path / "box.json")
    boxfile.save_box(after, path)
    assert boxfile.box_from_json(json.loads(path.read_bytes()), "box.json") == after
    assert list(tmp_path.iterdir()) == [path]


def test_a_photo_s_path_stays_in_the_file_and_only_an_export_takes_the_photo_in(tmp_path):
    (tmp_path / "hut.jpg").write_bytes(PHOTO)
    (path := tmp_path / "box.json").write_text(TYPED.replace('"torn"', '"torn", "photo": "hut.jpg"'), "utf-8")
    boxfile.save_box(replace(boxfile.load_box(path), stones=30), path)
    exported = boxfile.export_box(path)
    assert b'"hut.jpg"' in path.read_bytes() and b'"Format": 2' in exported
    assert boxfile.parse_box(exported, "export").cards[0].photo == PHOTO
    assert all(note.encode() in exported for note in NOTES)


def test_a_file_that_is_no_box_is_moved_aside_by_a_save(tmp_path):
    (tmp_path / "box.json").write_text("{oops")
    boxfile.save_box(BOX, tmp_path / "box.json")
    assert (tmp_path / "box.damaged.json").read_text() == "{oops"
