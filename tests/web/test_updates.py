"""An update from a file, and the ways back. The wheels hold a package that only prints its version."""

import io
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from companion.storage.updates import MOST_UNPROVEN_STARTS, Updates
from tests.web.browsing import tap
from tests.web.serving import eventually, start

NETWORKS = "class Networks:\n    def detect(self, picture): pass"


def wheel(version, name="zwergenstadt", needs="numpy>=1", networks=NETWORKS):
    files = {
        f"{name}-{version}.dist-info/METADATA": f"Name: {name}\nVersion: {version}\nRequires-Dist: {needs}\n",
        "companion/__init__.py": "",
        "companion/__main__.py": f"print('version {version}')",
        "companion/cli/serve_command.py": "",
        "companion/perception/networks.py": networks,
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return content.getvalue()


def started():
    command = [sys.executable, "-P", "-m", "companion.cli.launch", "serve", "--help"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return "release" if printed.startswith("usage") else printed.strip()


@pytest.fixture
def restarts(served):
    restarts = []
    served.device.restart = lambda: restarts.append(True)
    return restarts


def test_a_parent_installs_an_update_and_goes_back(served, phone, restarts, open_page, tmp_path):
    phone.put("update", content=wheel("2")).raise_for_status()
    (tmp_path / "new.whl").write_bytes(wheel("3"))
    page = open_page(served)
    tap(page, "More")
    page.locator("input[type=file]").set_input_files(tmp_path / "new.whl")
    page.locator("dialog .primary").tap()
    expect(page.locator("#banners")).to_contain_text("starting again")
    assert started() == "version 3"
    tap(page, "Back to the version before", "Back to the version before")
    eventually(lambda: len(restarts) == 3)
    assert started() == "version 2"
    phone.delete("update").raise_for_status()
    assert started() == "release"


@pytest.mark.parametrize("proven", [False, True])
def test_an_update_that_keeps_ending_is_taken_back(proven, phone, restarts):
    phone.put("update", content=wheel("2")).raise_for_status()
    for _ in range(MOST_UNPROVEN_STARTS):
        assert Updates().folder_to_run(counted=True)
    if proven:
        Updates().note_proven()
    assert (Updates().folder_to_run(counted=True) is not None) == proven
    assert phone.get("update").json()["taken_back"] != proven


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (wheel("2")[:-30], "cut off"),
        (wheel("2", name="other"), "no update of Zwergenstadt"),
        (wheel("2", needs="numpy>=99"), "needs numpy>=99"),
        (wheel("2", needs="numpy>>1 (oops"), "list of libraries"),
        (wheel("2", needs="numpy; os_name ~= 'posix'"), "list of libraries"),
        (wheel("2", networks="oops"), "does not run"),
    ],
    ids=["cut off", "foreign", "needs more", "bad requirement", "bad marker", "broken"],
)
def test_a_bad_update_changes_nothing(content, message, phone, restarts, home):
    assert message in phone.put("update", content=content).json()["en"]
    assert not restarts and not list(home.glob("updates/*"))


def test_an_open_page_loads_the_new_version_and_says_so(serve, served, phone, restarts, open_page):
    page = open_page(served)
    tap(page, "More")
    page.evaluate("window.old = true")
    phone.put("update", content=wheel("2")).raise_for_status()
    served.stop()
    serve(port=served.device.port)
    expect(page.locator("#toast")).to_contain_text("That worked: version")
    assert page.evaluate("window.old") is None and page.url == f"{served.url}/#more"


def test_deleting_everything_gives_a_device_as_at_its_first_start(served, phone, restarts, keeper, home):
    phone.put("update", content=wheel("2")).raise_for_status()
    phone.patch("settings", json={"mains_hz": 60}).raise_for_status()
    start(phone)
    phone.post("erase").raise_for_status()
    eventually(lambda: len(restarts) == 2)
    assert started() == "release" and not (home / "updates").exists()
    assert keeper.takes("reset") and served.feed.mains == 50
    assert served.game.party.setup.auto and not any(served.game.party.names)
    assert not [path for path in home.rglob("*") if path.is_file() and b"Ben" in path.read_bytes()]


def test_the_demo_deletes_no_update_and_no_wifi(serve, phone, restarts, keeper):
    phone.put("update", content=wheel("2")).raise_for_status()
    serve("demo").phone().post("erase").raise_for_status()
    assert Updates().installed.current and not (keeper.folder / "requests").exists()


def test_only_the_service_takes_updates(phone):
    assert phone.put("update", content=wheel("2")).json()["reason"] == "no_updates"
