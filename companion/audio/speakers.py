"""The speakers and their voice, in one place to import from."""

from companion.audio.live_speaker import LiveSpeaker
from companion.audio.player import sound_outputs
from companion.audio.silent_speaker import SilentSpeaker
from companion.audio.speech import Voice, open_voice
from companion.audio.wav_speaker import WavSpeaker

__all__ = ["LiveSpeaker", "SilentSpeaker", "Voice", "WavSpeaker", "open_voice", "sound_outputs"]
