"""What a parent reads on the page is current, can be acted on with a phone, and can be tapped at any size of text."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from companion.app.beliefs import Beliefs
from companion.app.bubble import Bubble
from companion.app.controller import GameController
from companion.app.voice_download import Progress
from companion.rules import facts
from companion.rules.box import Piece
from companion.rules.history import History
from companion.rules.houses import Stone
from companion.rules.state import Setup
from companion.web.cures import cure_for
from companion.words import LANGUAGES, Message, catalogue
from tests.web.browsing import control, settled, tap
from tests.web.serving import correct, eventually, game_of, start

ROLL = ("red", "yellow", "purple")
RED_CUBE = Stone("red", Piece("cube", 0, 0, 1, 1))
TERMINAL_TALK = re.compile(r"sudo|pip |apt |--\w|zwergenstadt \w|/\w+/|\.json|owns|gehört")
LARGE_TEXT = {
    "usual": (375, "100%", 10),
    "text at 200%": (375, "200%", 10),
    "page zoomed to 150%": (250, "100%", 6),
}
"""The width, the size of text, and how many of ten pins must find room in the picture."""


def camera_finds(served, *found):
    for fact in found:
        served.device.call(lambda controller, fact=fact: controller._game().take(0, fact))


@pytest.fixture
def bare_game(served, phone):
    """Six houses, of which only the second has a stone."""
    start(phone, ("Mia", "Jonas", "Ida"), side="free")
    sites = [
        facts.SiteSeen(plot, facts.Position((130 + 9 * plot, 20 * plot), (9 * plot, 0), 0), (plot + 1) // 2, True)
        for plot in range(1, 7)
    ]
    served.device.call(GameController.step)
    camera_finds(served, facts.SheetsSeen((), bare=True), *sites, facts.Rolled(ROLL), facts.HouseSeen(2, (RED_CUBE,)))


@pytest.mark.parametrize(
    ("then", "holds"),
    [
        pytest.param(facts.Named(2, "Ben"), True, id="another child is named"),
        pytest.param(facts.HouseSeen(1, (RED_CUBE,)), False, id="a stone is built"),
        pytest.param(facts.Rolled(ROLL), False, id="the next child rolls"),
        pytest.param(facts.TowerCorrected(2), False, id="a parent corrects"),
        pytest.param(facts.Paused(True), False, id="a pause"),
    ],
)
def test_an_order_stays_in_the_bubble_only_while_it_holds(then, holds):
    history = History.of(Setup(2, side="free"), [facts.SheetsSeen(("1", "2", "3", "4", "meadow")), facts.Rolled(ROLL)])
    bubble = Bubble("Take three stones.", history)
    assert bubble.text(history) == "Take three stones."
    assert bool(bubble.text(history.after(then)[0])) == holds


def test_the_page_drops_an_order_though_the_voice_says_nothing_new(served, phone, open_page):
    start(phone, side="free")
    correct(phone, "Rolled", dice=ROLL)
    page = open_page(served)
    tap(page, "Repeat")
    eventually(lambda: served.game.bubble)
    served.device.call(lambda controller: setattr(controller._game(), "speak", lambda t: None))
    expect(page.locator(".bubble")).to_have_text(served.game.said[-1])
    correct(phone, "TurnCorrected", player=2).raise_for_status()
    expect(page.locator(".bubble")).to_have_text("…")


def test_undo_names_each_kind_of_correction(served, phone, open_page):
    start(phone, ("Mia", "Jonas", "Ida", "Tom"), side="free")
    correct(phone, "Rolled", dice=ROLL)
    page = open_page(served)
    for fact, details, named in [
        ("Rolled", {"dice": ["red"] * 3, "amends": True}, "the corrected dice of Mia's roll"),
        ("TurnCorrected", {"player": 2, "rolled": True}, "that the last roll was Jonas's"),
        ("TurnCorrected", {"player": 1}, "that Mia rolls next"),
        ("TowerCorrected", {"height": 0}, "that the tower was set to 0"),
        ("HouseCorrected", {"plot": 1, "finished": True}, "that a house is finished (Hedgehog house)"),
        (
            "HouseCorrected",
            {"plot": 1, "finished": False},
            "that a house is to be built on as it stands (Hedgehog house)",
        ),
        ("OwnerCorrected", {"plot": 1, "owner": 3}, "that a house is Ida's (Hedgehog house)"),
        ("ChildRemoved", {"player": 4}, "that a child was taken off the list"),
        ("GameCorrected", {"kobold": 2}, "that Jonas is the Kobold"),
        ("GameCorrected", {"kobold": None}, "that nobody is the Kobold"),
        ("SideCorrected", {"side": "exact"}, "the choice “By the card”"),
    ]:
        correct(phone, fact, **details).raise_for_status()
        expect(page.locator("#undo")).to_have_text(f"Undo takes back: {named}")


def test_an_empty_house_is_finished_only_on_the_word_that_the_camera_misses_it(bare_game, served, phone, open_page):
    assert "No stone of this house" in correct(phone, "HouseCorrected", plot=1, finished=True).json()["en"]
    correct(phone, "HouseCorrected", plot=2, finished=True).raise_for_status()
    page = open_page(served)
    page.get_by_title("House 1").tap()
    expect(page.locator("dialog")).to_contain_text("sees no stone here")
    expect(control(page, "This house is finished")).to_have_count(0)
    tap(page, "But there is a house")
    assert not served.game.state.house(1).finished
    tap(page, "Yes, it is finished")
    settled(page)
    assert [house["finished"] for house in game_of(phone)["houses"][:3]] == [True, True, False]


def boxes(page, selector):
    return [element.bounding_box() for element in page.locator(selector).all()]


def overlap(one, other):
    return all(
        min(one[at] + one[size], other[at] + other[size]) - max(one[at], other[at]) > 1
        for at, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("locale", ["de-DE", "en-GB"])
def test_pins_name_their_houses_and_all_can_be_read_and_tapped_with_large_text(locale, bare_game, served, open_page):
    close = {index: (0.5 + 0.02 * index, 0.03) for index in range(3)}
    seen = Beliefs(served.game.state.rolls, close, {plot: (0.13 * plot, 0.5) for plot in range(1, 7)}, (0.99, 0.99))
    page = open_page(served, locale)
    page.route("**/api/beliefs", lambda route: route.fulfill(json=vars(seen)))
    expect(page.locator(".pin")).to_have_count(10)
    expect(page.locator(".pin.of-house")).to_have_text(list("123456"))
    for size, (width, text, least_pins) in LARGE_TEXT.items():
        page.set_viewport_size({"width": width, "height": 740})
        page.evaluate("(text) => { document.documentElement.style.fontSize = text; }", text)
        for tab in ("setup", "box", "more", "new", "play"):
            page.evaluate("(tab) => { location.hash = tab; }", tab)
            expect(page.locator(f"nav [aria-current][href='#{tab.replace('new', 'play')}']")).to_be_visible()
            expect(page.locator("main .soft.pending")).to_have_count(0)
            spilt = "(all) => all.filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.textContent)"
            assert page.locator("main button:not(.pin), .button, nav a").evaluate_all(spilt) == [], (size, tab)
            assert page.evaluate("document.documentElement.scrollWidth") <= width, (size, tab)
        expect(page.locator(".pin").nth(least_pins - 1)).to_be_visible()
        for selector in (".pin", ".tools button"):
            targets = boxes(page, selector)
            assert min(min(box["width"], box["height"]) for box in targets) >= 44, (size, selector)
            assert not any(overlap(*pair) for pair in combinations(targets, 2)), (size, selector)


@pytest.mark.parametrize("topic", ["camera", "sound", "journal", "settings", "box"])
def test_no_error_sends_a_parent_to_a_terminal(topic):
    cures = {cure_for(topic, Message(key)) for key in catalogue("en", "error").keys}
    assert [cure for cure in cures for language in LANGUAGES if TERMINAL_TALK.search(cure.text(language))] == []


def test_a_banner_says_what_to_do_and_keeps_the_technical_cause_a_tap_away(serve, open_page, home):
    (home / "box.json").write_text("{oops")
    served = serve()
    served.feed.problem = Message("error-no-camera")
    page = open_page(served)
    expect(page.locator("#banners")).to_contain_text("push the camera's cable in")
    expect(page.locator("#banners")).to_contain_text("show your cards again")
    expect(page.locator("#banners")).not_to_contain_text(TERMINAL_TALK)
    control(page, "Technical details").first.tap()
    expect(page.locator("dialog")).to_contain_text("--camera")


def test_only_a_voice_that_speaks_is_called_ready(served, phone, open_page, home, monkeypatch):
    name, download = "en_US-ljspeech-medium", served.device.voice_download
    monkeypatch.setattr("companion.audio.voices.download", lambda *_: 1 / 0)
    page = open_page(served)
    download.start(name).join()
    expect(page.locator("main .error")).to_contain_text("could not be fetched")

    download._note(Progress(name, running=False))
    expect(page.locator("main .error")).to_have_count(0)
    expect(page.get_by_text("is ready")).to_have_count(0)
    (home / "voices").mkdir(exist_ok=True)
    (home / f"voices/{name}.onnx").touch()
    (home / f"voices/{name}.onnx.json").write_text('{"espeak": {"voice": "en-us"}}')
    phone.put("voices/chosen", json={"language": "en", "name": name}).raise_for_status()
    expect(page.get_by_text(f"The new voice {name} is ready")).to_be_visible()
