"""zwergenstadt demo"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from companion.camera.cameras import open_recording
from companion.cli.options import add_output_arguments
from companion.cli.replay_command import replay
from companion.storage.demo import demo_party, demo_video


def add_arguments(parser: ArgumentParser) -> None:
    add_output_arguments(parser)
    parser.add_argument(
        "--annotate", type=Path, default=Path("zwergenstadt-demo"), metavar="DIR", help="for the pictures"
    )
    sound = parser.add_mutually_exclusive_group()
    sound.add_argument("--audio", type=Path, metavar="OUT.wav", help="write what is said, and do not play it")
    sound.add_argument("--silent", action="store_true", help="no sound, and as fast as it goes")


def run(options: Namespace) -> int:
    options.speak = not options.silent
    replay(open_recording(demo_video()), demo_party(options.language or "de"), options)
    if not options.json:
        print(f"Pictures of what was seen are in {options.annotate}")
    return 0
