"""The lessons for stones, dice and the symbol, with nothing printed."""

from collections import Counter

from companion.rules.box import Box
from companion.setup.teaching import learn_dice, learn_face, learn_stones
from tests.setup.teaching.tables import WHOLE, bare, dice_photo, lay_out, networks, photo, table


def with_dice(*tops):
    return dice_photo(*tops, printed=False)


def test_stones_are_counted_and_their_size_is_left_open():
    proposal = learn_stones(networks(), [photo(bare(lay_out(table(), WHOLE)))], Box())
    assert Counter({(stock.colour, stock.shape): stock.count for stock in proposal.box.inventory}) == Counter(WHOLE)
    assert proposal.box.cube_mm is None and "mm" not in proposal.text["en"]


def test_dice_are_counted():
    assert learn_dice(networks(), [with_dice("red", "2", "yellow")], Box()).understood.tops.count("red") == 1
    assert learn_dice(networks(), [with_dice("red", "yellow")], Box()).box.colour_dice == 2


def test_the_figure_and_the_symbol_are_learned():
    stage = table()
    stage.lay_blue(True, 0)
    for picture, top in ((with_dice("kobold"), "kobold"), (photo(bare(stage)), "symbol")):
        assert learn_face(networks(), [picture], Box(), top).understood.read_as == (top,)
