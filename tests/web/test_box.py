import functools
import http.server
import threading

import cv2

from companion.camera.cameras import open_recording
from companion.lab.simulator.spread import random_deck, spread_out
from companion.lab.simulator.styles import deck_style
from companion.paths import shipped
from companion.storage.boxfile import default_box, load_box, parse_box
from companion.storage.demo import demo_video
from tests.web.serving import GatedFeed, correct, game_of, start

TWO_CARDS = shipped("fixtures/images/daylight-walnut.jpg")
HUT = [{"shape": "brick", "x": 0, "y": 0, "w": 2, "h": 1}, {"shape": "triangle", "x": 0, "y": 1, "w": 2, "h": 1}]


def test_each_card_gets_its_own_answer_and_can_be_put_right(phone, home):
    first = phone.post("lessons/photo?step=cards", content=TWO_CARDS.read_bytes()).json()
    assert phone.get(f"lessons/{first['id']}.jpg").is_success and not (home / "box.json").exists()
    second = phone.post(f"lessons/{first['id']}/answer", json={"yes": False}).json()
    assert phone.post(f"lessons/{first['id']}/answer", json={"yes": True}).json()["reason"] == "gone"
    answer = f"lessons/{second['id']}/answer"
    assert phone.post(answer, json={"yes": True, "stones": HUT * 2}).json()["reason"] == "no_house"
    assert phone.post(answer, json={"yes": True, "stones": HUT}).json() is None
    (card,) = load_box(home / "box.json").cards
    assert [piece.shape for piece in card.stones] == ["brick", "triangle"] and card.look


def test_pictures_that_teach_nothing_are_explained(phone):
    assert "Ich sehe 0 Bausteine" in phone.post("lessons/camera?step=stones").json()["de"]
    assert "not a picture" in phone.post("lessons/photo?step=cards", content=b"hello").json()["en"]
    assert phone.post("lessons/camera?step=juggling").status_code == 422


def test_the_box_file_goes_out_and_comes_back(phone, home):
    phone.put("box/card", json={"stones": HUT}).raise_for_status()
    stock = [{"colour": "red", "shape": shape, "count": 6} for shape in ("cube", "brick", "triangle")]
    counts = {"stones": 40, "blue_stones": 11, "colour_dice": 2, "inventory": stock}
    phone.put("box/counts", json=counts).raise_for_status()
    taught, exported = load_box(home / "box.json"), phone.get("box/file").content
    assert (taught.stones, taught.blue_stones, len(taught.cards)) == (18, 11, 1)
    assert "line 1" in phone.put("box/file", content=b"{oops").json()["en"]
    assert phone.put("box/counts", json=counts | {"colour_dice": 0}).status_code == 400
    assert load_box(home / "box.json") == taught
    phone.post("box/deck").raise_for_status()
    assert len(phone.get("box").json()["cards"]) > 1 and phone.get("kit.pdf?language=en").content.startswith(b"%PDF")
    phone.delete("box")
    assert load_box(home / "box.json") == default_box()
    phone.put("box/file", content=b"\xef\xbb\xbf" + exported).raise_for_status()
    assert load_box(home / "box.json") == taught


def test_the_owner_s_notes_come_in_stay_and_go_out_again(phone, home):
    typed = '{"format": 1, "owner": "Oma", "blue_stones": 11} // one is lost\n'
    (home / "box.json").write_text("{oops")
    assert parse_box(phone.get("box/file").content, "export") == default_box()
    phone.put("box/file", content=typed).raise_for_status()
    phone.put("box/counts", json={"stones": 40, "blue_stones": 10, "colour_dice": 3}).raise_for_status()
    assert phone.get("box/file").text == (home / "box.json").read_text() == typed.replace("11", "10")
    phone.put("box/file", content='{"format": 1}').raise_for_status()
    assert {path.name: path.read_text() for path in home.glob("box*")} == {
        "box.json": '{"format": 1}',
        "box.before.json": typed.replace("11", "10"),
        "box.damaged.json": "{oops",
    }


def test_the_game_rests_during_a_lesson(served, phone):
    start(phone)
    phone.post("lessons")
    phone.put("box/counts", json={"stones": 40, "blue_stones": 9, "colour_dice": 3})
    phone.post("game/carry-on").raise_for_status()
    assert game_of(phone)["blue_stones"] == 9, "a game that had not begun takes the new box"
    correct(phone, "Rolled", dice=["red"])
    phone.post("lessons")
    assert game_of(phone)["aside"] and correct(phone, "Undone").json()["reason"] == "no_game"
    phone.post("game/carry-on").raise_for_status()
    assert game_of(phone)["dice"] == ["red"] and not game_of(phone)["aside"]


def test_the_demo_touches_none_of_the_family_s_files(serve, home):
    own = {"box.json": shipped("calibration/default_box.json").read_text(), "journal.jsonl": "ours\n"}
    for name, content in own.items():
        (home / name).write_text(content)
    feed = GatedFeed(open_recording(demo_video()))
    feed.runs = lambda: False
    phone = serve("demo", feed).phone()
    question = phone.post("lessons/photo?step=cards", content=TWO_CARDS.read_bytes()).json()
    phone.post(f"lessons/{question['id']}/answer", json={"yes": True}).raise_for_status()
    assert len(phone.get("box").json()["cards"]) == 1
    start(phone)
    phone.post("erase").raise_for_status()
    assert {path.name: path.read_text() for path in home.iterdir() if path.name != "pairing.json"} == own


def test_a_voice_s_licence_is_shown_and_a_broken_voice_refused(phone, tmp_path, monkeypatch):
    folder, name = tmp_path / "rhasspy/piper-voices/resolve/main/de/de_DE/thorsten/medium", "de_DE-thorsten-medium"
    folder.mkdir(parents=True)
    (folder / "MODEL_CARD").write_text("License: CC0")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        licence = phone.post("voices/licence", json={"name": name}).json()["licence"]
        refused = phone.post("voices", json={"name": name})
        hub.shutdown()
    assert "CC0" in licence and "research only" in licence and refused.status_code == 400
    assert phone.get("sound").json()["voices"]["de"]["chosen"] is None
    assert phone.put("voices/chosen", json={"language": "de", "name": name}).status_code == 404


def test_one_photo_teaches_the_whole_deck_and_the_export_carries_its_photos(phone, home):
    photo = cv2.imencode(".jpg", spread_out(random_deck(1), deck_style(0), "phone", 1).picture)[1].tobytes()
    question = phone.post("lessons/photo?step=cards", content=photo).json()
    assert len(question["deck"]["cards"]) == 12
    while question:
        question = phone.post(f"lessons/{question['id']}/answer", json={"yes": True}).json()
    cards = load_box(home / "box.json").cards
    assert phone.get("box/photo", params={"card": cards[0].id}).content == cards[0].photo
    assert [card.photo for card in parse_box(phone.get("box/file").content, "export").cards] == [c.photo for c in cards]
