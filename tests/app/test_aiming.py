from types import SimpleNamespace

import numpy as np
import pytest

from companion.app.aiming import GIVE_UP_S, AimingGuide
from companion.camera.ports import Frame


@pytest.mark.parametrize("began", [0, 2 * GIVE_UP_S], ids=["at the first start", "after everything was deleted"])
def test_the_help_with_aiming_begins_however_long_the_device_has_run(began):
    said = []
    speaker = SimpleNamespace(language="en", busy=lambda t: False, tell=lambda t, _, words, **how: said.extend(words))
    guide = AimingGuide(None, speaker, pytest.fail)
    guide.step(Frame(began, np.zeros((8, 8, 3), np.uint8)), under_way=False)
    assert len(said) == 1 and guide.has_the_floor(began + 1)
