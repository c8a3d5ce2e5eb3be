"""Teaching on the page, with the slips of a new user."""

import re

import cv2
import pytest
from playwright.sync_api import expect

from companion.lab.simulator.spread import random_deck, spread_out
from companion.lab.simulator.styles import deck_style
from companion.storage.boxfile import load_box
from tests.web.browsing import control, settled, tap


@pytest.fixture(scope="module")
def photo():
    """From so far that one card is left in doubt."""
    return cv2.imencode(".jpg", spread_out(random_deck(1), deck_style(2), "camera", 1).picture)[1].tobytes()


def upload(page, content):
    expect(control(page, "Use a photo instead")).to_be_visible()
    page.locator("input[type=file]").set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": content})


def tile(page, number):
    return page.get_by_role("button", name=re.compile(rf"Card {number}\b"))


def test_the_overview_takes_single_cards_and_houses_and_the_questions_can_be_taken_up_again(
    served, open_page, home, photo
):
    page = open_page(served)
    tap(page, "Box", "Show the cards")
    upload(page, photo)
    tile(page, 1).tap()
    tap(page, "Leave this card out")
    tile(page, 2).tap()
    tap(page, "+ Stone")
    page.touchscreen.tap(180, 3)  # beside the editor
    tap(page, "Save", "Yes, it is")
    expect(page.get_by_text("I am not sure of")).to_be_visible()
    box = load_box(home / "box.json")
    assert len(box.cards) == 11 and box.card("card1") is None and box.card("card2").stones[-1].shape == "cube"

    page.reload()
    houseless = [card.id for card in box.cards if not card.stones]
    tap(page, "Check the cards with no house")
    for name in houseless:
        expect(page.get_by_text(re.compile(rf"no\. {name.removeprefix('card')}\b"))).to_be_visible()
        control(page, "No").or_(control(page, "Next")).tap()
    expect(page.get_by_text("That card has no house yet")).to_be_visible()


def test_another_deck_shows_its_own_photos(served, phone, open_page, photo):
    def teach(content):
        question = phone.post("lessons/photo?step=cards", content=content).json()
        phone.post(f"lessons/{question['id']}/answer", json={"yes": True}).raise_for_status()

    teach(photo)
    page = open_page(served)
    tap(page, "Box")
    first = page.locator(".deck img").first.get_attribute("src")
    phone.delete("box")
    teach(cv2.imencode(".jpg", spread_out(random_deck(2), deck_style(0), "phone", 1).picture)[1].tobytes())
    expect(page.locator(".deck img").first).not_to_have_attribute("src", first)


def test_a_refused_photo_does_not_look_saved(served, open_page):
    page = open_page(served)
    tap(page, "Box", "Show the cards")
    upload(page, b"no picture")
    expect(page.locator("button.failed")).to_have_count(1)
    expect(page.locator("button.saved")).to_have_count(0)


def test_one_kind_of_stone_does_not_replace_forty_and_a_list_can_be_forgotten(served, phone, open_page, home):
    page = open_page(served)
    tap(page, "Box", "Change the numbers")
    page.get_by_text("Add a kind of stone").tap()
    tap(page, "Add")
    expect(page.get_by_text("Listed: 1 of 40")).to_be_visible()
    expect(control(page, "Save")).to_be_disabled()
    tap(page, "Close")
    stock = [{"colour": "red", "shape": "cube", "count": 1}]
    phone.put("box/counts", json={"stones": 1, "blue_stones": 12, "colour_dice": 3, "inventory": stock})
    expect(page.get_by_text("Learned: building stones 1,")).to_be_visible()
    tap(page, "Change the numbers", "Forget the list of kinds", "Save")
    settled(page)
    box = load_box(home / "box.json")
    assert (box.stones, box.inventory) == (40, ())
