"""The game speaks the parent's language."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import tap
from tests.web.serving import correct, eventually, start


def spoken(page):
    return page.locator("main .choices [aria-pressed=true]").filter(has_text=re.compile("Deutsch|English"))


def choose(page, name):
    page.locator("main").get_by_role("button", name=name, exact=True).tap()


def speaks(served, language):
    eventually(lambda: served.game.party.language == served.device.speaker.language == language)


def test_an_english_parent_s_set_up_gives_an_english_game(serve, open_page):
    served = serve()
    assert served.game.party.language == "de"
    page = open_page(served, "en-GB")
    expect(page.get_by_role("heading", name="Aim the camera")).to_be_visible()
    expect(spoken(page)).to_have_text("English")
    expect(page.get_by_role("button", name="gentler voice (64 MB)")).to_be_visible()
    speaks(served, "en")
    eventually(lambda: any("dwarves" in text for text in served.ear.heard))

    grandmother = open_page(served, "de-DE")
    expect(spoken(grandmother)).to_have_text("English")
    served.stop()
    speaks(serve(), "en")


def test_it_follows_the_page_s_language_until_the_parent_chooses_another(served, open_page):
    page = open_page(served, "de-DE")
    expect(spoken(page)).to_have_text("Deutsch")
    page.locator("#language").tap()
    speaks(served, "en")
    choose(page, "Deutsch")
    speaks(served, "de")
    expect(page.get_by_role("button", name="gentler voice (63 MB)")).to_be_visible()
    page.reload()
    expect(spoken(page)).to_have_text("Deutsch")
    tap(page, "Play", "New game")
    expect(spoken(page)).to_have_text("Deutsch")


def test_children_who_are_playing_keep_their_language_whatever_the_parent_reads(served, phone, open_page):
    start(phone)
    correct(phone, "Rolled", dice=["red", "red", "red"])
    page = open_page(served, "en-GB")
    tap(page, "Set up")
    page.locator("#language").tap()
    expect(page.get_by_role("heading", name="Kamera ausrichten")).to_be_visible()
    expect(spoken(page)).to_have_text("English")


@pytest.mark.parametrize("teaching", [False, True])
def test_a_game_goes_on_in_another_language_also_after_a_restart(teaching, serve):
    served = serve()
    phone = served.phone()
    start(phone, ("Mia", "Ben"))
    correct(phone, "Rolled", dice=["red", "red", "red"])
    if teaching:
        phone.post("lessons").raise_for_status()
    phone.patch("settings", json={"language": "de"}).raise_for_status()
    phone.post("game/carry-on").raise_for_status()
    phone.post("game/repeat").raise_for_status()
    eventually(lambda: any("rote Steine" in text for text in served.ear.heard))
    served.stop()
    game = serve().game
    assert (game.party.language, game.party.names, game.state.rolls) == ("de", ("Mia", "Ben"), 1)


def test_an_unknown_language_is_refused(served, phone):
    assert phone.patch("settings", json={"language": "xx"}).is_client_error
    assert served.game.party.language == "de"
