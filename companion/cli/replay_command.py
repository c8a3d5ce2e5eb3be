"""zwergenstadt replay"""

from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, closing
from pathlib import Path

from companion.app.loop import GameLoop
from companion.app.snapshots import Snapshots
from companion.audio.ports import Speaker
from companion.audio.speakers import LiveSpeaker, SilentSpeaker, WavSpeaker, open_voice
from companion.camera.cameras import open_recording, paced
from companion.camera.ports import Camera, Frame
from companion.cli.console import help_text
from companion.cli.options import add_game_arguments, live_speaker, names_a_game, party_from, printer
from companion.perception.networks import Networks
from companion.storage.party import Party
from companion.storage.recording import SUFFIX, Recording


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "recording", type=Path, metavar="VIDEO|FOLDER", help=help_text("cli-replay-recording", suffix=SUFFIX)
    )
    add_game_arguments(parser)
    sound = parser.add_mutually_exclusive_group()
    sound.add_argument("--audio", type=Path, metavar="OUT.wav", help=help_text("cli-replay-audio"))
    sound.add_argument("--speak", action="store_true", help=help_text("cli-replay-speak"))
    parser.add_argument("--annotate", type=Path, metavar="DIR", help=help_text("cli-replay-annotate"))


def run(options: Namespace) -> int:
    if options.recording.suffix.lower() != SUFFIX:
        party = party_from(options)
        replay(open_recording(options.recording), party, options)
        return 0
    recording = Recording(options.recording)
    party = party_from(options) if names_a_game(options) else recording.party
    replay(recording, party.in_language(options.language), options)
    return 0


def replay(camera: Camera, party: Party, options: Namespace) -> None:
    with ExitStack() as stack:
        stack.enter_context(closing(camera))
        speaker: Speaker = SilentSpeaker(party.language)
        if options.audio:
            speaker = WavSpeaker(options.audio, open_voice(party.language))
        elif options.speak:
            speaker = live_speaker(party.language, options)
        stack.enter_context(closing(speaker))
        snapshots = Snapshots(options.annotate, printer(options))
        table = GameLoop(Networks(), speaker, snapshots.report, guidance=options.guidance)
        recording = camera if isinstance(camera, Recording) else None
        table.begin(party, recording.past if recording else ())

        def each_frame(frame: Frame) -> None:
            snapshots.take(frame, table)
            for fact in recording.corrections(frame.t) if recording else ():
                assert table.game
                table.game.apply(frame.t, fact)

        table.run(paced(camera) if options.speak else camera, each_frame)
        if isinstance(speaker, LiveSpeaker):
            speaker.finish()
