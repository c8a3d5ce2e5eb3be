"""Gives a replay its speaker, networks and pictures, as the flags ask."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing

from companion.app.learning import Findings
from companion.app.lines import Line
from companion.app.loop import GameLoop
from companion.app.playback import play_back
from companion.app.snapshots import Snapshots
from companion.audio.live_speaker import LiveSpeaker
from companion.audio.ports import Speaker
from companion.audio.silent_speaker import SilentSpeaker
from companion.audio.speech import open_voice
from companion.audio.wav_speaker import WavSpeaker
from companion.camera.cameras import paced
from companion.camera.ports import Camera
from companion.cli.options import live_speaker, networks_from
from companion.storage.evidence import Evidence, Heading
from companion.storage.moments import Moment


def replay(
    source: Camera | Evidence,
    heading: Heading,
    options: Namespace,
    report: Callable[[Line], None],
    watch: Callable[[GameLoop], None] = lambda table: None,
    store: Callable[[Moment], Moment] | None = None,
    learn: Callable[[Findings], None] = lambda findings: None,
) -> None:
    """`watch` is called after each frame, and `store` and `learn` are the loop's."""
    language = heading.party.language
    with ExitStack() as stack:
        stack.enter_context(closing(source))
        networks = None if isinstance(source, Evidence) else networks_from(options)
        speaker: Speaker = SilentSpeaker(language)
        if options.audio:
            speaker = WavSpeaker(options.audio, open_voice(language))
        elif options.speak and not isinstance(source, Evidence):
            speaker, source = live_speaker(language, options), paced(source, start=heading.start)
        stack.enter_context(closing(speaker))
        snapshots = Snapshots(options.annotate, report)
        table = GameLoop(networks, speaker, snapshots.report, guidance=options.guidance, store=store, learn=learn)

        def after_each() -> None:
            snapshots.take(table)
            watch(table)

        play_back(table, source, heading, after_each)
        if isinstance(speaker, LiveSpeaker):
            speaker.finish()
