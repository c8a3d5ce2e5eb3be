import ctypes.util
import shutil

import pytest

from companion.audio.voices import choose_espeak
from companion.words import LANGUAGES


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ZWERGENSTADT_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def espeak():
    if not ctypes.util.find_library("espeak-ng"):
        pytest.skip("espeak-ng is not installed")


@pytest.fixture(scope="session")
def pico():
    if not shutil.which("pico2wave"):
        pytest.skip("Pico is not installed")


@pytest.fixture(params=["pico", "espeak"])
def built_in(request, home):
    """The name of the engine that `open_voice` now gives."""
    request.getfixturevalue(request.param)
    for language in LANGUAGES if request.param == "espeak" else ():
        choose_espeak(language)
    return request.param
