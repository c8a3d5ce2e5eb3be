import os
import socket

import pytest

from companion.app.watchdog import Watchdog


@pytest.fixture(params=["path", "abstract"])
def systemd(request, tmp_path_factory):
    path = str(tmp_path_factory.mktemp("n") / "s")
    name = path if request.param == "path" else f"@{path}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(name.replace("@", "\0"))
        listener.setblocking(False)
        yield listener, {"NOTIFY_SOCKET": name, "WATCHDOG_USEC": "60000000", "WATCHDOG_PID": str(os.getpid())}


def heard(listener):
    messages = []
    while True:
        try:
            messages.append(listener.recv(100))
        except BlockingIOError:
            return messages


def test_ready_and_then_a_beat_each_tenth_of_the_timeout(systemd):
    listener, environment = systemd
    watchdog = Watchdog(environment, clock=iter([0, 1, 5.9, 6, 7, 12]).__next__)
    watchdog.ready()
    for _ in range(6):
        watchdog.beat()
    assert heard(listener) == [b"READY=1", *3 * [b"WATCHDOG=1"]]


@pytest.mark.parametrize("change", [{"WATCHDOG_PID": "0"}, {"WATCHDOG_USEC": ""}, {"WATCHDOG_USEC": "soon"}])
def test_no_beat_unless_this_process_is_watched(systemd, change):
    listener, environment = systemd
    Watchdog(environment | change).beat()
    assert heard(listener) == []


def test_a_listener_that_does_not_read_never_blocks_the_loop(systemd):
    listener, environment = systemd
    watchdog = Watchdog(environment, clock=iter(range(0, 20_000, 10)).__next__)
    for _ in range(2000):
        watchdog.beat()
    assert 0 < len(heard(listener)) < 2000


def test_outside_systemd_nothing_is_sent_and_a_socket_that_comes_back_is_fed_at_once(tmp_path):
    address = str(tmp_path / "notify")
    outside, inside = Watchdog({}), Watchdog({"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "60000000"})
    inside.ready()
    inside.beat()
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(address)
        listener.setblocking(False)
        outside.ready()
        outside.beat()
        inside.beat()
        assert heard(listener) == [b"WATCHDOG=1"]
