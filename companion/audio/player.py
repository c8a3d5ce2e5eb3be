"""Hands sound to the system's player, and lists where it can go."""

import contextlib
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from companion.audio.sound import Sound, duration, joined, silence, to_wav
from companion.errors import UserError
from companion.words import Message

_HDMI_WAKE_UP = 0.4
"""Seconds of silence before a sound, as an HDMI display swallows the beginning."""
_GRACE_S = 3.0
"""A player that runs this much longer than its sound is stuck."""
_LISTING_TIMEOUT_S = 5
"""Listing the outputs is instant unless a driver hangs."""
# The others are raw or special views of the same cards, and many of them refuse mono sound at our rate.
_USABLE_OUTPUTS = ("default", "pipewire", "pulse", "bluealsa", "plughw")
_HDMI, _JACK, _SOUND_BOARD, _USB = range(1, 5)
"""The higher, the likelier that somebody listens there."""
_MIXER_CONTROLS = ("PCM", "Speaker", "Headphone", "Master")
"""What USB speakers call their volume."""
_SOUND_DEVICES = Path("/dev/snd")
"""The folder's time of change moves whenever a sound card comes or goes."""


class OutputStuck(UserError):
    """Unlike a missing output, which fails at once, it took long to find out."""


class Player:
    """`command` reads WAV from its standard input, or else from a file that is named last."""

    def __init__(
        self, command: Sequence[str], needs_file: bool = False, lead_in: float = 0.0, grace: float = _GRACE_S
    ) -> None:
        self._command, self._needs_file, self._lead_in, self._grace = command, needs_file, lead_in, grace
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def play(self, sound: Sound, outdated: Callable[[], bool] = lambda: False) -> None:
        """Blocks while it plays, and raises UserError if it cannot. To end it, make `outdated` true and call `stop`."""
        sound = joined([silence(self._lead_in), sound])
        timeout = duration(sound) + self._grace
        try:
            if self._needs_file:
                with tempfile.NamedTemporaryFile(suffix=".wav") as file:
                    file.write(to_wav(sound))
                    file.flush()
                    self._run([*self._command, file.name], b"", timeout, outdated)
            else:
                self._run(self._command, to_wav(sound), timeout, outdated)
        except FileNotFoundError as error:
            raise UserError(Message("error-no-player", program=self._command[0])) from error
        except (OSError, ValueError, subprocess.SubprocessError) as error:
            if not outdated():
                failure = OutputStuck if isinstance(error, subprocess.TimeoutExpired) else UserError
                raise failure(Message("error-no-output")) from error

    def stop(self) -> None:
        with self._lock:
            if self._process:
                self._process.kill()

    def _run(self, command: Sequence[str], wav: bytes, timeout: float, outdated: Callable[[], bool]) -> None:
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            with self._lock:
                self._process = process
            if not outdated():
                process.communicate(wav, timeout)
                if process.returncode:
                    raise subprocess.CalledProcessError(process.returncode, command)
        finally:
            process.kill()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(1)
            if process.stdin:
                with contextlib.suppress(OSError):
                    process.stdin.close()


class AlsaPlayer(Player):
    """With no `device` it looks for the likeliest each time, so that a speaker may be plugged in during a game."""

    def __init__(self, device: str | None, aplay: Sequence[str], devices: Path = _SOUND_DEVICES) -> None:
        super().__init__(aplay)
        self._device, self._aplay, self._devices = device, aplay, devices
        self._in_use: tuple[str | None, int] | None = None
        """The output that played last, and since when the sound cards had been as they were then."""

    def play(self, sound: Sound, outdated: Callable[[], bool] = lambda: False) -> None:
        device = self._device if self._device not in (None, "default") else likeliest_output(self._aplay)
        in_use = device, _changed_at(self._devices)
        if device and in_use != self._in_use and device == usb_output(self._aplay):
            _turn_up(device)  # Plugged in again, it has its old name and a mixer that is down again.
        self._in_use, device = None, device or self._device
        if device and device.startswith("plughw:CARD=vc4hdmi"):
            # The Pi's HDMI takes only IEC958 frames, which the card's own default device makes and plughw does not.
            device = "sysdefault:" + device.removeprefix("plughw:").partition(",")[0]
        self._lead_in = _HDMI_WAKE_UP if device and "hdmi" in device.lower() else 0.0
        self._command = [*self._aplay, "--quiet", *([f"--device={device}"] if device else [])]
        super().play(sound, outdated)
        self._in_use = in_use


def system_player(device: str | None = None, aplay: Sequence[str] = ("aplay",)) -> Player:
    """`device` is an id from `sound_outputs`. On macOS the system's setting decides."""
    return Player(["afplay"], needs_file=True) if sys.platform == "darwin" else AlsaPlayer(device, aplay)


def _changed_at(folder: Path) -> int:
    try:
        return folder.stat().st_mtime_ns
    except OSError:
        return 0


def _turn_up(device: str) -> None:
    """Many USB speakers start at -20 dB. Our own volume setting only lowers the sound."""
    card = device.partition("CARD=")[2].partition(",")[0]
    for control in _MIXER_CONTROLS:
        with contextlib.suppress(OSError, subprocess.SubprocessError):
            command = ["amixer", f"--device=hw:CARD={card}", "sset", control, "playback", "100%", "unmute"]
            subprocess.run(command, capture_output=True, timeout=_LISTING_TIMEOUT_S)


def sound_outputs(aplay: Sequence[str] = ("aplay",)) -> list[tuple[str, str]]:
    """The id and the description of each output. Empty when there is none, or no aplay."""
    try:
        listing = subprocess.run([*aplay, "-L"], capture_output=True, timeout=_LISTING_TIMEOUT_S, check=True).stdout
    except (OSError, subprocess.SubprocessError):
        return []
    outputs: list[tuple[str, list[str]]] = []
    for line in os.fsdecode(listing).splitlines():
        if line[:1].strip():
            outputs.append((line.strip(), []))
        elif outputs and line.strip():
            outputs[-1][1].append(line.strip())
    return [
        (name, lines[0] if lines else name)
        for name, lines in outputs
        if name.partition(":")[0] in _USABLE_OUTPUTS and not name.startswith("default:")
    ]


def usb_output(aplay: Sequence[str] = ("aplay",)) -> str | None:
    return next((name for name, words in sound_outputs(aplay) if _rank(name, words) == _USB), None)


def likeliest_output(aplay: Sequence[str] = ("aplay",)) -> str | None:
    """Whoever plugs in a USB speaker means it to be used. Otherwise a desktop's sound server decides.

    A service has no sound server, and ALSA's default is card 0, which is often HDMI with no screen.
    """
    least = _HDMI if "INVOCATION_ID" in os.environ and "XDG_RUNTIME_DIR" not in os.environ else _USB
    name, words = max(sound_outputs(aplay), key=lambda output: _rank(*output), default=("", ""))
    return name if _rank(name, words) >= least else None


def _rank(name: str, words: str) -> int:
    if not name.startswith("plughw"):
        return 0
    if "USB" in words:
        return _USB
    return _HDMI if "hdmi" in (name + words).lower() else _JACK if "Headphones" in name else _SOUND_BOARD
