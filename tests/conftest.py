import os

import cv2
import pytest

# Tests run side by side, one to a core.
os.environ.setdefault("LP_NUM_THREADS", "0")
# Messages follow the terminal's language, and a first start fetches a voice.
os.environ.update(LANGUAGE="en", HF_HUB_OFFLINE="1")
cv2.setNumThreads(1)


@pytest.fixture(autouse=True)
def _never_the_real_home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("ZWERGENSTADT_HOME", str(tmp_path_factory.mktemp("home")))
