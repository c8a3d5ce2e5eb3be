"""Replays everything in fixtures/images. A case is a picture or recording, and NAME.expected.json beside it."""

import json
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.geometry.rects import overlap

FOLDER = Path(__file__).parent.parent / "fixtures" / "images"
CHECKED_EVENTS = ("card", "roll", "symbol", "tower", "house_complete", "house_toppled", "slip", "game_over")


def files(*suffixes):
    return [path for path in sorted(FOLDER.iterdir()) if path.suffix.lower() in suffixes]


def expectation(path, tmp_path):
    """The expected result, and the flags for its box: a file beside it, or the box itself."""
    expected = json.loads(path.with_suffix(".expected.json").read_text(encoding="utf-8"))
    box = expected.get("box")
    if isinstance(box, dict):
        (tmp_path / "box.json").write_text(json.dumps(box))
        return expected, ["--box", str(tmp_path / "box.json")]
    return expected, ["--box", str(FOLDER / box)] if box else []


def run(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def checks_of(path):
    """Each part of a picture's expectation is a case of its own. A known miss must fail until it is mended."""
    expected = json.loads(path.with_suffix(".expected.json").read_text(encoding="utf-8"))
    misses = expected.get("known_misses", {})
    parts = [part for part in ("stones", "dice", "cards", "tower") if part in expected]
    for part in parts + [f"plot {plot}" for plot in expected.get("verdicts", {})]:
        marks = [pytest.mark.xfail(reason=misses[part], strict=True)] if part in misses else []
        yield pytest.param(path, part, id=f"{path.name}-{part}", marks=marks)


SEEN = {}


@pytest.mark.parametrize(
    ("path", "part"), [case for path in files(".jpg", ".jpeg", ".png") for case in checks_of(path)]
)
def test_picture(path, part, tmp_path, capsys):
    expected, box = expectation(path, tmp_path)
    if path not in SEEN:
        cards = ",".join(f"{plot}={card}" for plot, card in expected.get("cards_by_plot", {}).items())
        (SEEN[path],) = run(capsys, "see", path, *box, "--cards", cards)
    seen = SEEN[path]

    def missed(*keys):
        wanted = [want for want in expected[part] if part == "dice" or want.get("visible", 1) >= 0.6]
        return [
            want
            for want in wanted
            if not any(
                overlap(got["box"], want["box"]) > 0.5 and all(got[k] == want[k] for k in keys) for got in seen[part]
            )
        ]

    if part in ("stones", "dice"):
        assert missed(*(("colour", "shape") if part == "stones" else ("top",))) == []
    elif part == "cards":
        assert [card["id"] for card in seen["cards"]] == expected["cards"]
    elif part == "tower":
        assert seen["tower"] == expected["tower"]
    else:
        plot = part.removeprefix("plot ")
        assert seen["plots"][plot]["verdict"] == expected["verdicts"][plot]


@pytest.mark.parametrize("path", files(".mp4", ".zwergen"), ids=lambda path: path.name)
def test_game(path, tmp_path, capsys):
    expected, box = expectation(path, tmp_path)
    flags = [item for key in ("players", "game", "side") if key in expected for item in (f"--{key}", expected[key])]
    lines = run(capsys, "replay", path, *box, *flags)
    events = [line | {"dice": sorted(line.get("dice", []))} for line in lines if line["event"] in CHECKED_EVENTS]
    wanted = [
        event | {"dice": sorted(event.get("dice", []))}
        for event in expected["events"]
        if event["event"] in CHECKED_EVENTS
    ]
    assert [event["event"] for event in events] == [event["event"] for event in wanted]
    assert [{key: got[key] for key in want} for got, want in zip(events, wanted, strict=True)] == wanted
    spoken = [line["t"] for line in lines if line["event"] == "say"]
    assert all(any(0 <= t - event["t"] <= 2 for t in spoken) for event in events if event["event"] == "roll")
