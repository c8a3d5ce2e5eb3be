"""Runs `see` or `replay` on each fixture, and holds the output against the NAME.expected.json beside it."""

import io
import json
import os
import tempfile
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from companion.app.lines import Line
from companion.camera.pictures import PICTURE_SUFFIXES
from companion.cli.main import parse
from companion.errors import UserError, cause_of
from companion.lab.expectations import SUFFIX, Expected, Result, compare, first_expectation, read_expected
from companion.paths import shipped
from companion.storage import evidence, recording
from companion.storage.atomic import write_atomically
from companion.words import Joined, Message

_WITH_OWN_SET_UP = (recording.SUFFIX, evidence.SUFFIX)
_CASE_SUFFIXES = {*PICTURE_SUFFIXES, *_WITH_OWN_SET_UP, ".mp4", ".mov", ".m4v", ".mkv", ".webm", ".avi"}
_SET_UP = ("players", "game", "side", "kobold")


def holds_fixtures(path: Path) -> bool:
    return os.path.isdir(path) and any(path.glob(f"*{SUFFIX}"))  # noqa: PTH112 (Path.is_dir can raise)


def is_picture(case: Path) -> bool:
    return case.suffix.lower() in PICTURE_SUFFIXES


def cases_in(folder: Path) -> list[Path]:
    """With or without an expectation."""
    return sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in _CASE_SUFFIXES)


def check(case: Path, models: Path | None = None) -> list[Result]:
    expected = read_expected(case)
    if not expected.parts(is_picture(case)):
        raise UserError(Message("cli-fixture-expects-nothing", path=case.with_suffix(SUFFIX)))
    return compare(expected, _output(case, expected, models), is_picture(case))


def check_all(options: Namespace) -> int:
    """Returns 1 if a fixture differs, and 2 if one cannot be run."""
    console, outcomes, broken = options.console, Counter[str](), False
    cases = cases_in(options.recording)
    for orphan in sorted(set(options.recording.glob(f"[!.]*{SUFFIX}")) - {case.with_suffix(SUFFIX) for case in cases}):
        console.complain(Message("cli-fixture-no-case", path=orphan))
        broken = True
    for case in cases:
        if not case.with_suffix(SUFFIX).exists():
            console.complain(Message("cli-fixture-no-expectation", path=case))
            continue
        try:
            results = check(case, options.models)
        except UserError as error:
            console.complain(error)
            broken = True
            continue
        outcomes.update(result.outcome for result in results)
        for result in results:
            _print_result(case, result, options)
    totals = {outcome: outcomes[outcome] for outcome in ("right", "known_miss", "differs", "mended")}
    console.say(json.dumps({"event": "fixtures", **totals}) if options.json else Message("cli-fixture-sum", **totals))
    return 2 if broken else 1 if outcomes["differs"] or outcomes["mended"] else 0


def write_expected(options: Namespace) -> int:
    """For one file, or for each in a folder that has no expectation yet."""
    path, console, broken = options.recording, options.console, False
    cases = cases_in(path) if os.path.isdir(path) else [path]  # noqa: PTH112
    if all(os.path.lexists(case.with_suffix(SUFFIX)) for case in cases):
        raise UserError(Message("cli-fixture-none-new", path=path))
    for case in cases:
        if os.path.lexists(target := case.with_suffix(SUFFIX)):
            continue
        try:
            given = _given(case, options)
            seen = first_expectation(_output(case, Expected(**given), options.models), is_picture(case))
            write_atomically(target, (json.dumps(given | seen, indent=1) + "\n").encode())
        except UserError as error:
            console.complain(error)
            broken = True
            continue
        written = {"event": "expected_written", "path": str(target)}
        console.say(json.dumps(written) if options.json else Message("cli-fixture-written", path=target))
    return 2 if broken else 0


def _print_result(case: Path, result: Result, options: Namespace) -> None:
    console = options.console
    if options.json:
        line = {"event": "fixture", "file": case.name, "part": result.part, "outcome": result.outcome}
        console.say(json.dumps(line | {"differences": [console.text(words) for words in result.differences]}))
        return
    outcome = Message("cli-fixture-outcome", outcome=result.outcome, reason=result.known_miss or "")
    details = result.differences if result.outcome == "differs" else ()
    console.say(Joined([Joined([f"{case.name}, {result.part}:", outcome]), *details], "\n    "))


def _given(case: Path, options: Namespace) -> dict[str, Any]:
    """The box and the set-up, as the expectation keeps them."""
    flags = () if is_picture(case) else ("auto", *_SET_UP)
    given = {flag: getattr(options, flag) for flag in flags if getattr(options, flag)}
    beside = case.with_suffix(".box.json")
    if box := options.box or (beside.exists() and case.suffix.lower() not in _WITH_OWN_SET_UP and beside):
        given["box"] = os.path.relpath(box, case.parent)
    return given


def _output(case: Path, expected: Expected, models: Path | None) -> list[Line]:
    flags = [f"--models={models}"] if models and case.suffix.lower() != evidence.SUFFIX else []
    if is_picture(case):
        flags.append("--cards=" + ",".join(f"{plot}={card}" for plot, card in expected.cards_by_plot.items()))
    else:
        flags += [f"--{flag}={value}" for flag in _SET_UP if (value := getattr(expected, flag)) is not None]
        flags += ["--auto"] if expected.auto else []
    try:
        with tempfile.TemporaryDirectory() as scratch:
            if box := _box_file(case, expected, Path(scratch)):
                flags.append(f"--box={box}")
            return _run(["see" if is_picture(case) else "replay", "--json", *flags, "--", str(case)], case)
    except OSError as error:
        raise UserError(Message("error-read", path=case, cause=cause_of(error))) from error


def _box_file(case: Path, expected: Expected, scratch: Path) -> Path | None:
    """Never the family's own box, so that a fixture gives the same on every computer."""
    if isinstance(expected.box, dict):
        (file := scratch / "box.json").write_text(json.dumps(expected.box))
        return file
    if expected.box:
        return case.parent / expected.box
    return None if case.suffix.lower() in _WITH_OWN_SET_UP else shipped("calibration/default_box.json")


def _run(arguments: Sequence[str], case: Path) -> list[Line]:
    options = parse(arguments)
    with redirect_stdout(io.StringIO()) as output:
        if options.run(options):
            raise UserError(Message("cli-fixture-failed", path=case))
    return [json.loads(line) for line in output.getvalue().splitlines()]
