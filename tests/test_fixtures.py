"""Replays everything in fixtures/images. A case is a picture or recording, and NAME.expected.json beside it."""

import json
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.geometry.rects import overlap

FOLDER = Path(__file__).parent.parent / "fixtures" / "images"
CHECKED_EVENTS = ("card", "roll", "symbol", "tower", "house_complete", "house_toppled", "slip", "game_over")


def cases(*suffixes):
    return pytest.mark.parametrize(
        "path", [p for p in sorted(FOLDER.iterdir()) if p.suffix.lower() in suffixes], ids=lambda p: p.name
    )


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


@cases(".jpg", ".jpeg", ".png")
def test_picture(path, tmp_path, capsys):
    expected, box = expectation(path, tmp_path)
    cards = ",".join(f"{plot}={card}" for plot, card in expected.get("cards_by_plot", {}).items())
    (seen,) = run(capsys, "see", path, *box, "--cards", cards)

    def found(kind, want, *keys):
        return any(
            overlap(got["box"], want["box"]) > 0.5 and all(got[k] == want[k] for k in keys) for got in seen[kind]
        )

    plain = [stone for stone in expected.get("stones", []) if stone.get("visible", 1) >= 0.6]
    assert sum(not found("stones", stone, "colour", "shape") for stone in plain) <= expected.get("may_miss", 0)
    assert [die for die in expected.get("dice", []) if not found("dice", die, "top")] == []
    for plot, verdict in expected.get("verdicts", {}).items():
        tolerated = [other for other in ("unfinished", "unsure") if plot in expected.get(f"may_be_{other}", [])]
        assert seen["plots"][plot]["verdict"] in [verdict, *tolerated], plot
    assert [card["id"] for card in seen["cards"]] == expected.get("cards", [])
    if "tower" in expected:
        assert seen["tower"] == pytest.approx(expected["tower"], abs=expected.get("tower_may_miss", 0))


@cases(".mp4", ".zwergen")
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
