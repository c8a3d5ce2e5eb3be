"""The speakers and their voice, in one place to import from."""

from companion.devices.live_speaker import LiveSpeaker
from companion.devices.player import sound_outputs
from companion.devices.silent_speaker import SilentSpeaker
from companion.devices.speech import Voice, open_voice
from companion.devices.wav_speaker import WavSpeaker

__all__ = ["LiveSpeaker", "SilentSpeaker", "Voice", "WavSpeaker", "open_voice", "sound_outputs"]
