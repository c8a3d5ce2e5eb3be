import numpy as np
import pytest

from companion.geometry.aim import misaim
from companion.geometry.pose import USUAL_FOCAL, CameraPose


@pytest.mark.parametrize(
    ("width", "degrees", "height_mm", "expected"),
    [
        pytest.param(2304, 55, 600, None, id="the guide's nearest"),
        pytest.param(2304, 45, 850, None, id="the guide's farthest"),
        pytest.param(1920, 45, 850, None, id="a webcam there"),
        pytest.param(2304, 130, 700, None, id="upside down"),
        pytest.param(2304, 80, 700, "too_steep", id="nearly overhead"),
        pytest.param(2304, 25, 350, "too_flat", id="on a pile of books"),
        pytest.param(2304, 50, 1400, "too_far", id="on a cupboard"),
        pytest.param(2304, 90, 1800, "too_steep", id="on the ceiling: one fault at a time"),
    ],
)
def test_misaim(width, degrees, height_mm, expected):
    camera = CameraPose((width, width * 9 // 16), USUAL_FOCAL * width, np.radians(degrees), 0, height_mm)
    assert misaim(camera, 24) == expected
