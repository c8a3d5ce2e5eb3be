"""zwergenstadt demo"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from companion.camera.cameras import open_recording
from companion.cli.console import help_text
from companion.cli.options import add_output_arguments, printer
from companion.cli.playback import replay
from companion.storage.demo import demo_party, demo_video
from companion.storage.evidence import Heading
from companion.words import DEFAULT_LANGUAGE, Message


def add_arguments(parser: ArgumentParser) -> None:
    add_output_arguments(parser)
    parser.add_argument(
        "--annotate", type=Path, default=Path("zwergenstadt-demo"), metavar="DIR", help=help_text("cli-demo-annotate")
    )
    sound = parser.add_mutually_exclusive_group()
    sound.add_argument("--audio", type=Path, metavar="OUT.wav", help=help_text("cli-demo-audio"))
    sound.add_argument("--silent", action="store_true", help=help_text("cli-demo-silent"))


def run(options: Namespace) -> int:
    options.speak, options.models = not options.silent, None
    heading = Heading(demo_party(options.language or DEFAULT_LANGUAGE))
    replay(open_recording(demo_video()), heading, options, printer(options))
    if not options.json:
        options.console.say(Message("cli-demo-pictures", annotate=options.annotate))
    return 0
