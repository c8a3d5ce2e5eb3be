"""Runs the real Piper on a model of a few bytes, served by a hub on this machine."""

import contextlib
import functools
import http.server
import io
import json
import shutil
import string
import threading

import pytest

from companion.audio import voices
from companion.audio.best_voice import fetch_at_first_start
from companion.audio.sound import duration, from_wav
from companion.audio.speech import open_voice
from companion.cli.main import main
from companion.errors import UserError

pytest.importorskip("piper")

NAME = "de_DE-thorsten-medium"
BUILT_IN = "pico" if shutil.which("pico2wave") else "espeak"
SETTINGS = {
    "audio": {"sample_rate": 16_000},
    "espeak": {"voice": "de"},
    "num_symbols": 256,
    "num_speakers": 1,
    "phoneme_id_map": {letter: [ord(letter)] for letter in string.printable},
}


def protobuf(*fields):
    def varint(number):
        return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)

    def field(tag, value):
        if isinstance(value, int):
            return varint(tag << 3) + varint(value)
        content = value.encode() if isinstance(value, str) else value
        return varint(tag << 3 | 2) + varint(len(content)) + content

    return b"".join(field(*pair) for pair in fields)


def buzzing_model():
    """An ONNX graph with Piper's inputs: the sine of the phoneme ids, repeated 500 times."""
    floats, integers = 1, 7

    def tensor(name, kind):
        return protobuf((1, name), (2, protobuf((1, protobuf((1, kind))))))

    graph = protobuf(
        (1, protobuf((1, "input"), (1, "repeats"), (2, "long"), (4, "Tile"))),
        (1, protobuf((1, "long"), (2, "real"), (4, "Cast"), (5, protobuf((1, "to"), (3, floats), (20, 2))))),
        (1, protobuf((1, "real"), (2, "output"), (4, "Sin"))),
        (2, "buzz"),
        (5, protobuf((1, 2), (2, integers), (7, 1), (7, 500), (8, "repeats"))),
        (11, tensor("input", integers)),
        (11, tensor("input_lengths", integers)),
        (11, tensor("scales", floats)),
        (12, tensor("output", floats)),
    )
    return protobuf((1, 8), (7, graph), (8, protobuf((2, 13))))


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "rhasspy/piper-voices/resolve/main/de/de_DE/thorsten/medium"
    folder.mkdir(parents=True)
    (folder / f"{NAME}.onnx").write_bytes(buzzing_model())
    (folder / f"{NAME}.onnx.json").write_text(json.dumps(SETTINGS))
    (folder / "MODEL_CARD").write_text("* License: CC0\n")
    return folder


@pytest.fixture(autouse=True)
def hub(folder, tmp_path, monkeypatch):
    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def copyfile(self, source, target):
            target.write(source.read(20 if (folder / "bad line").exists() else None))

    with http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.delenv("HF_HUB_OFFLINE")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield
        server.shutdown()


def command(*arguments):
    return main(["voice", *map(str, arguments)])


def test_a_parent_fetches_a_voice_hears_it_and_goes_back(espeak, tmp_path, capfd):
    for arguments, speaking in [
        (["fetch", NAME, "--yes"], NAME),
        (["espeak"], "espeak"),
        (["use", NAME], NAME),
    ]:
        assert [command(*arguments), command("say", "--audio", tmp_path / "a.wav"), command()] == [0, 0, 0]
        output, errors = capfd.readouterr()
        assert f"a.wav, spoken by {speaking}." in output and f"German is spoken by {speaking}." in output
        assert f"English is spoken by {BUILT_IN if arguments[0] == 'fetch' else 'espeak'}." in output and not errors
        assert duration(from_wav((tmp_path / "a.wav").read_bytes())) > 1


@pytest.mark.parametrize("answer", ["", "\n", "no\n"])
def test_the_licence_is_shown_and_nothing_is_fetched_without_a_yes(answer, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    assert command("fetch", NAME) == 2
    output, errors = capsys.readouterr()
    assert "--yes" in errors
    assert "License: CC0" in output and "research only" in output
    assert voices.installed_voices() == []


@pytest.mark.parametrize(
    ("name", "message"), [("de_DE-nobody-low", "HTTP 404"), ("../../x", "not the name"), (NAME, "download .* failed")]
)
def test_a_failed_download_leaves_nothing(name, message, folder, home):
    (folder / "bad line").touch()
    with pytest.raises(UserError, match=message):
        voices.fetch_voice(name)
    assert not list(home.glob("voices/*"))


def test_a_voice_from_a_folder_is_kept_and_a_broken_copy_does_not_replace_it(folder):
    model = voices.adopt_voice(folder)
    (folder / f"{NAME}.onnx").write_bytes(buzzing_model()[:50])
    with pytest.raises(UserError, match="damaged"):
        voices.adopt_voice(folder / f"{NAME}.onnx")
    assert voices.chosen_voice("de") == model
    with contextlib.closing(open_voice("de")) as voice:
        # Piper would take what is in double brackets for phonemes.
        assert len(voice.sentence("[[Xaver]]")) == len(voice.sentence("Xaver"))
        assert voice.name == NAME


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        (f"{NAME}.onnx", None, "no voice at"),
        (f"{NAME}.onnx.json", None, "beside the .onnx"),
        (f"{NAME}.onnx.json", "[]", "not the settings file"),
        (f"{NAME}.onnx.json", '{"espeak": {"voice": "fr"}}', "'fr' is not supported"),
        ("another.onnx", "", "2 voices"),
    ],
)
def test_a_folder_without_a_usable_voice(file, content, message, folder, capsys):
    if content is None:
        (folder / file).unlink()
    else:
        (folder / file).write_text(content)
    assert command("take", folder) == 2 and message in capsys.readouterr().err


@pytest.mark.parametrize("choice", ["", "[]", '{"de": "gone"}', '{"de": 7}'])
def test_a_broken_choice_means_the_best_built_in_voice(choice, home):
    (home / "voices").mkdir()
    (home / "voices/chosen.json").write_text(choice)
    assert open_voice("de").name == BUILT_IN


def test_setup_takes_piper_where_it_can_be_fetched_and_else_the_next_best(capsys):
    assert command("setup") == 0
    output = capsys.readouterr().out
    assert "research only" in output and f"German is spoken by {NAME}." in output
    assert "HTTP 404" in output and f"English is spoken by {BUILT_IN}." in output


def test_setup_leaves_a_parents_choice_alone(pico, capsys):
    for choice, speaking in (["espeak"], "espeak"), (["use", "pico"], "pico"):
        assert [command(*choice), command("setup")] == [0, 0]
        assert open_voice("de").name == speaking
    assert voices.installed_voices() == []


def test_the_first_start_fetches_the_voice_and_after_a_failure_never_asks_again(monkeypatch):
    def start(language):
        told = []
        fetch_at_first_start(language, told.append, lambda: told.append("arrived")).join()
        return " ".join(map(str, told))

    with monkeypatch.context() as offline:
        offline.setenv("HF_HUB_OFFLINE", "1")
        assert start("de") == ""
    assert start("de").endswith("is ready. arrived") and open_voice("de").name == NAME
    assert f"Meanwhile {BUILT_IN} speaks." in start("en")
    assert start("de") == start("en") == ""
