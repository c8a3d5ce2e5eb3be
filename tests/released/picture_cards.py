"""The two pages of picture cards that version 0.3.0 printed, at 4 pixels a millimetre."""

from pathlib import Path

import cv2

ROWS = (
    ("again", "help", "undo", "pause"),
    ("yes", "no", "game_1", "game_2"),
    ("exact", "free", "children_2", "children_3"),
    ("children_4", "children_5", "children_6", "new_game"),
)
NAMES = [name for row in ROWS for name in row]


def released_card(name):
    row, column = divmod(NAMES.index(name), 4)
    pages = cv2.imread(str(Path(__file__).with_name("picture-cards.png")))
    return pages[340 * row : 340 * (row + 1), 240 * column : 240 * (column + 1)].copy()
