"""The page and the Wi-Fi: sign-in windows, open networks, joining and forgetting. The test plays the keeper."""

import os
import re

import httpx
import ifaddr
import pytest
from playwright.sync_api import expect

from companion.app import open_wifi
from companion.app.addresses import own_ips
from tests.web.browsing import tap

HOME = {"id": "11111111-2222-3333-4444-555555555555", "name": "Zuhause", "encrypted": True}
NMCLI = """#!/bin/sh
case "$*" in
*--active) echo "1:802-3-ethernet:eth0"; echo "2:802-11-wireless:{device}" ;;
*"key-mgmt connection show uuid 2") printf '{key}' ;;
*) exit 2 ;;
esac
"""


@pytest.mark.parametrize(
    ("path", "agent", "status", "success"),
    [
        ("/hotspot-detect.html", "CaptiveNetworkSupport-481 wispr", 200, "<BODY>Success</BODY>"),
        ("/", "CaptiveNetworkSupport-481 wispr", 200, "<BODY>Success</BODY>"),
        ("/generate_204", "Dalvik/2.1.0", 204, ""),
        ("/gen_204", "Dalvik/2.1.0", 204, ""),
        ("/connecttest.txt", "Microsoft NCSI", 200, "Microsoft Connect Test"),
        ("/success.txt?ipv4", "Firefox/140.0", 200, "success\n"),
    ],
)
def test_a_phone_is_welcomed_and_then_let_out_of_its_sign_in_window(path, agent, status, success, served, keeper):
    def probe(client, path=path):
        return client.get(served.url + path, headers={"Host": "probe.localhost", "User-Agent": agent})

    window = served.stranger()
    landing = window.get(probe(window).headers["location"])
    assert f"{served.url}/" in landing.text and "<script" not in landing.text
    assert probe(window).status_code == 302
    window.get(served.url + re.search('<a .*href="(.*?)"', landing.text)[1])
    assert probe(window).status_code == status and success in probe(window).text
    assert window.get("live.jpg").status_code == 401
    with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2", verify=False)) as other_phone:
        assert probe(other_phone).status_code == 302


def test_a_phone_that_has_found_the_page_needs_no_window(phone, served, keeper):
    phone.get("state").raise_for_status()
    foreign = {"Host": "probe.localhost"}
    assert phone.get(served.url + "/generate_204", headers=foreign).status_code == 204
    assert phone.get(served.url + "/news", headers=foreign).headers["location"] == served.url + "/"
    assert phone.get("state", headers=foreign).status_code == 421


@pytest.mark.parametrize(("agent", "links"), [("(iPhone) Mobile/15E148", True), ("(Linux; Android 15; wv)", False)])
def test_no_link_opens_the_page_within_android_s_window(agent, links, served, keeper):
    headers = {"User-Agent": agent, "Accept-Language": "fr, de-AT;q=0.8"}
    text = served.stranger().get(served.url + "/welcome/done", headers=headers).text
    assert "in deinem Browser" in text and ("<a " in text) == links


@pytest.mark.parametrize(
    ("device", "key", "closed"),
    [
        pytest.param("lo", "", True, id="open"),
        pytest.param("lo", r"none\n", True, id="WEP"),
        pytest.param("lo", r"wpa-psk\n", False, id="WPA2"),
        pytest.param("lo", r"sae\n", False, id="WPA3"),
        pytest.param("wlan9", "", False, id="by cable, beside an open Wi-Fi"),
    ],
)
def test_the_page_is_not_served_on_an_open_wifi(device, key, closed, phone, served, tmp_path, monkeypatch):
    (tmp_path / "nmcli").write_text(NMCLI.format(device=device, key=key))
    (tmp_path / "nmcli").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    later = open_wifi.time.monotonic() + open_wifi.FRESH_S
    monkeypatch.setattr(open_wifi, "time", type("Clock", (), {"monotonic": lambda: later}))
    answers = [phone.get(served.url), phone.get("live.jpg"), phone.post("pair", json={"code": served.code})]
    assert [answer.status_code for answer in answers] == [403 if closed else 200] * 3
    if closed:
        assert all("own Wi-Fi" in answer.text and "set-cookie" not in answer.headers for answer in answers)


@pytest.mark.parametrize(
    ("name", "password", "reason"),
    [
        ("👨‍👩‍👧 Netz", "lang genug", None),
        ("Mein\u00a0Netz", "lang genug", None),
        ("x" * 32 + " ", "lang genug ", None),
        ("ü" * 17, "lang genug", "wifi_name"),
        (" ", "lang genug", "wifi_name"),
        ("Café", "", "wifi_no_password"),
    ],
)
def test_which_wifi_may_be_entered(name, password, reason, phone, keeper):
    answer = phone.put("network", json={"name": name, "password": password, "country": "DE"})
    assert (answer.json() or {}).get("reason") == reason
    assert (keeper.folder / "requests/join.json").exists() == (reason is None)


def test_the_panel_says_how_a_join_ended_and_a_wifi_can_be_forgotten(served, phone, keeper, open_page):
    keeper.says(refused="Zuhause")  # from an earlier try
    page = open_page(served)
    panel = page.locator("dialog")
    tap(page, "More", "Enter the home Wi-Fi")
    page.get_by_label("The Wi-Fi's name").fill("Zuhause ")
    page.get_by_label("Password").fill("not the one")
    tap(page, "Join")
    with page.expect_response("**/api/network"):
        pass
    expect(panel).to_contain_text("Joining “Zuhause”")
    keeper.takes("join", refused="Zuhause")
    expect(page.get_by_role("alert")).to_contain_text("“Zuhause” could not be joined")
    assert "Joining" not in panel.inner_text()

    page.get_by_label("Password").fill("the right one")
    tap(page, "Join")
    keeper.takes("join", hotspot_open=False, joined="Zuhause", saved=[HOME])
    expect(panel).to_contain_text("The device is in “Zuhause”")

    tap(page, "Close", "Forget")
    expect(panel).to_contain_text("0123456789")
    tap(page, "Forget")
    keeper.takes(f"forget-{HOME['id']}")
    expect(page.get_by_role("button", name="Forget")).to_have_count(0)
    assert phone.delete(f"network/{HOME['id']}").json()["reason"] == "gone"


def test_after_deleting_everything_the_page_says_what_comes_next(served, keeper, open_page):
    page = open_page(served)
    tap(page, "More")
    expect(page.locator("main")).to_contain_text("own Wi-Fi")
    tap(page, "Delete everything")
    expect(page.locator("dialog")).to_contain_text("forgets every Wi-Fi")
    tap(page, "Yes, delete everything")
    expect(page.locator("#banners")).to_contain_text("Everything is deleted")
    assert keeper.takes("reset") == {"format": 1}
    page.get_by_label("Pairing code").fill(served.code)
    tap(page, "Pair this phone")
    expect(page.locator("#banners")).not_to_contain_text("Everything is deleted")


def test_addresses_that_a_phone_can_use_come_wifi_first(monkeypatch):
    def adapter(name, *ips):
        return ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips])

    wifi = adapter("wlan0", ("fe80::1", 0, 3), "10.42.0.1")
    adapters = [adapter("lo", "127.0.0.1"), adapter("docker0", "172.17.0.1"), adapter("eth0", "192.168.1.5"), wifi]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert own_ips() == ["10.42.0.1", "192.168.1.5", "172.17.0.1"]
