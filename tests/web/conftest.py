import shutil

import pytest

from companion.perception.networks import Networks
from tests.web.serving import PATIENCE_S, Keeper, Served

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ZWERGENSTADT_HOME", str(folder))
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    return folder


@pytest.fixture(autouse=True)
def exchange(tmp_path_factory, monkeypatch):
    """On a Pi, a test that deletes everything must not reach the real keeper of the Wi-Fi."""
    folder = tmp_path_factory.mktemp("run")
    monkeypatch.setenv("ZWERGENSTADT_RUN", str(folder))
    return folder


@pytest.fixture
def keeper(exchange):
    return Keeper(exchange)


@pytest.fixture(scope="session")
def networks():
    return Networks(threads=1)


@pytest.fixture
def serve(networks):
    running = []

    def start(*arguments, **options):
        running.append(Served(networks, *arguments, **options))
        return running[-1]

    yield start
    for served in running:
        served.stop()


@pytest.fixture
def served(serve):
    return serve()


@pytest.fixture
def phone(served):
    return served.phone()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def open_page(browser, serve):
    """A phone's browser. A script error, or a request that leaves the device, fails the test."""
    contexts, faults = [], []

    def open_(served, locale="en-GB", path=None):
        size = {"width": 375, "height": 740}
        contexts.append(browser.new_context(viewport=size, is_mobile=True, has_touch=True, locale=locale))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_S * 1000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: served.url in sent.url or ".localhost:" in sent.url or faults.append(sent.url))
        page.goto(served.url + (f"/#code={served.code}" if path is None else path))
        return page

    yield open_
    for context in contexts:
        context.close()
    assert not faults
