import cv2
import numpy as np

from companion.geometry.flats import Flat
from companion.geometry.pose import CameraPose
from companion.perception.lying import CardFinder

CAMERA = CameraPose((1920, 1080), 1480, np.radians(50), 0, 600)
SIZE = (82.0, 108.0)


def test_a_card_under_a_child_is_found_by_the_three_sides_that_show():
    card, picture = Flat(500j, 1, *SIZE), np.full((1080, 1920, 3), (40, 60, 100), np.uint8)
    corners = card.corners(CAMERA)
    cv2.fillConvexPoly(picture, np.round(corners).astype(np.int32), (120, 190, 200))
    sight = np.ones((1080, 1920), np.float32)
    covered = round(np.percentile(corners[:, 1], 40))
    picture[:covered], sight[: covered + 3] = (90, 20, 70), 0
    finder = CardFinder(picture, CAMERA, sight, 1)
    evidence = np.where(sight > 0, np.where(picture[..., 0] == 120, 1, -1), -0.05).astype(np.float32)
    rough, _ = finder.roughly(evidence, Flat(485j, 1, 220, 220), [SIZE])
    found = finder.exactly(rough, SIZE)
    assert found.sides == 3 and abs(found.flat.centre - card.centre) < 2.5
