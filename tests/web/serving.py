"""A real server on a loopback port, with the real game thread and model behind it."""

import json
import math
import threading
import time

import httpx
import numpy as np

from companion.app.application import Application
from companion.app.feeds import RecordedFeed
from companion.audio.ports import text_of
from companion.audio.silent_speaker import SilentSpeaker
from companion.camera.ports import Frame
from companion.storage.atomic import write_atomically
from companion.web.server import PageServer, listen

ZOE = "<b>Zoë</b>"
PATIENCE_S = 300
"""Only so that a broken test ends."""


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Ear(SilentSpeaker):
    def __init__(self):
        super().__init__()
        self.heard = []

    def say(self, t, sentences, chime=None):
        super().say(t, sentences, chime)
        self.heard.append(text_of(sentences))


class BareTable:
    """A feed in place of a live camera. Its clock runs much faster than the real one."""

    problem = None

    def __init__(self):
        self.picture, self.t, self.mains = np.full((180, 320, 3), 150, np.uint8), 0.0, None

    def next(self, playing):
        time.sleep(0.01)
        self.t += 0.25
        return Frame(self.t, self.picture)

    def set_mains(self, hz):
        self.mains = hz

    def game_begins(self):
        pass

    def close(self):
        pass


class GatedFeed(RecordedFeed):
    """A recording as fast as it goes, for as long as `runs()` is true."""

    def __init__(self, recording):
        super().__init__(recording, speed=math.inf)
        self.runs, self.hurries = lambda: True, False

    def next(self, playing):
        if self.hurries:  # Its clock runs ten times as fast while it stands still.
            self._due = time.monotonic() - 0.09
        return super().next(playing and self.runs())


class Keeper:
    """The files of the keeper of the Wi-Fi. At first its hotspot is open, at the address of the tests' server."""

    def __init__(self, folder):
        self.folder = folder
        self.says()

    def says(self, **status):
        hotspot = {"name": "Zwergenstadt-ab12", "password": "0123456789", "address": "127.0.0.1", "hotspot_open": True}
        write_atomically(self.folder / "network.json", json.dumps(hotspot | status).encode())

    def takes(self, request, **status):
        path = self.folder / f"requests/{request}.json"
        eventually(path.exists)
        asked = json.loads(path.read_text())
        self.says(**status)
        path.unlink()
        return asked


class Served:
    def __init__(self, networks, source="pi", feed=None, power_off=None, port=0, button=None):
        listener = listen("127.0.0.1", port)
        port = listener.getsockname()[1]
        self.url, self.feed, self.ear = f"http://127.0.0.1:{port}", feed or BareTable(), Ear()
        self.device = Application(source, port, "127.0.0.1", power_off, self.feed, self.ear, networks, button=button)
        self._server, self._clients = PageServer(self.device), []
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started)
        self.device.call(lambda controller: controller.step())

    @property
    def code(self):
        return self.device.pairing.record.code

    @property
    def game(self):
        return self.device.snapshot.game

    def stranger(self):
        headers = {"X-Zwergenstadt": "1"}
        # Plain HTTP needs no certificates, and loading them is slow.
        client = httpx.Client(
            base_url=f"{self.url}/api", headers=headers, timeout=PATIENCE_S, trust_env=False, verify=False
        )
        self._clients.append(client)
        return client

    def phone(self, name="Test"):
        client = self.stranger()
        client.post("pair", json={"code": self.code, "name": name}).raise_for_status()
        return client

    def stop(self):
        for client in self._clients:
            client.close()
        self._server.should_exit = True
        self._thread.join()


def start(phone, names=(ZOE, "Ben"), **choice):
    phone.post("game", json={"names": names, "language": "en", **choice}).raise_for_status()


def correct(phone, fact, rolls=None, **details):
    return phone.post("game/correction", json={"fact": {"fact": fact, **details}, "rolls": rolls})


def game_of(phone):
    return phone.get("state").json()["game"]
