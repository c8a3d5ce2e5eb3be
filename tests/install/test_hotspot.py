"""The hotspot's decisions, against a stand-in for nmcli and iw that keeps the radio's state in files."""

import configparser
import ipaddress
import re
import runpy
import shutil
import stat
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.app.network import PROBE_ADDRESS, Network

SYSTEMD = Path(__file__).parents[2] / "systemd"
hotspot = SimpleNamespace(**runpy.run_path(str(SYSTEMD / "hotspot.py")))
HOME = "11111111-2222-3333-4444-555555555555"

NMCLI = f"""#!/bin/sh
cd "${{0%/*}}"
echo "$*" >>calls
read -r state active <radio
case "$*" in
*"device status") echo "eth0:ethernet:"; echo "wlan0:wifi:$active"; echo "p2p-dev-wlan0:wifi-p2p:" ;;
*"GENERAL.STATE device show wlan0") echo "$state (some words)" ;;
*"connection show") echo "{hotspot.UUID}:802-11-wireless:no"; echo "9:802-3-ethernet:yes"
    [ ! -e known ] || echo "{HOME}:802-11-wireless:yes"
    grep -hs ^uuid= saved/* | while IFS== read -r _ uuid; do echo "$uuid:802-11-wireless:yes"; done ;;
*"key-mgmt connection show uuid {HOME}") echo Home; [ -e open ] || echo wpa-psk ;;
*"key-mgmt connection show uuid "*) cat name; echo wpa-psk ;;
*"delete uuid "*) [ "$5" != {HOME} ] || rm known; rm -f saved/*"$5"*; [ "$5" != "$active" ] || echo 30 >radio ;;
*"SSID-HEX "*"--rescan yes") [ "$active" != {hotspot.UUID} ] && echo 4E657874 && echo &&
    {{ [ -e hidden ] || cat hex; }} ;;
*"CONNECTIONS device show wlan0") [ ! -e near ] || echo "CONNECTIONS.AVAILABLE-CONNECTIONS[1]:{HOME} | Home" ;;
*"connection load $PWD/profile") [ -s profile ] && : >loaded ;;
*"connection down uuid $active") echo 30 >radio ;;
*"up uuid {HOME} ifname wlan0") [ -e near ] && [ ! -e refuses ] && echo "100 {HOME}" >radio ;;
*"up uuid {hotspot.UUID} ifname wlan0") [ -e loaded ] && [ ! -e broken ] && echo "100 {hotspot.UUID}" >radio ;;
*"up uuid "*) grep -qx 'psk=right\\\\spassword' saved/*"$7"* && grep -qxf ssid saved/*"$7"* &&
    {{ [ ! -e hidden ] || grep -qx hidden=true saved/*"$7"*; }} && echo "100 $7" >radio ;;
*"radio wifi") [ "$state" = 20 ] && echo disabled ;;
*) exit 2 ;;
esac
"""
IW = """#!/bin/sh
cd "${0%/*}"
echo "$*" >>calls
[ ! -e phone ] || echo "Station 02:00:00:00:00:01 (on wlan0)"
[ ! -e silent ]
"""


class Pi:
    def __init__(self, folder):
        self.folder = folder
        (own := folder / "own.conf").write_text("[hotspot]\nname = Zwergenstadt-ab12\npassword = secret-words")
        self.keeper = hotspot.Keeper(own, folder / "profile", folder, folder / "saved", folder / "country")
        self.router("Zoës WLAN")

    def router(self, name):
        (self.folder / "name").write_text(f"{name}\n")
        (self.folder / "hex").write_text(f"{name.encode().hex().upper()}\n")
        (self.folder / "ssid").write_text("ssid=" + "".join(f"{byte};" for byte in name.encode()))

    def asked(self, request, *details):
        """By the page. Returns what it then reads, and the saved profiles."""
        self.keeper.tell_page()
        request(Network(), *details)
        self.keeper.obey_page()
        return Network().status, [path.read_text() for path in self.folder.glob("saved/*")]

    def enter(self, name, password="right password"):
        return self.asked(Network.join, name, password, "AT")

    def given(self, *facts, radio=None):
        for fact in facts:
            (self.folder / fact).touch()
        if radio:
            (self.folder / "radio").write_text(f"{radio}\n")

    def after(self, seconds):
        for _ in range(seconds // hotspot.STEP_SECONDS):
            self.keeper.step()
        radio = (self.folder / "radio").read_text().strip()
        return "hotspot" if radio == f"100 {hotspot.UUID}" else "home" if radio.startswith("100") else "offline"

    def calls(self, words):
        return (self.folder / "calls").read_text().count(words)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    for name, script in {"nmcli": NMCLI, "iw": IW}.items():
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)
    for name in ("cat", "grep", "rm"):
        (tmp_path / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("ZWERGENSTADT_RUN", str(tmp_path))
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    pi = Pi(tmp_path)
    pi.given(radio="30")
    return pi


def test_with_no_saved_network_it_opens_at_once_and_stays(pi):
    assert pi.after(15) == "hotspot"
    assert pi.after(400) == "hotspot"
    assert pi.calls("connection down") == pi.calls("secret-words") == 0


def test_a_working_network_is_left_alone(pi):
    pi.given("known", "near", radio=f"100 {HOME}")
    assert pi.after(200) == "home"
    assert pi.calls("connection") == pi.calls("connection show")


def test_short_drops_do_not_add_up(pi):
    pi.given("known")
    for _ in range(2):
        pi.given(radio="30")
        assert pi.after(30) == "offline"
        pi.given(radio=f"100 {HOME}")
        assert pi.after(15) == "home"


def test_away_from_home_it_opens_and_back_home_it_returns(pi):
    pi.given("known")
    assert pi.after(45) == "hotspot"
    assert pi.after(180) == "hotspot"
    assert pi.calls("connection down") == 1
    pi.given("near")
    assert pi.after(165) == "hotspot"
    assert pi.after(15) == "home"


@pytest.mark.parametrize("reason", ["phone", "silent"], ids=["a phone is joined", "iw fails"])
def test_no_parent_is_cut_off(pi, reason):
    pi.given("known", "near", reason, radio=f"100 {hotspot.UUID}")
    assert pi.after(240) == "hotspot"
    (pi.folder / reason).unlink()
    assert pi.after(165) == "hotspot"
    assert pi.after(15) == "home"


def test_a_changed_password_ends_in_the_hotspot(pi):
    pi.given("known", "near", "refuses", radio=f"60 {HOME}")
    assert pi.after(105) == "offline"
    assert pi.after(15) == "hotspot"


def test_a_network_that_networkmanager_gave_up_on_is_tried_first(pi):
    pi.given("known", "near")
    assert pi.after(45) == "home"


def test_a_hotspot_that_fails_to_open_is_tried_again(pi):
    pi.given("broken")
    assert pi.after(15) == "offline"
    (pi.folder / "broken").unlink()
    assert pi.after(15) == "hotspot"


def test_a_radio_that_is_off_stays_off_and_the_parent_is_told(pi, capsys):
    pi.given(radio="20")
    assert pi.after(150) == "offline"
    assert pi.calls("connection") == pi.calls("connection show")
    assert hotspot.main(["show", "--settings", str(pi.folder / "hotspot.conf")]) == 0
    assert "do_wifi_country" in capsys.readouterr().out


def test_it_waits_while_networkmanager_is_away(pi):
    (pi.folder / "nmcli").unlink()
    assert pi.after(150) == "offline"


def test_the_profile_is_wpa2_only_and_secret(pi):
    pi.after(15)
    profile = configparser.ConfigParser()
    profile.read(pi.folder / "profile")
    security = profile["wifi-security"]
    assert (security["key-mgmt"], security["proto"], security["psk"]) == ("wpa-psk", "rsn;", "secret-words")
    assert stat.S_IMODE((pi.folder / "profile").stat().st_mode) == 0o600


def test_phones_reach_only_the_pi_and_every_name_gives_an_address_that_android_trusts(pi):
    """tools/prove_hotspot.py shows what NetworkManager makes of these lines."""
    pi.after(15)
    profile = configparser.ConfigParser()
    profile.read(pi.folder / "profile")
    assert profile["ipv4"]["routing-rule1"].endswith("from 0.0.0.0/0 iif wlan0 type prohibit")
    assert profile["ipv6"]["method"] == "disabled"
    (answer,) = re.findall("(?m)^address=/#/(.*)", (SYSTEMD / "dnsmasq.conf").read_text())
    assert answer == PROBE_ADDRESS and profile["ipv4"]["route1"] == f"{answer}/32"
    private = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16")
    assert not any(ipaddress.ip_address(answer) in ipaddress.ip_network(network) for network in private)


def test_an_open_wifi_is_left_for_the_hotspot_and_never_gone_back_to(pi):
    pi.given("known", "near", "open", radio=f"100 {HOME}")
    assert pi.after(15) == pi.after(200) == "hotspot"
    pi.keeper.tell_page()
    assert [(wifi.name, wifi.encrypted) for wifi in Network().status.saved] == [("Home", False)]


def test_each_pi_gets_its_own_password_and_keeps_it(tmp_path):
    first, again, other = (hotspot.Hotspot.load(tmp_path / name) for name in ("a", "a", "b"))
    assert first == again
    assert first.password != other.password
    assert re.fullmatch(r"\d{10}", first.password)
    assert stat.S_IMODE((tmp_path / "a").stat().st_mode) == 0o600


def test_a_parents_own_name_and_password_reach_the_qr_code(tmp_path):
    (tmp_path / "conf").write_bytes("\ufeff[hotspot]\r\nName = Zoës; Stadt\r\npassword = 100%:zwerge\r\n".encode())
    assert hotspot.Hotspot.load(tmp_path / "conf").qr_text == r"WIFI:T:WPA;S:Zoës\; Stadt;P:100%\:zwerge;;"


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "damaged"), ("name =\npassword = 12345678", "1 to 32"), ("name = a\npassword = short", "8 to 63")],
)
def test_bad_settings_never_give_an_open_network(pi, capsys, text, words):
    (pi.folder / "conf").write_text(f"[hotspot]\n{text}")
    assert hotspot.main(["keep", "--settings", str(pi.folder / "conf")]) == 2
    assert words in capsys.readouterr().err


def test_the_page_s_wifi_is_joined_and_a_wrong_password_loses_nothing(pi):
    assert pi.after(15) == "hotspot"
    status, saved = pi.enter("Zoës WLAN", "wrong password")
    assert (status.hotspot_open, status.refused, status.joining, saved) == (True, "Zoës WLAN", False, [])
    pi.router("Old")
    pi.enter("Old")
    pi.router("Zoës WLAN")
    status, (profile,) = pi.enter("Zoës WLAN")
    assert (status.hotspot_open, status.joined, status.refused, status.country) == (False, "Zoës WLAN", None, "AT")
    assert "ssid=90;111;195;171;" in profile and pi.calls("reg set AT") and not pi.calls("password")
    assert pi.enter("Other", "wrong password")[1] == [profile]


@pytest.mark.parametrize("hidden", [False, True], ids=["seen", "hidden"])
@pytest.mark.parametrize(
    ("typed", "true"),
    [
        ("👨‍👩‍👧 Netz", "👨‍👩‍👧 Netz"),
        ("Mein\u00a0Netz", "Mein\u00a0Netz"),
        ("Zoës Netz ", "Zoës Netz"),
        ("Zoës Netz ", "Zoës Netz "),
    ],
)
def test_a_wifi_of_any_name_is_joined(typed, true, hidden, pi):
    pi.router(true)
    pi.given(*["hidden"] * hidden)
    status, (profile,) = pi.enter(typed, "right password ")
    assert status.joined == true and ("hidden=true" in profile) == hidden


@pytest.mark.parametrize("true", ["Zoë's\u00a0Netz", "Zoë's Netz ", "Zoe\u0308\u2019s netz"])
def test_what_a_parent_cannot_see_or_type_is_taken_from_the_router(true, pi):
    pi.router(true)
    assert pi.enter("Zoë's Netz")[0].joined == true


def test_a_forgotten_wifi_leaves_no_password_and_the_hotspot_opens(pi):
    status, _ = pi.enter("Zoës WLAN")
    status, saved = pi.asked(Network.forget, status.saved[0].id)
    assert (status.hotspot_open, status.joined, status.saved, saved) == (True, None, (), [])


def test_only_a_wifi_can_be_forgotten(pi):
    (pi.folder / "requests").mkdir()
    pi.given("requests/forget-9.json", f"requests/forget-{hotspot.UUID}.json")
    pi.keeper.obey_page()
    assert not pi.calls("delete") and not list(pi.folder.glob("requests/*"))


@pytest.mark.parametrize("on_the_hotspot", [False, True])
def test_deleting_everything_leaves_no_wifi_and_makes_a_new_hotspot(on_the_hotspot, pi):
    pi.given("known")  # from Raspberry Pi Imager
    pi.enter("Zoës WLAN")
    pi.given(radio=on_the_hotspot and f"100 {hotspot.UUID}")
    status, saved = pi.asked(Network.reset)
    assert (status.hotspot_open, status.saved, status.country, saved) == (True, (), None, [])
    assert re.fullmatch(r"\d{10}", status.password) and status.password in (pi.folder / "profile").read_text()
    assert not (pi.folder / "country").exists()


@pytest.mark.parametrize(
    "content",
    [
        "",
        "[]",
        '{"name": 1}',
        '{"name": "a", "password": "12345678\\n[x]", "country": "DE"}',
        '{"name": "an open one", "password": "", "country": "DE"}',
    ],
)
def test_a_malformed_request_is_dropped(pi, content):
    (request := pi.folder / "requests/join.json").parent.mkdir()
    request.write_text(content)
    pi.keeper.obey_page()
    assert not request.exists() and not Network().status.joining
    assert pi.calls("connection") == pi.calls("connection show") and not pi.calls("reg set")
