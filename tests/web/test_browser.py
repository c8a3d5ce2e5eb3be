"""The page in Chromium, at a phone's size."""

import re
from pathlib import Path
from typing import get_args

import pytest
from playwright.sync_api import expect

import companion.web
from companion.camera.cameras import open_recording
from companion.camera.pictures import load_picture
from companion.paths import shipped
from companion.rules.tasks import Action
from companion.storage.boxfile import load_box
from companion.storage.demo import demo_video
from companion.web.routes.words import PARTS
from companion.words import LANGUAGES, catalogue
from tests.web.browsing import settled, tap
from tests.web.serving import ZOE, GatedFeed, correct, eventually, start


@pytest.mark.slow
def test_a_whole_replayed_game(serve, open_page):
    feed = GatedFeed(open_recording(demo_video()))
    served = serve("demo", feed)
    feed.runs = lambda: served.game.state.rolls < 1
    page = open_page(served, path="/")
    page.get_by_label("Pairing code").fill("12")
    tap(page, "Pair this phone")
    expect(page.get_by_role("alert")).to_contain_text("not the code")
    page.get_by_label("Pairing code").fill(served.code)
    tap(page, "Pair this phone")

    page.get_by_label("Child 1").fill(ZOE)
    page.get_by_label("Hear the name").first.tap()
    eventually(lambda: f"{ZOE}, your turn." in served.ear.heard)
    tap(page, "Start the game")
    expect(page.get_by_role("heading", name=f"{ZOE}'s roll")).to_be_visible()
    expect(page.locator(".house")).to_have_count(4)
    expect(page.locator(".house .next")).to_have_count(4)
    settled(page)

    read = served.game.state.turn.dice
    page.locator("[data-die='0']").tap()
    tap(page, "White")
    expect(page.locator("[data-die='0']")).to_have_text("White")
    assert served.game.state.turn.dice == ("white", *read[1:])
    settled(page)
    tap(page, "Undo")
    eventually(lambda: served.game.state.turn.dice == read)
    tap(page, "Pause")
    expect(page.locator(".turn h2")).to_have_text("Taking a break")
    feed.runs = lambda: True
    tap(page, "Go on")

    expect(page.locator("h2").first).to_contain_text("The dwarves have won!")
    eventually(lambda: served.game.town.still)
    with page.expect_download() as download:
        tap(page, "Keep it")
    assert load_picture(download.value.path()).shape[1] > 300
    tap(page, "What was said")
    expect(page.locator("dialog")).to_contain_text("you have won together")
    assert any(ZOE in text for text in served.game.said) and page.locator("b", has_text="Zoë").count() == 0


def test_a_new_game_and_each_correction_in_two_taps(served, open_page):
    page = open_page(served, "de-DE")
    expect(page.locator(".checks")).to_contain_text("zu wenige Steine zu sehen")
    tap(page, "Zum Spiel")
    expect(page.locator(".found")).to_contain_text("findet noch heraus")
    tap(page, "Neues Spiel")
    expect(page.get_by_role("button", name="Automatisch")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Selbst wählen").tap()
    expect(page.get_by_role("button", name="Frei bauen")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Einer gegen alle").tap()
    for number, name in enumerate((ZOE, "W" * 30, "Ida"), 1):
        page.get_by_label(f"Kind {number}").fill(name)
    tap(page, "Ida")
    tap(page, "Spiel beginnen")
    expect(page.locator(".turn h2")).to_have_text(f"{ZOE} würfelt")

    def two_taps(first, second, holds):
        first.tap()
        tap(page, second)
        settled(page)
        assert holds(served.game.state)

    tap(page, "Wurf eintragen")
    for colour in ("Rot", "Gelb", "Lila"):
        tap(page, colour)
    settled(page)
    two_taps(page.locator("[data-die='1']"), "Diesen Würfel gibt es nicht", lambda s: s.turn.dice == ("red", "purple"))
    two_taps(page.get_by_label("Fehlenden Würfel"), "Weiß", lambda s: s.turn.dice == ("red", "purple", "white"))
    two_taps(page.locator(".tower"), "4", lambda state: state.tower == 4)
    two_taps(page.get_by_title("Igel-Haus"), "Dieses Haus ist fertig", lambda state: state.house(1).finished)
    two_taps(page.locator(".child").nth(2), "Ida würfelt als Nächstes", lambda state: state.next_player == 3)
    two_taps(page.get_by_text("+ Gast"), "Gast aufnehmen", lambda state: state.setup.players == 4)
    two_taps(page.locator(".child").first, f"{ZOE} hört auf", lambda state: state.absent == (1,))
    two_taps(page.get_by_text("Letzte Minute speichern"), "Speichern", lambda state: True)

    tap(page, "Mehr")
    expect(page.get_by_text("Minute 1")).to_be_visible()
    with page.expect_download() as download:
        tap(page, "Bericht zu diesem Spiel speichern")
    assert download.value.suggested_filename == "game.evidence"
    tap(page, "English")
    tap(page, "Delete everything")
    with page.expect_event("load"):  # Closing a page while it reloads can hang the browser.
        tap(page, "Yes, delete everything")
    expect(page.get_by_label("Pairing code")).to_be_visible()


def test_a_changed_count_raises_the_question_that_ends_the_game(served, open_page):
    phone = served.phone()
    phone.put("box/counts", json={"stones": 4, "blue_stones": 12, "colour_dice": 3})
    start(phone)
    page = open_page(served)
    for name in ("Box", "Change the numbers"):
        tap(page, name)
    page.get_by_role("button", name="−").first.tap()
    tap(page, "Save")
    settled(page)
    for name in ("Show the stones", "Look now"):
        tap(page, name)
    expect(page.locator("main [role=alert]")).to_contain_text("I see 0 building stones")
    for name in ("Play", "Carry on with this game"):
        tap(page, name)
    expect(page.locator(".turn")).to_be_visible()
    correct(phone, "Rolled", dice=["red", "red", "red"])
    tap(page, "Yes")
    expect(page.get_by_text("The dwarves have won!")).to_be_visible()
    tap(page, "The game is not over yet")
    expect(page.get_by_text("Have all the stones been built?")).to_be_visible()


def test_cards_are_taught_and_edited(served, open_page, home):
    served.feed.picture = load_picture(shipped("fixtures/images/daylight-walnut.jpg"))
    page = open_page(served)
    tap(page, "Set up")  # The cards in this picture begin a game.
    expect(page.locator(".checks")).to_contain_text("The meadow is in view")
    for name in ("Box", "Show the cards", "Look now", "Yes, it is"):
        tap(page, name)
    expect(page.get_by_text("New card no. 2")).to_be_visible()
    for name in ("No", "Done"):
        tap(page, name)
    (before,) = load_box(home / "box.json").cards
    for name in ("Card 1", "+ Stone", "roof", "Save"):
        tap(page, name)
    settled(page)
    (after,) = load_box(home / "box.json").cards
    assert after.stones[:-1] == before.stones and after.stones[-1].shape == "triangle"


def test_after_shutting_down_the_page_says_when_to_unplug_and_not_that_something_is_wrong(serve, open_page):
    served = serve(power_off=lambda: None)
    page = open_page(served)
    for name in ("More", "Shut down", "Shut down"):
        tap(page, name)
    expect(page.locator("#banners")).to_contain_text("You may unplug it")
    with page.expect_event("requestfailed"):
        page.route("**/api/**", lambda route: route.abort())
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#banners")).to_contain_text("You may unplug it")
    expect(page.get_by_text("No connection")).to_have_count(0)


def test_the_page_has_words_for_all_that_it_shows():
    scripts = "".join(path.read_text() for path in (Path(companion.web.__file__).parent / "static").glob("*.js"))
    wanted = {*re.findall(r'\bt\("(\w+)"', scripts), *(f"task_{action}" for action in get_args(Action))}
    for name in wanted:
        part = next(part for part in PARTS if f"{part}-{name}" in catalogue("de", part))
        key = f"{part}-{name}"
        slots = {frozenset(re.findall(r"{\w+}", catalogue(language, part).template(key))) for language in LANGUAGES}
        assert len(slots) == 1, key
    assert "innerHTML" not in scripts
