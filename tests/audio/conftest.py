import ctypes.util

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ZWERGENSTADT_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def espeak():
    if not ctypes.util.find_library("espeak-ng"):
        pytest.skip("espeak-ng is not installed")
