import json
import re

import pytest

from companion.app.addresses import short_name
from companion.cli.main import main
from companion.storage.pairing import Pairing
from companion.web.guesses import Guesses
from companion.web.routes import box, care, device, game, lessons, phones, pictures, sound
from companion.web.server import listen
from tests.web.serving import eventually, start


def test_without_the_code_every_route_is_closed(served):
    stranger, open_ones = served.stranger(), set()
    for topic in (box, care, device, game, lessons, phones, pictures, sound):
        for route in topic.router(served.device).routes:
            for method in route.methods:
                if stranger.request(method, served.url + re.sub(r"{\w+}", "1", route.path)).status_code != 401:
                    open_ones.add(route.path)
    assert open_ones == {"/api/hello", "/api/pair", "/figures/{name}.svg"}
    assert served.code not in stranger.post("hello", json={}).text
    assert stranger.get("live.jpg", headers={"Cookie": "zwergenstadt=made-up"}).status_code == 401


def test_a_phone_stays_paired_until_it_is_removed(serve, home):
    first = serve()
    mother, father, code = first.phone("<i>Mum</i>"), first.phone("Dad"), first.code
    secret = father.cookies["zwergenstadt"]
    assert secret not in (home / "pairing.json").read_text()
    listed = mother.get("phones").json()["phones"]
    assert [(phone["name"], phone["this"]) for phone in listed] == [("<i>Mum</i>", True), ("Dad", False)]
    first.stop()

    again = serve().stranger()
    again.cookies.set("zwergenstadt", secret)
    assert again.get("live.jpg").headers["content-type"] == "image/jpeg"
    again.delete(f"phones/{listed[1]['id']}").raise_for_status()
    assert again.get("live.jpg").status_code == 401
    assert again.post("pair", json={"code": code}).json()["reason"] == "wrong_code"


def test_the_code_may_be_typed_with_spaces_but_not_guessed(served):
    stranger, code = served.stranger(), served.code
    assert served.stranger().post("pair", json={"code": f" {code[:3]} {code[3:]}"}).is_success
    for guess in ("", "abc", "１２", code[:5], code + "0"):
        assert stranger.post("pair", json={"code": guess}).status_code == 403
    refused = stranger.post("pair", json={"code": code})
    assert refused.status_code == 429 and "5 min" in refused.json()["en"]


def test_guesses_are_limited_for_each_client_and_for_all():
    now = 0.0
    guesses = Guesses(lambda: now)
    for _ in range(5):
        guesses.count_wrong("a")
    assert (guesses.wait_s("a"), guesses.wait_s("b")) == (300, 0)
    now = 300.0
    assert guesses.wait_s("a") == 0
    for number in range(15):
        guesses.count_wrong(str(number))
    assert guesses.wait_s("new") == 3300


def test_other_sites_and_other_host_names_are_refused(served, phone):
    form = {"names": ["A", "B"]}
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert phone.post("game", json=form, headers={"Origin": origin}).status_code == 403
    for host in ("other.example", f"{short_name()}.other.example", "127.0.0.1.other.example", "["):
        assert phone.get("state", headers={"Host": host}).status_code == 421
    for host in (f"{short_name().upper()}.local:80", f"{short_name()}.fritz.box", "10.42.0.1", "[::1]:8080"):
        assert phone.get("state", headers={"Host": host}).is_success
    del phone.headers["X-Zwergenstadt"]
    assert phone.post("game", json=form).status_code == 403
    assert served.game.number == 1 and served.game.party.setup.auto  # Still the one that began by itself.


def test_uploads_have_a_stated_limit(phone):
    assert "2 MB" in phone.put("box/file", content=b" " * 2_000_001).json()["en"]
    in_chunks = phone.post("game", content=iter([b" " * 15_000] * 2))
    assert in_chunks.status_code == 413 and "20 kB" in in_chunks.json()["de"]


def test_an_unpaired_device_says_its_address_and_code(served):
    def announcements():
        return [text for text in served.ear.heard if ", ".join(served.code) in text]

    eventually(lambda: len(announcements()) >= 2)
    german, english = announcements()[:2]
    assert "1 2 7, Punkt, 0" in german and f"The code is: {', '.join(served.code)}" in english
    start(served.phone())
    said = len(served.ear.heard)
    later = served.feed.t + 15
    served.stranger().post("hello", json={"language": "en"})
    eventually(lambda: served.feed.t > later)
    assert not any("code" in text for text in served.ear.heard[said:])


def test_pair_prints_the_running_page_s_address_and_code(served, phone, capsys):
    assert main(["pair"]) == 0
    printed = capsys.readouterr().out
    assert f"http://{short_name()}.local:{served.device.port}/" in printed
    assert f"{served.code[:3]} {served.code[3:]}" in printed and "█" in printed
    assert main(["pair", "--port", "80", "--reset"]) == 0
    assert ".local/\n" in capsys.readouterr().out
    assert phone.get("state").status_code == 401


@pytest.mark.parametrize("content", ["", "[]", '{"format": 1, "code": ""}', '{"format": 1, "code": 123456}'])
def test_a_damaged_pairing_file_lets_nobody_in(home, content):
    (home / "pairing.json").write_text(content)
    pairing = Pairing()
    assert not pairing.is_code("") and not pairing.record.phones
    assert json.loads((home / "pairing.json").read_text())["code"] == pairing.record.code


def test_a_newer_pairing_file_is_kept_lets_nobody_in_and_stops_nothing(serve, home):
    first = serve()
    secret, code = first.phone().cookies["zwergenstadt"], first.code
    first.stop()
    newer = json.dumps(json.loads((home / "pairing.json").read_text()) | {"format": 99})
    (home / "pairing.json").write_text(newer)
    served = serve()
    assert served.stranger().get("state", headers={"Cookie": f"zwergenstadt={secret}"}).status_code == 401
    assert served.code != code and served.phone().get("state").is_success
    assert (home / "pairing.damaged.json").read_text() == newer


def test_serve_names_what_is_wrong(capsys, tmp_path):
    with listen("127.0.0.1", 0) as taken:
        assert main(["serve", "--host", "127.0.0.1", "--port", str(taken.getsockname()[1])]) == 2
    assert "another --port" in capsys.readouterr().err
    assert main(["serve", "--port", "70000"]) == 2
    assert "no port" in capsys.readouterr().err
    assert main(["serve", "--host", "127.0.0.1", "--port", "0", "--camera", str(tmp_path / "none.mp4")]) == 2
    assert "does not exist" in capsys.readouterr().err
