"""A parent puts an automatic game right, on the page."""

import gzip

from playwright.sync_api import expect

from companion.rules.facts import ChildrenFound, Position, SheetsSeen, SiteSeen
from tests.web.browsing import control, settled, tap
from tests.web.serving import ZOE, correct, start


def camera_finds(served, *facts):
    for fact in facts:
        served.device.call(lambda controller, fact=fact: controller.correct(fact))


def children(page):
    return page.locator(".child:not(.quiet)")


def test_children_are_named_and_a_guest_is_not_counted_twice(served, phone, open_page):
    start(phone, ("Mia", "Jonas", ""), auto=True)
    correct(phone, "Rolled", dice=["red", "red", "red"])
    camera_finds(served, ChildrenFound((1, 0, 2)), ChildrenFound((1, 2, 3, 0)))
    page = open_page(served)
    expect(children(page)).to_have_text(["Mia", "Child 2", "Jonas", "Child 4"])

    tap(page, "+ Guest")
    page.get_by_label("The guest's name").fill("mia")
    tap(page, "Child 2 is the guest")
    expect(page.get_by_role("alert")).to_contain_text("mia", ignore_case=True)
    page.get_by_label("The guest's name").fill(ZOE)
    tap(page, "Child 2 is the guest")
    settled(page)
    tap(page, "Child 4", "There is no such child")
    settled(page)
    tap(page, "Jonas")
    page.get_by_label("Name", exact=True).fill("Jona")
    tap(page, "Change the name")
    settled(page)
    expect(children(page)).to_have_text(["Mia", ZOE, "Jona"])
    assert b"Jona" not in gzip.decompress(phone.get("evidence").content)

    phone.post("game/again").raise_for_status()
    assert served.game.party.names == ("Mia", ZOE, "Jona")


def test_the_page_asks_before_more_names_than_children_are_used(served, phone, open_page):
    start(phone, ("Mia", "Jonas", "Ida", "Tom"), auto=True)
    correct(phone, "Rolled", dice=["red", "red", "red"])
    page = open_page(served)
    expect(children(page)).to_have_text(["Mia", "Jonas"])
    tap(page, "Yes, the names are right")
    expect(control(page, "Yes, the names are right")).to_have_count(0)
    assert not served.game.names_unmatched


def test_game_side_and_owner_are_corrected_and_the_game_goes_on(served, phone, open_page):
    start(phone, ("Mia", "Jonas", "Ida"), auto=True)
    correct(phone, "Rolled", dice=["red", "red", "red"])
    camera_finds(served, SheetsSeen((), bare=True), SiteSeen(1, Position((9, 9), (0, 0), 0), 1, has_card=True))
    number, page = served.game.number, open_page(served)
    for choice in ("Another child", "By the card"):
        page.locator(".found").tap()
        tap(page, choice)
        settled(page)
    expect(page.locator(".found")).to_contain_text("One against all · By the card")
    expect(children(page)).to_have_text(["Mia", "Jonas", "Ida"])

    page.locator(".house").tap()
    expect(control(page, "Ida")).to_have_count(0)
    tap(page, "Jonas")
    settled(page)
    for correction, owner in (("Jonas leaves the game", "Mia"), ("Jonas is back", "Jonas")):
        tap(page, "Jonas", correction)
        settled(page)
        expect(page.locator(".house small")).to_have_text(owner)
    assert (served.game.number, served.game.state.rolls, served.game.state.kobold) == (number, 1, 3)
