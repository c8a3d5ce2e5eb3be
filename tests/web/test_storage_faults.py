"""What cannot be read is never overwritten, and what a full disk held back is saved once there is room."""

import contextlib
import json
import resource
import signal

import pytest

from companion.storage.journal import read_journal
from companion.storage.recording import Recording
from companion.storage.settings import load_settings
from tests.web.serving import correct, eventually, start


@contextlib.contextmanager
def full_disk():
    before, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        signal.signal(signal.SIGXFSZ, handler)


def contents(home):
    return [path.read_bytes() for path in home.iterdir() if path.is_file()]


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda lines: [b"#" + lines[0], *lines[1:]], id="damaged heading"),
        pytest.param(lambda lines: [lines[0], b"#\n", *lines[1:]], id="early damaged line"),
        pytest.param(lambda lines: [json.dumps({"format": 99}).encode() + b"\n", *lines[1:]], id="newer format"),
    ],
)
def test_a_journal_that_cannot_be_read_outlasts_any_number_of_starts(spoil, serve, home):
    served = serve()
    start(phone := served.phone())
    correct(phone, "Rolled", dice=["red", "red", "yellow"]).raise_for_status()
    served.stop()
    journal = home / "journal.jsonl"
    journal.write_bytes(spoiled := b"".join(spoil(journal.read_bytes().splitlines(keepends=True))))
    for number in range(3):
        served = serve()
        assert ("journal" in served.device.user_data.problems) == (number == 0)
        served.stop()
    assert spoiled in contents(home)


@pytest.mark.parametrize("content", [b'{"format": 99, "volume": "loud"}', b"{oops"])
def test_settings_that_cannot_be_read_are_kept(content, serve, home):
    (home / "settings.json").write_bytes(content)
    serve().phone().patch("settings", json={"volume": 0.5}).raise_for_status()
    assert content in contents(home) and load_settings().volume == 0.5


def test_all_that_a_full_disk_held_back_is_saved_when_there_is_room(served, phone, home):
    problems = lambda: set(served.device.user_data.problems)  # noqa: E731
    with full_disk():
        for _ in range(2):
            start(phone)
            assert "journal" in problems()
        correct(phone, "Rolled", dice=["red", "red", "yellow"]).raise_for_status()
        phone.patch("settings", json={"volume": 0.5})
        assert problems() == {"journal", "settings"}
        began = served.feed.t
        eventually(lambda: served.feed.t > began + 2)
        assert phone.post("recordings").is_error
    eventually(lambda: not problems())
    assert read_journal(home / "journal.jsonl").unfinished and load_settings().volume == 0.5
    start(phone, names=("Ida", "Jo"))
    phone.post("recordings").raise_for_status()
    assert Recording(home / "recordings/minute-1.zwergen").party.names[1] == "Ben"


@pytest.mark.parametrize("served_before", [False, True])
def test_the_page_starts_on_a_full_disk(served_before, serve):
    if served_before:
        serve().stop()
    with full_disk():
        served = serve()
        assert served.stranger().get(served.url).is_success and served.game
