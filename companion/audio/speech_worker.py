"""The child process that turns sentences into WAV. It runs as a script, and imports nothing of the companion.

    speech_worker.py espeak|pico|piper SETTINGS_AS_JSON URGENT_SOCKET BACKGROUND_SOCKET

Each socket takes lines of a slowness (1 is the usual pace), a space and a sentence. It answers each with a length
(four bytes) and then a WAV file or an error's text.
The background socket has a thread of low priority, so that a prompt neither waits for it nor needs a second model.
"""

import contextlib
import io
import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import wave
from collections.abc import Callable
from pathlib import Path

Synthesiser = Callable[[str, float], bytes]

_PIPER_SLOWDOWN = 1.25
"""Piper's usual pace is too quick for small children."""
_PIPER_VOLUME = 0.9
"""Leaves headroom, so that resampling does not clip."""
_PICO_VOLUME = 80
"""In percent. At 100 its loudest vowels clip."""
_BACKGROUND_NICENESS = 15
"""Sentences that are made in advance must not take time from the game."""


def _espeak(voice: str, speed: int) -> Synthesiser:
    import pyttsx3
    import pyttsx3.drivers.espeak

    def write(sentence: str, slowness: float, path: str) -> None:
        engine = pyttsx3.init("espeak")
        finished = threading.Event()
        engine.connect("finished-utterance", lambda **_: finished.set())
        engine.connect("error", lambda **_: os._exit(1))
        engine.setProperty("voice", voice)
        engine.setProperty("rate", round(speed / slowness))
        engine.save_to_file(sentence, path)  # `say` would play it.
        engine.runAndWait()
        finished.wait()  # `runAndWait` returns before the file is written.

    def synthesise(sentence: str, slowness: float) -> bytes:
        # A pyttsx3 engine can be trusted with one sentence only, and a fork is quicker than a new interpreter.
        with tempfile.TemporaryFile() as file:  # Nameless, so that a kill leaves nothing behind.
            child = os.fork()
            if child == 0:
                try:
                    write(sentence, slowness, f"/dev/fd/{file.fileno()}")
                finally:
                    os._exit(0)
            os.waitpid(child, 0)
            file.seek(0)
            return file.read()

    return synthesise


def _pico(voice: str, speed: int, pitch: int, phonemes: dict[str, str]) -> Synthesiser:
    def pronounced(word: re.Match[str]) -> str:
        known = phonemes.get(word[0].lower())
        return f"<phoneme ph='{known}'/>" if known else word[0]

    def synthesise(sentence: str, slowness: float) -> bytes:
        # Pico obeys tags, some of which read and write files, and has no way to escape one.
        words = re.sub(r"\w+", pronounced, re.sub("[<>]", " ", sentence))
        markup = (
            f"<volume level='{_PICO_VOLUME}'><pitch level='{pitch}'><speed level='{round(speed / slowness)}'>{words}"
        )
        with tempfile.NamedTemporaryFile(suffix=".wav") as file:  # It writes to no other kind of name.
            # On standard input, as any user can read a command's arguments, and a child's name may be among them.
            subprocess.run(["pico2wave", "--lang", voice, "--wave", file.name], input=markup.encode(), check=True)
            return file.read()

    return synthesise


def _piper(model: str) -> Synthesiser:
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    options = onnxruntime.SessionOptions()
    # The work stays on the calling thread, at its priority, and memory is given back after each sentence.
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    voice = PiperVoice(session=session, config=config)

    def synthesise(sentence: str, slowness: float) -> bytes:
        slowly = SynthesisConfig(length_scale=config.length_scale * _PIPER_SLOWDOWN * slowness, volume=_PIPER_VOLUME)
        file = io.BytesIO()
        with wave.open(file, "wb") as writer:
            voice.synthesize_wav(sentence, writer, slowly)
        return file.getvalue()

    return synthesise


_ENGINES: dict[str, Callable[..., Synthesiser]] = {"espeak": _espeak, "pico": _pico, "piper": _piper}


def _serve(descriptor: int, synthesise: Synthesiser, background: bool) -> None:
    try:
        if background and sys.platform == "linux":  # Elsewhere a priority belongs to the whole process.
            with contextlib.suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _BACKGROUND_NICENESS)
        connection = socket.socket(fileno=descriptor)
        for line in connection.makefile("rb"):
            try:
                slowness, _, sentence = line.decode().strip().partition(" ")
                answer = synthesise(sentence, float(slowness))
            except Exception as error:
                answer = repr(error).encode()
            connection.sendall(len(answer).to_bytes(4) + answer)
    finally:
        os.killpg(os.getpid(), signal.SIGKILL)  # The companion is gone. A fork that hangs must not outlive it.


def main(engine: str, settings: str, urgent: str, background: str) -> None:
    synthesise = _ENGINES[engine](**json.loads(settings))
    threading.Thread(target=_serve, args=(int(background), synthesise, True), daemon=True).start()
    _serve(int(urgent), synthesise, False)


if __name__ == "__main__":
    main(*sys.argv[1:])
