import cv2
import numpy as np

from companion.geometry.flats import Flat
from companion.geometry.pose import CameraPose
from companion.perception.lying import CardFinder

CAMERA = CameraPose((1920, 1080), 1480, np.radians(50), 0, 600)
SIZE = (82.0, 108.0)


def test_a_card_under_a_child_is_slid_until_its_third_side_is_found():
    card, picture = Flat(500j, 1, *SIZE), np.full((1080, 1920, 3), (40, 60, 100), np.uint8)
    corners = card.corners(CAMERA)
    cv2.fillConvexPoly(picture, np.round(corners).astype(np.int32), (120, 190, 200))
    sight = np.ones((1080, 1920), np.float32)
    covered = round(np.percentile(corners[:, 1], 40))
    picture[:covered], sight[: covered + 3] = (90, 20, 70), 0
    finder = CardFinder(picture, CAMERA, sight, 1)
    rough = finder.exactly(Flat(485j, 1, *SIZE), SIZE)
    found = finder.slid(rough, SIZE)
    assert (rough.sides, found.sides) == (2, 3) and abs(found.flat.centre - card.centre) < 2.5
