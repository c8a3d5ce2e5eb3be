"""The page in Firefox, and what old iPhones lack."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from websockets.sync.client import connect

import companion.web
from tests.web.serving import ZOE, correct, eventually, start

NEWER_THAN_IOS_14 = (
    r"Object\.hasOwn|\.at\(|structuredClone|showModal|findLast|ListFormat|replaceChildren|\d(dvh|svh)|:has\("
)


def test_the_page_uses_nothing_that_old_iphones_lack():
    for path in (Path(companion.web.__file__).parent / "static").iterdir():
        assert not re.search(NEWER_THAN_IOS_14, path.read_text()), path.name


class Firefox:
    """Driven over WebDriver BiDi, since Playwright can drive only a Firefox of its own."""

    def __init__(self, socket):
        self._socket = socket
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]
        self._ask("browsingContext.setViewport", context=self._tab, viewport={"width": 375, "height": 740})

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        return json.loads(self._socket.recv())["result"]

    def open(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def value(self, script):
        answer = self._ask("script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=False)
        return answer["result"].get("value")

    def shows(self, text):
        eventually(lambda: text in self.value("document.body.innerText"))

    def tap(self, *labels):
        for label in labels:
            find = """(() => {
                const all = (document.querySelector("dialog") ?? document).querySelectorAll("button, a");
                const found = [...all].find((one) => (one.getAttribute("aria-label") ?? one.innerText.trim()) === %s);
                found?.scrollIntoView({block: "center"});
                const box = !document.querySelector(".shield") && found?.getBoundingClientRect();
                return box ? JSON.stringify([box.x + box.width / 2, box.y + box.height / 2]) : null;
            })()"""
            x, y = map(round, json.loads(eventually(lambda: self.value(find % json.dumps(label)))))  # noqa: B023
            moves = [{"type": "pointerMove", "x": x, "y": y}]
            moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            self._ask(
                "input.performActions", context=self._tab, actions=[{"type": "pointer", "id": "a", "actions": moves}]
            )


@pytest.fixture
def firefox(tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not installed")
    command = [program, "--headless", "--profile", tmp_path, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_in_firefox_a_phone_pairs_corrects_and_sees_every_screen(firefox, served, phone):
    start(phone)
    correct(phone, "Rolled", dice=["red", "yellow", "purple"])
    firefox.open(f"{served.url}/#code={served.code}")
    firefox.shows(f"{ZOE}'s roll")
    eventually(lambda: firefox.value("document.querySelector('.live img')?.naturalWidth"))
    firefox.tap("Red", "White")
    eventually(lambda: served.game.state.turn.dice == ("white", "yellow", "purple"))
    firefox.tap("Box", "Change the numbers", "+", "Save")
    firefox.shows("Assumed: building stones 41")
    for tab, text in (("Set up", "Too few stones"), ("More", "this one"), ("Play", "Tower: 0 of 12")):
        firefox.tap(tab)
        firefox.shows(text)
        assert firefox.value("document.documentElement.scrollWidth") <= 375
    firefox.tap("New game", "Start the game", "Start the game")
    eventually(lambda: served.game.state.rolls == 0)
