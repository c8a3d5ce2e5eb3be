"""zwergenstadt doctor"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from companion.cli.console import help_text
from companion.errors import UserError
from companion.setup.doctor.button import check_gpio_button, check_usb_button
from companion.setup.doctor.finding import Finding
from companion.setup.doctor.hearing import check_sound, check_voice
from companion.setup.doctor.sight import check_model, check_table
from companion.setup.doctor.storage import check_storage
from companion.storage.settings import Choice, Settings, load_settings
from companion.words import LANGUAGES, Joined, Language, Message


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--camera", default="auto", metavar="pi|NUMBER|FILE|demo", help=help_text("cli-camera"))
    parser.add_argument("--json", action="store_true", help=help_text("cli-doctor-json"))
    parser.add_argument("--language", choices=LANGUAGES, type=str.lower, help=help_text("cli-doctor-language"))


def run(options: Namespace) -> int:
    console, failed = options.console, []
    for finding in _findings(options.camera):
        line = {"check": finding.check, "status": finding.status, "text": finding.text(console.language)}
        console.say(json.dumps(line) if options.json else _for_people(finding, console.language))
        if finding.status == "failed":
            failed.append(Message(f"doctor-check-{finding.check}"))
    if not options.json:
        console.say()
        console.say(
            Message("doctor-to-mend", checks=Joined(dict.fromkeys(failed), ", ")) if failed else Message("doctor-ready")
        )
    return 1 if failed else 0


def _findings(camera: str) -> Iterator[Finding]:
    try:
        settings = load_settings()
    except UserError:
        settings = Settings()  # The storage check names the fault.
    yield from check_table(camera, settings.mains_hz)
    yield check_sound(settings)
    yield from check_voice((settings.last_choice or Choice()).language)
    yield check_model()
    yield from check_storage()
    yield check_gpio_button()
    yield from check_usb_button()


def _for_people(finding: Finding, language: Language) -> str:
    status, check = Message(f"doctor-status-{finding.status}"), Message(f"doctor-check-{finding.check}")
    return f"{status.text(language):8} {check.text(language):8} {finding.text(language)}"
