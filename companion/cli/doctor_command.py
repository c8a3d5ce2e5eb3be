"""zwergenstadt doctor"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict

from companion.audio.voices import checked_language
from companion.errors import UserError
from companion.setup.doctor.finding import Finding
from companion.setup.doctor.hearing import check_sound, check_voice
from companion.setup.doctor.sight import check_model, check_table
from companion.setup.doctor.storage import check_storage
from companion.storage.settings import Choice, Settings, load_settings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--camera", default="auto", metavar="pi|NUMBER|FILE|demo", help="default: the Pi's, or else webcam 0"
    )
    parser.add_argument("--json", action="store_true", help="one JSON object a finding")


def run(options: Namespace) -> int:
    failed = []
    for finding in _findings(options.camera):
        _show(json.dumps(asdict(finding)) if options.json else _for_people(finding))
        if finding.status == "failed":
            failed.append(finding.check)
    if not options.json:
        _show(f"\nTo mend: {', '.join(dict.fromkeys(failed))}." if failed else "\nAll is ready for a game.")
    return 1 if failed else 0


def _findings(camera: str) -> Iterator[Finding]:
    try:
        settings = load_settings()
    except UserError:
        settings = Settings()  # The storage check names the fault.
    yield from check_table(camera, settings.mains_hz)
    yield check_sound(settings)
    yield from check_voice(checked_language((settings.last_choice or Choice()).language))
    yield check_model()
    yield from check_storage()


def _for_people(finding: Finding) -> str:
    status = finding.status.upper() if finding.status == "failed" else finding.status
    return f"{status:8} {finding.check:8} {finding.text}"


def _show(line: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print(line.encode(encoding, "replace").decode(encoding), flush=True)
