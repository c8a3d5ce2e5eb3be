import gzip
import json
import math
from dataclasses import replace

import numpy as np
import pytest

from companion.errors import UserError
from companion.lab.evidence.bare_children import photographed
from companion.perception.cards import Drawing
from companion.rules.facts import Paused, Seated
from companion.rules.houses import Stone
from companion.rules.state import Setup
from companion.storage import evidence
from companion.storage.delta import delta, patched
from companion.storage.evidence import Evidence, EvidenceWriter, Heading
from companion.storage.moments import Moment
from companion.storage.party import Party
from companion.world.observation import Arm, Die, HouseView, Observation, Site, Thing, TowerView
from tests.rules.playing import BRICK, huts
from tests.storage.refusing import peak_bytes_of_refusal

PARTY = Party(Setup(2, box=photographed(huts(3))), ("Mia", "Ben"))
ARMS = (Arm(20.5, (0.25, 0.5)),)
SEEN = Observation(
    0.1,
    (),
    dice=(Die(1, "red", 1.5, 2.0, arms=ARMS),),
    cards={"meadow": (Drawing((BRICK,), (1.0, 2.0)),)},
    houses={2: HouseView((Stone("red", BRICK),), -math.inf, ARMS)},
    tower=TowerView(1, 2),
    sites={2: Site((10, 20), 1.5 - 2j, 90.0, True, ("c1",))},
    things=tuple(Thing(n, "stone", (n, 0, 9, 9), 0.5, (("red cube", 0.75),), came=(1.0, 2.0)) for n in range(3)),
)


def stored(path, moments, heading=None):
    writer = EvidenceWriter(heading or Heading(PARTY))
    played = [writer.as_stored(moment) for moment in moments]
    writer.save(path)
    return played


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ({"a": 1, "b": {"c": 2, "d": 3}}, {"a": 1, "b": {"c": 2, "d": 4}}, {"b": {"d": 4}}),
        ({"a": 1, "b": 2}, {"b": 2}, {"#": ["b"]}),
        ({"a": {"b": 1}}, {"a": None}, {"a": None}),
        ({"a": None}, {"a": {}}, {"a": {}}),
        ([{"serial": 7, "p": 1}, {"serial": 8, "p": 1}], [{"serial": 8, "p": 0}], {"#": ["8"], "8": {"p": 0}}),
        ([{"serial": 7}], [], []),
        ([{"serial": 7}], [{"serial": 7}, {"serial": 7}], [{"serial": 7}, {"serial": 7}]),
    ],
)
def test_only_changes_are_stored(old, new, changes):
    assert (delta(old, new), patched(old, changes)) == (changes, new)


def test_moments_come_back_as_they_were(tmp_path):
    moments = [
        Moment(0.1, SEEN, size=(640, 480)),
        Moment(0.2, replace(SEEN, t=0.2, things=SEEN.things[::-2], sites={}, dice=())),
        Moment(0.3, None),
        Moment(9.0, replace(SEEN, t=9.0, sites=None), catch_up=True),
    ]
    assert stored(tmp_path / "a", moments) == moments == list(Evidence(tmp_path / "a").moments())


def test_the_game_is_given_the_rounded_numbers_that_a_replay_will_give(tmp_path):
    seen = replace(SEEN, dice=(Die(np.int64(1), "red", np.float32(1 / 3), 0.0, arrived=np.True_),))
    played = stored(tmp_path / "a", [Moment(0.1, seen)])
    assert played == list(Evidence(tmp_path / "a").moments())
    assert played[0].seen.dice == (Die(1, "red", 0.333, 0.0),)


def test_it_holds_no_name_and_no_photo(tmp_path):
    stored(
        tmp_path / "a",
        [],
        Heading(PARTY, (Seated(3, True, "Zoe"),), ((2.0, Seated(4, True, "Ida")), (3.0, Paused(True)))),
    )
    text = gzip.decompress((tmp_path / "a").read_bytes()).decode()
    assert [secret for secret in ("Mia", "Ben", "Zoe", "Ida", "base64") if secret in text] == []
    heading = Evidence(tmp_path / "a").heading
    assert heading == Heading(Party(PARTY.setup), (Seated(3, True),), ((2.0, Seated(4, True)), (3.0, Paused(True))))
    assert all(card.photo for card in heading.party.setup.box.cards)  # The rules work out the side from this.


def with_line(line):
    return lambda good: gzip.compress(gzip.decompress(good) + line + b"\n")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good: b"", "damaged"),
        (lambda good: b"hello", "damaged"),
        (lambda good: good[:-20], "cut off"),
        (lambda good: good[:-8] + bytes(4) + good[-4:], "damaged"),
        (lambda good: gzip.compress(b"[1]\n"), "damaged"),
        (lambda good: gzip.compress(json.dumps({"format": 2}).encode()), "newer"),
        (with_line(b"7"), "damaged"),
        (with_line(b'{"t":NaN}'), "damaged"),
        (with_line(b'{"seen":{"dice":"six"}}'), "damaged"),
        (with_line(b'{"seen":{"things":{"#":["99"]}}}'), "damaged"),
        (with_line(b" " * evidence.LONGEST_LINE_BYTES), "too large"),
        (with_line(b"{}\n" * 9000), "too large"),
    ],
)
def test_a_bad_file_is_named(spoil, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(evidence, "LARGEST_BYTES", 20_000)
    stored(tmp_path / "a", [Moment(0.1, SEEN)])
    (tmp_path / "a").write_bytes(spoil((tmp_path / "a").read_bytes()))
    with pytest.raises(UserError, match=cause):
        list(Evidence(tmp_path / "a").moments())


def piled(last):
    return b",".join(b'"%d"' % number for number in range(last + 1))


def nested(depth, keys):
    return b'{"x":' + (b'{"#":[' + b",".join([b'"x"'] * keys) + b'],"x":') * depth + b"1" + b"}" * (depth + 1)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        pytest.param(lambda: b"[" * 90_000, "damaged", id="deeply nested"),
        pytest.param(lambda: b'{"x":[' + b"[]," * 1_600_000 + b"[]]}", "damaged", id="a line of empty lists"),
        pytest.param(
            lambda: b"\n".join(b'{"#":["t","seen",%s],"%d":[%s0]}' % (piled(n), n, b"[]," * 30_000) for n in range(99)),
            "damaged",
            id="lines that pile up",
        ),
        pytest.param(lambda: b"\n".join([nested(20, 9), nested(20, 9), b"7"]), "damaged", id="repeated keys"),
        pytest.param(lambda: b"{}\n" * 1000, "too large", id="too many frames"),
    ],
)
def test_a_small_file_that_unpacks_to_much_is_refused_in_little_memory(lines, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(evidence, "MOST_FRAMES", 500)
    stored(tmp_path / "a", [Moment(0.1, SEEN)])
    (tmp_path / "a").write_bytes(with_line(lines())((tmp_path / "a").read_bytes()))
    assert peak_bytes_of_refusal(lambda: list(Evidence(tmp_path / "a").moments()), cause) < 50_000_000
