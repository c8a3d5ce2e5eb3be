"""The page shows what is true, and a tap does once what it says."""

import functools
import http.server
import threading

import cv2
import pytest
from playwright.sync_api import expect

from companion.camera.pictures import load_picture
from companion.paths import shipped
from companion.rules.facts import Rolled
from companion.storage.boxfile import load_box
from companion.storage.settings import load_settings
from tests.web.browsing import control, double_tap, settled, tap
from tests.web.serving import ZOE, correct, eventually, start

TWO_CARDS = shipped("fixtures/images/daylight-walnut.jpg")
NOTE_WHAT_PLAYS = """() => {
    const play = Audio.prototype.play;
    window.played = [];
    Audio.prototype.play = function () { played.push(this); return play.call(this); };
}"""
HUT = [{"shape": "brick", "x": 0, "y": 0, "w": 2, "h": 1}, {"shape": "arch", "x": 0, "y": 1, "w": 2, "h": 1}]


@pytest.fixture
def playing(served, phone, open_page):
    start(phone, side="free")
    correct(phone, "Rolled", dice=["red", "yellow", "purple"])
    return open_page(served)


def held_back(page, path):
    """Requests to `path` wait until the returned function is called."""
    waiting = []
    page.route(f"**/api/{path}", lambda route: waiting.append(route) if waiting is not None else route.continue_())

    def release():
        nonlocal waiting
        while not waiting:
            page.wait_for_timeout(20)
        routes, waiting = waiting, None
        for route in routes:
            route.continue_()

    return release


def test_undo_says_what_it_takes_back_and_two_quick_ones_both_count(playing, served, phone):
    expect(playing.locator("#undo")).to_have_text(f"Undo takes back: {ZOE}'s roll")
    correct(phone, "TowerCorrected", height=3)
    expect(playing.locator("#undo")).to_have_text("Undo takes back: that the tower was set to 3")
    release = held_back(playing, "game/correction")
    tap(playing, "Undo", "Undo")
    release()
    expect(playing.locator("#undo")).to_have_count(0)
    assert (served.game.state.tower, served.game.state.rolls) == (0, 0)


def test_undo_does_not_take_a_roll_that_came_meanwhile(playing, served):
    release = held_back(playing, "game/correction")
    tap(playing, "Undo")
    served.device.call(lambda controller: controller._game().take(0, Rolled(("red", "red", "red"))))
    release()
    expect(playing.get_by_role("status")).to_contain_text("just made another move")
    assert served.game.state.rolls == 2


def test_a_whole_roll_is_corrected_and_a_pause_keeps_the_child_marked(playing, served):
    tap(playing, "Pause")
    expect(playing.locator(".turn h2")).to_have_text("Taking a break")
    expect(playing.locator(".child.current")).to_have_text(ZOE)
    tap(playing, "Correct the whole roll", "White", "White", "Orange")
    settled(playing)
    assert (served.game.state.rolls, served.game.state.turn.dice) == (1, ("white", "white", "orange"))


def test_a_guest_gets_a_name_and_a_place_and_keeps_them(playing, served, serve):
    tap(playing, "+ Guest")
    playing.get_by_label("The guest's name").fill(" ben")
    tap(playing, "Add the guest")
    expect(playing.get_by_role("alert")).to_contain_text("Two children are called")
    playing.get_by_label("The guest's name").fill("Ida")
    tap(playing, "Add the guest")
    expect(playing.locator(".house", has_text="Ida")).to_have_count(2)
    assert serve().game.party.names == (ZOE, "Ben", "Ida")


def test_turn_task_and_tower_fit_the_screen(served, phone, open_page):
    start(phone, [letter * 30 for letter in "WMOQGD"])
    correct(phone, "Rolled", dice=["red", "blue", "blue"])
    page = open_page(served, "de-DE")
    expect(page.locator(".tower")).to_be_visible()
    floor = page.locator("nav").bounding_box()["y"]
    for part in (".turn h2", ".child.current", ".tower", ".tools"):
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= floor, part
    settled(page)


def test_the_last_of_two_quick_volumes_holds_and_a_failed_save_shows(served, open_page):
    page = open_page(served)
    release = held_back(page, "settings")
    for volume in ("0.3", "0.6"):
        page.get_by_label("Volume").fill(volume)
    expect(page.locator("label.pending")).to_have_text("Volume")
    release()
    expect(page.locator("label.pending")).to_have_count(0)
    assert load_settings().volume == 0.6

    tap(page, "More")
    page.route("**/api/settings", lambda route: route.abort())
    page.get_by_role("checkbox").tap()
    expect(page.get_by_role("status")).to_contain_text("No connection")
    expect(page.locator("label.failed").get_by_role("checkbox")).to_be_checked()


def test_a_double_tap_deletes_one_recording_at_most(served, phone, open_page, home):
    (home / "recordings").mkdir()
    for number in (1, 2, 3):
        (home / f"recordings/minute-{number}.zwergen").touch()
    page = open_page(served)
    tap(page, "More")
    double_tap(page, control(page, "Delete").first)
    assert len(phone.get("recordings").json()) == 3
    double_tap(page, control(page, "Delete"))
    settled(page)
    assert [saved["number"] for saved in phone.get("recordings").json()] == [2, 3]


def test_a_double_tap_accepts_one_card_and_deleting_it_asks(served, open_page, home):
    served.feed.picture = load_picture(TWO_CARDS)
    page = open_page(served)
    tap(page, "Box", "Show the cards", "Look now")
    double_tap(page, control(page, "Yes, it is"))
    expect(page.get_by_text("New card no. 2")).to_be_visible()
    tap(page, "No", "Done", "Card 1", "+ Stone", "Up", "Save")
    expect(page.get_by_role("alert")).to_contain_text("floating in the air")
    tap(page, "Delete the card")
    expect(page.locator("dialog")).to_contain_text("forgets this card")
    assert len(load_box(home / "box.json").cards) == 1
    tap(page, "Delete the card")
    settled(page)
    assert load_box(home / "box.json").cards == ()


def test_names_outlast_tabs_and_languages_and_no_phantom_child_is_left(playing):
    tap(playing, "New game")
    playing.get_by_label("Child 2").fill("Jo")
    playing.get_by_role("button", name="One against all").tap()
    expect(playing.get_by_label("Child 3")).to_be_visible()
    playing.get_by_label("Child 1").fill("jo ")
    playing.get_by_role("button", name="All together").tap()
    tap(playing, "More", "Deutsch", "Spielen", "Neues Spiel")
    expect(playing.get_by_label("Kind 2")).to_have_value("Jo")
    expect(playing.get_by_label("Kind 3")).to_have_count(0)
    tap(playing, "Spiel beginnen", "Spiel beginnen")
    expect(playing.get_by_role("alert")).to_contain_text("Zwei Kinder heißen")


def test_the_phones_and_the_code_follow_the_device(served, phone, open_page):
    page = open_page(served)
    tap(page, "More")
    served.phone()
    expect(page.get_by_text("Test (2)")).to_be_visible()
    tap(page, "Pair another phone")
    phone.delete(f"phones/{served.device.pairing.record.phones[-1].id}")
    expect(page.locator("dialog .code")).to_have_text(f"{served.code[:3]} {served.code[3:]}")


def test_cards_that_could_not_be_loaded_come_when_the_network_is_back(served, open_page):
    page = open_page(served)
    expect(page.get_by_label("Volume")).to_be_visible()
    page.context.set_offline(True)
    tap(page, "Box")
    expect(page.locator("main")).to_contain_text("No connection")
    page.context.set_offline(False)
    expect(control(page, "Print spare cards (PDF)")).to_be_visible()


def test_a_download_shows_its_progress_and_its_end(served, open_page, monkeypatch):
    rest = threading.Event()

    class Hub(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            if self.path.endswith(".onnx"):
                self.wfile.write(bytes(12_000_000))
                rest.wait()
            self.wfile.write(b"{}")

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=functools.partial(hub.serve_forever, 0.02), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        page = open_page(served)
        page.get_by_role("button", name="Get a gentler voice").tap()
        expect(page.locator("dialog")).to_be_visible()
        tap(page, "Agree and download")
        expect(page.get_by_text("10 MB so far")).to_be_visible()
        page.reload()
        expect(page.get_by_role("progressbar")).to_be_visible()
        rest.set()
        expect(page.locator("main .error")).to_contain_text("not the settings file")
        hub.shutdown()


def test_a_kind_of_stone_is_added_and_the_box_says_what_is_wrong_with_it(served, phone, open_page, tmp_path):
    phone.put("box/card", json={"stones": HUT}).raise_for_status()
    page = open_page(served)
    tap(page, "Box", "Count the colour dice")
    expect(control(page, "Look now")).to_be_visible()
    tap(page, "Change the numbers")
    page.get_by_text("Add a kind of stone").tap()
    for colour in ("red", "blue"):
        page.get_by_label("Colour", exact=True).select_option(colour)
        tap(page, "Add")
    expect(control(page, "Save")).to_be_disabled()
    for total, surplus in ((2, 39), (3, 11)):
        for _ in range(surplus):
            control(page, "−").nth(total).tap()
    tap(page, "Save")
    expect(page.get_by_text("Your stones cannot build 1 of the 1 cards")).to_be_visible()
    tap(page, "Change the numbers")
    control(page, "−").nth(1).tap()
    tap(page, "Save")
    expect(page.locator("dialog .error")).to_contain_text("at least one blue stone")
    control(page, "+").nth(1).tap()
    tap(page, "Save")
    expect(page.locator("dialog")).to_be_hidden()
    (tmp_path / "box.json").write_text("{oops}")
    page.locator("input[type=file]").set_input_files(tmp_path / "box.json")
    expect(page.locator("dialog")).to_be_visible()
    tap(page, "Import a file")
    expect(page.locator("dialog .error")).to_contain_text("is no box file")


def test_a_wrongly_taught_face_can_be_forgotten(phone, home):
    looks = '[{"top": "kobold", "features": [1]}, {"top": "0", "features": [1]}]'
    phone.put("box/file", content=f'{{"format": 1, "looks": {looks}}}').raise_for_status()
    phone.delete("box/faces?top=kobold").raise_for_status()
    assert [look.top for look in load_box(home / "box.json").looks] == ["0"]


@pytest.mark.parametrize(
    ("spoil", "cause", "in_a_lesson"),
    [
        (lambda p: p // 60, "too dark", "too dark"),
        (lambda p: cv2.GaussianBlur(p, (0, 0), 8), "out of focus", "blurred"),
    ],
)
def test_a_dark_or_blurred_photo_gets_its_true_cause(spoil, cause, in_a_lesson, served, phone):
    served.feed.picture = spoil(load_picture(TWO_CARDS))
    eventually(lambda: served.device.frame.picture is served.feed.picture)
    faults = [line["en"] for line in phone.get("advice").json() if not line["ok"]]
    assert cause in faults[0] and not any("not in view" in text or "meadow in" in text for text in faults)
    for step in ("stones", "cards"):
        assert in_a_lesson in phone.post(f"lessons/camera?step={step}").json()["en"]


def test_the_phone_as_speaker_warns_and_keeps_playing(served, open_page):
    page = open_page(served)
    page.evaluate(NOTE_WHAT_PLAYS)
    page.get_by_label("The sound comes from").select_option("phone")
    expect(page.locator("main")).to_contain_text("when the screen locks")
    eventually(lambda: page.evaluate("played.some((audio) => audio.loop && !audio.paused)"))
