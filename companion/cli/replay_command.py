"""zwergenstadt replay"""

import math
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path

from companion.app.learning import Findings, keep_findings
from companion.app.lines import Line
from companion.app.loop import GameLoop
from companion.camera.cameras import open_recording
from companion.camera.ports import Camera
from companion.camera.timing import FRAME_PERIOD
from companion.cli import fixtures
from companion.cli.console import help_text
from companion.cli.options import add_game_arguments, add_models_argument, names_a_game, party_from, printer
from companion.cli.playback import replay
from companion.cli.scores import print_score
from companion.errors import UserError
from companion.lab.report.collector import ReportCollector
from companion.lab.scoring import Truth, score, truth_within
from companion.lab.truth_file import read_truth
from companion.storage import evidence, recording
from companion.storage.atomic import check_writable
from companion.storage.boxfile import revise_box
from companion.storage.evidence import Evidence, EvidenceWriter, Heading
from companion.storage.party import Party
from companion.storage.recording import Recording
from companion.words import Message

_TIME = re.compile(r"(?:([0-9]{1,4}):(?=[0-5][0-9](?![0-9])))?([0-9]{1,6}(?:[.,][0-9]+)?)")
_SET_UP = ("players", "game", "side")


def add_arguments(parser: ArgumentParser) -> None:
    sources = help_text("cli-replay-recording", suffix=recording.SUFFIX, evidence=evidence.SUFFIX)
    parser.add_argument("recording", type=Path, metavar="VIDEO|FOLDER", help=sources)
    add_game_arguments(parser)
    sound = parser.add_mutually_exclusive_group()
    sound.add_argument("--audio", type=Path, metavar="OUT.wav", help=help_text("cli-replay-audio"))
    sound.add_argument("--speak", action="store_true", help=help_text("cli-replay-speak"))
    parser.add_argument("--annotate", type=Path, metavar="DIR", help=help_text("cli-replay-annotate"))
    parser.add_argument("--from", type=_seconds, metavar="S|M:SS", help=help_text("cli-replay-from"))
    parser.add_argument("--to", type=_seconds, metavar="S|M:SS", help=help_text("cli-replay-to"))
    parser.add_argument("--interval", type=_seconds, metavar="S", help=help_text("cli-replay-interval"))
    parser.add_argument("--truth", type=Path, metavar="FILE", help=help_text("cli-replay-truth"))
    parser.add_argument("--report", type=Path, metavar="DIR", help=help_text("cli-replay-report"))
    parser.add_argument("--evidence", type=Path, metavar="OUT.evidence", help=help_text("cli-replay-evidence"))
    parser.add_argument("--learn", type=Path, metavar="BOX.json", help=help_text("cli-replay-learn"))
    add_models_argument(parser)
    parser.add_argument("--write-expected", action="store_true", help=help_text("cli-replay-write-expected"))


def run(options: Namespace) -> int:
    if options.write_expected or fixtures.holds_fixtures(options.recording):
        unfit = ("from", "to", "interval", "truth", "report", "evidence", "annotate", "audio", "speak", "learn")
        _refuse(options, "cli-replay-not-for-fixtures", *unfit)
        return fixtures.write_expected(options) if options.write_expected else fixtures.check_all(options)
    _check_flags(options)
    truth = read_truth(options.truth) if options.truth else None
    source, heading = _open(options, truth)
    start, end = vars(options)["from"] or 0.0, math.inf if options.to is None else options.to
    heading = replace(heading, start=max(heading.start, start), end=min(heading.end, end))
    _measure(source, heading, truth and truth_within(truth, heading.start, heading.end), options)
    return 0


def _measure(source: Camera | Evidence, heading: Heading, truth: Truth | None, options: Namespace) -> None:
    lines, show = list[Line](), printer(options)
    writer = EvidenceWriter(heading) if options.evidence else None
    page = ReportCollector(options.report, lines, truth["events"] if truth else ()) if options.report else None

    def report(line: Line) -> None:
        lines.append(line)
        show(line)

    played, damage = False, None

    def watch(table: GameLoop) -> None:
        nonlocal played
        played = True
        if page:
            page.watch(table)

    def learn(findings: Findings) -> None:
        if options.learn:
            keep_findings(options.learn, findings)

    try:
        replay(source, heading, options, report, watch, writer.as_stored if writer else None, learn)
    except UserError as error:
        if not played:
            raise
        damage = error  # What could be read of a damaged video is still measured.
    result = score(lines, truth) if truth else None
    if result:
        print_score(result, lines[-1]["t"] if lines else heading.start, options)
    if writer:
        writer.save(options.evidence)
    if page:
        written = page.finish(options.recording.name, result, options.console.language)
        if not options.json:
            options.console.say(Message("cli-replay-report-written", path=written))
    if damage:
        raise damage


def _seconds(text: str) -> float:
    if not (time := _TIME.fullmatch(text.strip())):
        raise ArgumentTypeError(help_text("cli-replay-no-time", text=repr(text)))
    return int(time[1] or 0) * 60 + float(time[2].replace(",", "."))


def _refuse(options: Namespace, why: str, *flags: str) -> None:
    for flag in flags:
        if (value := getattr(options, flag)) is not None and value is not False:
            raise UserError(Message(why, flag=flag))


def _check_flags(options: Namespace) -> None:
    """Before the replay, which may take minutes."""
    if options.to is not None and options.to <= (vars(options)["from"] or 0):
        raise UserError(Message("cli-replay-backwards"))
    if options.interval is not None and options.interval < FRAME_PERIOD:
        raise UserError(Message("cli-replay-short-interval", least=FRAME_PERIOD))
    if not options.recording.is_dir():
        _refuse(options, "cli-replay-only-for-folders", "interval")
    if options.recording.suffix.lower() == evidence.SUFFIX:
        _refuse(options, "cli-replay-not-for-evidence", "models", "annotate", "speak")
    if options.evidence:
        if options.evidence.suffix.lower() != evidence.SUFFIX:
            raise UserError(Message("cli-replay-evidence-name", path=options.evidence, suffix=evidence.SUFFIX))
        if options.evidence.resolve() == options.recording.resolve():
            raise UserError(Message("cli-replay-evidence-same", path=options.evidence))
        check_writable(options.evidence.parent)
    if options.learn:
        check_writable(options.learn.parent)
        revise_box(options.learn, lambda box: box)
    if options.report:
        check_writable(options.report)


def _open(options: Namespace, truth: Truth | None) -> tuple[Camera | Evidence, Heading]:
    path = options.recording
    if path.suffix.lower() == evidence.SUFFIX:
        stored = Evidence(path)
        return stored, replace(stored.heading, party=_changed_party(stored.heading.party, options))
    if path.suffix.lower() == recording.SUFFIX:
        saved = Recording(path)
        party = party_from(_with_defaults(options, truth)) if names_a_game(options) else saved.party
        return saved, Heading(party.in_language(options.language), saved.past, saved.corrections)
    party = party_from(_with_defaults(options, truth))
    return open_recording(path, vars(options)["from"] or 0.0, options.interval), Heading(party)


def _with_defaults(options: Namespace, set_up: Truth | None) -> Namespace:
    """`set_up` gives the players, game and side that the flags leave open."""
    if options.auto or set_up is None:
        return options
    return Namespace(**vars(options) | {flag: set_up[flag] for flag in _SET_UP if getattr(options, flag) is None})


def _changed_party(stored: Party, options: Namespace) -> Party:
    """A flag changes what it names. The rest stays as it was when the evidence was made."""
    old = stored.setup
    if old.auto and all(getattr(options, flag) is None for flag in (*_SET_UP, "kobold")):
        options = Namespace(**vars(options) | {"auto": True})
    party = party_from(_with_defaults(options, None if old.auto else vars(old)), None if options.box else old.box)
    new = party.setup
    kobold = new.kobold or (old.kobold if (new.game, new.players) == (old.game, old.players) else None)
    setup = replace(new, kobold=kobold, house_rules=new.house_rules and old.house_rules)
    return replace(party, setup=setup, language=options.language or stored.language)
