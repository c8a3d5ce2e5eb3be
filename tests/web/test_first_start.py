"""From a fresh card to a whole game, as a German parent with one phone gets there."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import companion
from companion.camera.cameras import open_recording
from companion.paths import shipped
from companion.storage.demo import demo_video
from companion.storage.settings import load_settings
from tests.web.browsing import settled, tap
from tests.web.serving import GatedFeed, eventually


def words_in(text):
    return set(re.findall(r"[^\W\d_]{3,}", text.lower()))


def english_only():
    def said(language):
        text = "".join(path.read_text() for path in Path(companion.__file__).parent.glob(f"locales/{language}/*.ftl"))
        return words_in(re.sub(r"(?m)^#.*|^[\w-]+ =|\{[^{}]*\}|\[\w+\]", " ", text))

    return said("en") - said("de") | {"undefined", "null", "object"}


def heard(served, words):
    return eventually(lambda: next((text for text in served.ear.heard if words in text), None))


def test_from_the_first_start_to_the_end_of_a_game_in_german(serve, open_page, keeper, home):
    shutil.copy(shipped("fixtures/images/demo.box.json"), home / "box.json")
    feed = GatedFeed(open_recording(demo_video()))
    feed.runs, feed.hurries = lambda: False, True
    served, shown = serve("pi", feed), set()
    heard(served, "Kamera auszurichten")
    heard(served, "Jetzt sehe ich den Tisch gut")
    assert "0, 1, 2, 3, 4, 5, 6, 7, 8, 9" in heard(served, "mit dem Netz Zwergenstadt")
    assert eventually(lambda: load_settings().aimed)

    feed.hurries = False

    def read(*taps):
        tap(page, *taps)
        shown.update(words_in(page.locator("body").inner_text()))

    page = open_page(served, "de-DE", path="/welcome")
    page.goto(served.url.replace("127.0.0.1", "probe.localhost") + "/generate_204")
    read()
    read("Weiter")
    tap(page, "Seite öffnen")
    expect(page).to_have_url(served.url + "/")
    code = re.search(r"\d(, \d){5}", heard(served, "Der Code ist"))[0].replace(", ", "")
    page.get_by_role("textbox").first.fill(code)
    read()
    page.locator("form .primary").tap()
    expect(page.locator(".checks .glad")).to_be_visible()
    read()

    read("Mehr", "WLAN von zu Hause eintragen")
    page.get_by_label("Name des WLANs").fill("Zoës WLAN")
    page.get_by_label("Passwort").fill("kurz")
    tap(page, "Verbinden")
    expect(page.get_by_role("alert")).to_contain_text("8 bis 63 Zeichen")
    page.get_by_label("Passwort").fill("lang genug")
    tap(page, "Verbinden")
    expect(page.locator("dialog")).to_contain_text("Wechsle mit dem Telefon")
    asked = keeper.takes("join")
    assert asked == {"format": 1, "name": "Zoës WLAN", "password": "lang genug", "country": "DE"}
    shown -= words_in(" ".join(page.evaluate("fetch('api/network').then(r => r.json())")["countries"].values()))
    page.keyboard.press("Escape")
    read("Schachtel")

    feed.runs = lambda: served.game.state.rolls < 1
    tap(page, "Spielen")
    die = page.get_by_role("button", name="Würfel im Bild").first
    expect(page.locator(".pin.round")).to_have_count(3)
    true = served.game.state.turn.dice
    die.tap()
    read()
    tap(page, "Weiß")
    settled(page)
    assert served.game.state.turn.dice == ("white", *true[1:])
    read("Rückgängig")
    eventually(lambda: served.game.state.turn.dice == true)
    feed.runs = lambda: served.game.state.rolls < 4
    eventually(lambda: served.game.state.rolls == 4)
    page.locator(".pin.of-house").first.tap()
    expect(page.locator("dialog")).to_contain_text("Haus")
    read()
    page.keyboard.press("Escape")
    feed.runs = lambda: True
    expect(page.locator("h2").first).to_contain_text("Die Zwerge haben gewonnen")
    read("Was gesagt wurde")
    assert served.game.state.bare
    assert sorted(shown & english_only()) == ["english"]  # the button that switches the language


def test_a_new_address_locks_no_family_out(serve, keeper, home):
    served = serve()
    served.phone()
    served.stop()
    record = json.loads((home / "pairing.json").read_text())
    (home / "pairing.json").write_text(json.dumps(record | {"addresses": ["192.0.2.7"]}))
    served = serve()
    heard(served, "Das Passwort ist")
    assert served.stranger().post("hello", json={"language": "en"}).json() == {"paired": False, "spoken": True}
    heard(served, f"The code is: {', '.join(served.code)}")


def test_a_phone_that_has_lost_its_pairing_can_have_the_code_said(served, phone, open_page):
    page = open_page(served, path="/")
    served.ear.heard.clear()
    tap(page, "Say the code aloud")
    heard(served, f"The code is: {', '.join(served.code)}")


def test_away_from_the_hotspot_no_foreign_name_is_led_to_the_page(served, keeper):
    keeper.says(address="10.42.0.1")
    assert served.stranger().get(served.url, headers={"Host": "probe.localhost"}).status_code == 421


@pytest.mark.slow
def test_the_voice_names_what_is_wrong_with_the_camera_at_most_three_times(served):
    eventually(lambda: served.feed.t > 300)
    assert sum("zu wenige Steine" in text for text in served.ear.heard) == 3 and not load_settings().aimed
