import ctypes.util
import gzip
import re
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from companion.app.controller import GameController
from companion.app.feeds import LiveFeed
from companion.app.game import Game
from companion.app.last_minute import LastMinute
from companion.audio.silent_speaker import SilentSpeaker
from companion.audio.sound import duration, from_wav
from companion.camera.ports import Frame
from companion.cli.main import main
from companion.rules.box import Piece
from companion.rules.facts import HouseSeen, Rolled, SheetsSeen, TowerCorrected
from companion.rules.houses import Stone
from companion.rules.state import Setup
from companion.storage.journal import Journal
from companion.storage.party import Party
from companion.storage.recording import Recording
from companion.storage.settings import Choice, load_settings
from companion.web.shared_work import SharedWork
from companion.world.observation import SignShown
from tests.web.serving import ZOE, correct, eventually, game_of, start

ROLL = ["red", "yellow", "white"]
NAMELESS_GUEST = {"player": 4, "name": "", "nickname": "", "present": True}


def test_every_correction_takes_effect(phone):
    start(phone, ["Mia", "Ben", ""])
    steps = [
        ("Rolled", {"dice": ROLL}, lambda game: game["roller"] == 1),
        (
            "Rolled",
            {"dice": ["red"] * 3, "amends": True},
            lambda game: (game["dice"], game["rolls"]) == (["red"] * 3, 1),
        ),
        ("TurnCorrected", {"player": 2, "rolled": True}, lambda game: (game["roller"], game["next_player"]) == (2, 3)),
        ("TurnCorrected", {"player": 1}, lambda game: game["task"] == {"action": "roll", "player": 1}),
        ("HouseCorrected", {"plot": 1, "finished": True}, lambda game: game["houses"][0]["finished"]),
        ("Undone", {}, lambda game: not game["houses"][0]["finished"]),
        ("Seated", {"player": 4, "present": True}, lambda game: game["players"][3] == NAMELESS_GUEST),
        ("Seated", {"player": 2, "present": False}, lambda game: not game["players"][1]["present"]),
        ("Paused", {"paused": True}, lambda game: game["paused"]),
        ("Rolled", {"dice": ROLL, "amends": True}, lambda game: game["paused"] and game["dice"] == ROLL),
        ("TowerCorrected", {"height": 12}, lambda game: game["winner"] == "kobold"),
        ("Undone", {}, lambda game: game["winner"] is None and game["tower"] == 0),
    ]
    for fact, details, holds in steps:
        correct(phone, fact, **details).raise_for_status()
        assert holds(game_of(phone)), (fact, details)


def test_bad_requests_are_explained_and_change_nothing(served, phone):
    served.device.call(GameController.forget)
    assert correct(phone, "Undone").json()["reason"] == "no_game"
    for form, cause in [
        ({"names": ["Mia"]}, "2 to 6 children"),
        ({"names": ["Mia", "Ben"], "game": 2}, "3 to 6 children"),
        ({"names": ["Mia", "B" * 31]}, "30 letters"),
        ({"names": "Mia"}, "names"),
    ]:
        assert cause in phone.post("game", json=form).json()["en"]
    start(phone)
    correct(phone, "Rolled", dice=ROLL)
    before = served.game.state
    assert correct(phone, "Rolled", rolls=0, dice=["red"], amends=True).json()["reason"] == "outdated"
    assert correct(phone, "TowerCorrected", height=99).json()["reason"] == "no_effect"
    assert correct(phone, "Rolled", dice=["green"]).json()["reason"] == "no_effect"
    for fact, details in [("TowerSeen", {"height": 3}), ("TowerCorrected", {"height": "3"}), ("Nothing", {})]:
        assert correct(phone, fact, **details).status_code == 422
    assert phone.patch("settings", json={"volume": 3}).status_code == 422
    assert phone.patch("settings", json={"output": "file:FILE=x"}).json()["reason"] == "no_output"
    assert served.game.state == before


def test_after_a_restart_the_game_goes_on_or_begins_as_last_time(serve):
    first = serve()
    phone = first.phone()
    assert (game_of(phone)["auto"], game_of(phone)["unknown"]) == (True, ["players", "game", "side"])
    start(phone)
    correct(phone, "Rolled", dice=ROLL)
    phone.patch("settings", json={"mains_hz": 60, "volume": 0.3})
    assert first.feed.mains == 60
    first.stop()

    second = serve()
    phone = second.phone()
    assert game_of(phone)["dice"] == ROLL and second.device.user_data.settings.volume == 0.3
    correct(phone, "TowerCorrected", height=12)
    second.stop()

    third = serve()
    phone = third.phone()
    assert game_of(phone)["names_in_doubt"] and ZOE not in third.game.names and third.game.state.rolls == 0
    phone.post("game/same-children").raise_for_status()
    assert third.game.names[:2] == (ZOE, "Ben")


def test_an_automatic_game_is_chosen_by_asking_for_it_or_for_nothing(served, phone):
    for form, auto in [({"names": ["Mia", "Ben"]}, False), ({}, True), ({"names": ["Mia", "Ben"], "auto": True}, True)]:
        phone.post("game", json=form).raise_for_status()
        assert game_of(phone)["auto"] == auto
    phone.post("game/again").raise_for_status()
    assert served.game.party.setup.auto and served.game.party.names == ("Mia", "Ben")
    assert load_settings().last_choice == Choice(("Mia", "Ben"), auto=True)


def test_a_tidied_table_is_offered_a_new_game(serve, home):
    journal, stones = Journal(home / "journal.jsonl", print), [Stone("red", Piece("cube", 0, y, 1, 1)) for y in (0, 1)]
    journal.begin(Party(Setup(2, side="free"), (ZOE, "Ben"), "en"))
    for fact in (SheetsSeen(("1", "meadow")), Rolled(("red", "red", "red")), HouseSeen(1, tuple(stones))):
        journal.append(fact)
    served = serve()
    eventually(lambda: served.game.tidied)
    served.phone().post("game/again").raise_for_status()
    assert served.game.names[0] == ZOE and not served.game.tidied and served.game.state.rolls == 0


def test_damaged_files_are_named_and_stop_nothing(serve, home):
    for name in ("journal.jsonl", "settings.json", "box.json"):
        (home / name).write_text("{oops\n")
    phone = serve().phone()
    phone.get("box").raise_for_status()
    assert set(phone.get("state").json()["problems"]) == {"journal", "settings", "box"}
    start(phone)
    phone.delete("box").raise_for_status()
    assert phone.get("state").json()["problems"] == {}
    assert (home / "box.damaged.json").read_text() == "{oops\n"


def test_the_picture_cards_start_a_game_unless_they_are_switched_off(served, phone):
    def show(*signs):
        for sign in signs:
            served.device.call(
                lambda controller, sign=sign: controller._table.game.take(served.feed.t, SignShown(sign))
            )
        served.device.call(lambda controller: controller.step())

    start(phone)
    show("children_4", "yes")
    assert len(phone.get("state").json()["settings"]["last_choice"]["names"]) == 4
    phone.patch("settings", json={"sign_cards": False})
    show("children_3", "yes")
    assert served.game.state.setup.players == 4


def test_a_frame_that_cannot_be_handled_does_not_end_the_game(served, phone, caplog):
    start(phone)
    good, served.feed.picture = served.feed.picture, np.zeros((0, 0, 3), np.uint8)
    eventually(lambda: "could not be handled" in caplog.text)
    assert phone.get("live.jpg").status_code == 409
    served.feed.picture = None
    eventually(lambda: served.device.frame.picture is None)
    assert phone.get("live.jpg").status_code == 409
    served.feed.picture = good
    assert correct(phone, "Rolled", dice=ROLL).is_success


def test_waiting_and_stalled_pages_hold_nothing_up(served, phone):
    start(phone)
    cookie = f"Host: localhost\r\nCookie: zwergenstadt={phone.cookies['zwergenstadt']}\r\n"
    with (
        socket.create_connection(("127.0.0.1", served.device.port)) as never_reads,
        socket.create_connection(("127.0.0.1", served.device.port)) as never_finishes,
        ThreadPoolExecutor(10) as pages,
    ):
        never_reads.sendall(f"GET /api/live.jpg HTTP/1.1\r\n{cookie}\r\n".encode() * 50)
        never_finishes.sendall(
            f"POST /api/game HTTP/1.1\r\n{cookie}X-Zwergenstadt: 1\r\nContent-Length: 9\r\n\r\n".encode()
        )

        def follow():
            state = {"version": 0, "game": {"tower": 0}}
            while state["game"]["tower"] != 5:
                state = phone.get("state", params={"after": state["version"]}).json()

        following = [pages.submit(follow) for _ in range(10)]
        correct(phone, "TowerCorrected", height=5).raise_for_status()
        for page in following:
            page.result()


def test_many_pages_share_one_encoding():
    threads = []
    work = SharedWork(lambda picture: threads.append(threading.current_thread()), keeps_s=3600)
    with ThreadPoolExecutor(10) as pages:
        list(pages.map(work.of, [np.zeros(1) for _ in range(10)]))
    assert len(threads) == 1


def test_the_last_minute_replays_to_the_same_state(tmp_path):
    game = Game(Party(Setup(2, side="free")), SilentSpeaker(), print)
    minute, facts = LastMinute(game), {10: TowerCorrected(2), 39: TowerCorrected(3), 70: TowerCorrected(4)}
    for t in range(101):
        minute.add(Frame(t, np.full((64, 64, 3), t, np.uint8)))
        if t in facts:
            game.apply(t, facts[t])
            minute.note_correction(t, facts[t])
    minute.save(tmp_path / "minute.zwergen")
    recording = Recording(tmp_path / "minute.zwergen")
    assert [frame.t for frame in recording.frames()] == list(range(40, 101))
    assert recording.past == (facts[10], facts[39]) and [fact for _, fact in recording.corrections] == [facts[70]]


def test_a_game_s_report_replays_with_its_corrections_and_holds_no_name(phone, tmp_path, capsys):
    start(phone, [ZOE, "Benedikt"])
    correct(phone, "Rolled", dice=ROLL).raise_for_status()
    correct(phone, "Seated", player=3, present=True, name="Idalia").raise_for_status()
    correct(phone, "TowerCorrected", height=12).raise_for_status()

    def ends_as_the_game_did():
        (tmp_path / "game.evidence").write_bytes(phone.get("evidence").content)
        main(["replay", str(tmp_path / "game.evidence"), "--json"])
        return '"game_over"' in capsys.readouterr().out

    eventually(ends_as_the_game_did)
    assert not re.search(b"Benedikt|Idalia", gzip.decompress((tmp_path / "game.evidence").read_bytes()))


def test_pictures_are_stored_only_on_request_and_everything_can_be_deleted(served, phone, home):
    (home / "notes.txt").write_text("not ours")
    (home / "speech").mkdir()
    (home / "speech/name.wav").touch()
    start(phone)
    correct(phone, "Rolled", dice=ROLL)
    phone.get("live.jpg").raise_for_status()
    assert not (home / "recordings").exists()
    phone.post("recordings").raise_for_status()
    assert phone.get("recordings/1").content == (home / "recordings/minute-1.zwergen").read_bytes()
    start(phone)
    phone.delete("box")
    code = served.code
    phone.post("erase").raise_for_status()
    assert {path.name for path in home.iterdir()} == {"notes.txt", "pairing.json", "journal.jsonl"}
    assert "Ben" not in (home / "journal.jsonl").read_text()
    assert served.game.party.setup.auto and served.code != code and phone.get("state").status_code == 401


def test_only_the_service_shuts_down(serve, phone):
    assert phone.post("shut-down").json()["reason"] == "no_service"
    asked = threading.Event()
    serve(power_off=asked.set).phone().post("shut-down").raise_for_status()
    assert asked.is_set()


@pytest.mark.skipif(not ctypes.util.find_library("espeak-ng"), reason="espeak-ng is not installed")
def test_the_phone_can_be_the_speaker(phone):
    phone.patch("settings", json={"output": "phone"}).raise_for_status()
    phone.post("sound/trial", json={"language": "en", "player": 1, "name": ZOE}).raise_for_status()
    clip = eventually(lambda: phone.get("state").json()["clip"])
    assert duration(from_wav(phone.get(f"sound/clips/{clip}").content)) > 1
    assert phone.get("sound/clips/over").status_code == 204


def test_a_missing_camera_is_waited_for_and_its_clock_never_goes_back(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with closing(LiveFeed("pi", 50)) as feed:
        before = feed.next(playing=True)
        assert before.picture is None and feed.problem
        feed.set_mains(60)
        assert feed.next(playing=True).t > before.t


def test_the_new_game_card_leaves_it_to_the_table_who_plays(served, phone):
    start(phone, ("Mia", "Ben", "Ida"), auto=True)
    before = served.game.number
    for sign in ("new_game", "yes"):
        served.device.call(lambda controller, sign=sign: controller._table.game.take(served.feed.t, SignShown(sign)))
    eventually(lambda: served.game.number > before)
    assert served.game.party.setup.auto and served.game.party.names == ("Mia", "Ben", "Ida")
