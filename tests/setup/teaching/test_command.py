import io
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pytest

from companion.camera.pictures import save_picture
from companion.camera.ports import Frame
from companion.cli import teach_command
from companion.cli.main import main
from companion.geometry.rects import Picture
from companion.rules.box import Box
from companion.setup.teaching import LessonError, accept, forget_card, still_picture
from companion.storage.boxfile import default_box, load_box, save_box
from tests.setup.teaching.tables import (
    A_COLOUR,
    HOUSE,
    blue_photo,
    cards_photo,
    dice_photo,
    house_photo,
    networks,
    stones_photo,
)

CARDS = default_box().cards[3], default_box().cards[10]


@pytest.fixture(autouse=True)
def home(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.setenv("ZWERGENSTADT_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(teach_command, "Networks", networks)
    return tmp_path


class Scenes:
    """A camera that shows each picture for a little over a second."""

    def __init__(self, pictures: Sequence[Picture | None]) -> None:
        self.pictures = pictures

    def frames(self) -> Iterator[Frame]:
        return (Frame(tick / 2, self.pictures[tick // 3]) for tick in range(3 * len(self.pictures)))

    def close(self) -> None:
        pass


def test_a_parent_is_led_through_all_lessons_at_the_camera(home: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    steps = [
        (None, "s"),  # skips the stones
        (blue_photo(False), ""),  # no dice yet: asked again
        (dice_photo("red", "2", "yellow"), "\ny"),
        (dice_photo("kobold"), "\nwhat?\nm"),
        (dice_photo("kobold"), "\ny"),
        (None, "s"),
        (blue_photo(True), "\nj"),
        (blue_photo(False), "\nn"),
        (None, "s"),
        (cards_photo(*CARDS), "\nn\ny"),
        (house_photo(), "\ns"),
        (house_photo(), "\ny\ns"),
    ]
    monkeypatch.setattr(teach_command, "open_camera", lambda _: Scenes([p for p, _ in steps if p is not None]))
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{typed}\n" for _, typed in steps)))
    assert main(["teach"]) == 0
    box = load_box(home / "box.json")
    assert box.colour_dice == 2
    assert {look.top for look in box.looks} == {"reader", "kobold", "symbol"}
    assert [set(card.stones) for card in box.cards] == [set(CARDS[1].stones), set(HOUSE)]


def test_a_recording_teaches_each_new_scene(home: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(teach_command, "open_camera", lambda _: Scenes([dice_photo("0"), cards_photo(*CARDS)]))
    assert main(["teach", "cards", "--camera", "film.mp4", "--yes"]) == 0
    assert len(load_box(home / "box.json").cards) == 2
    assert main(["teach", "house", "--camera", "film.mp4", "--yes"]) == 2


def test_print_designs_a_deck_from_the_taught_stones(home: Path) -> None:
    save_picture(Path("stones.JPG"), stones_photo(("red", "brick"), ("blue", "cube")))
    assert main(["teach", "--box", "ours.json", "stones", "--yes", "stones.JPG"]) == 0
    assert (home / "teaching/stones.jpg").exists()
    assert main(["print", "kit.pdf", "--box", "ours.json"]) == 0
    cards = load_box(Path("ours.json")).cards
    assert len(cards) == 12
    assert Counter(piece.shape for card in cards for piece in card.stones) <= Counter(A_COLOUR * 4)


def test_bad_photos_are_named_and_the_good_one_is_taught(home: Path, capsys: pytest.CaptureFixture[str]) -> None:
    save_picture(Path("cards.png"), cards_photo(*CARDS))
    save_picture(Path("floor.png"), np.zeros((90, 160, 3), np.uint8))
    Path("notes.jpg").write_text("no picture")
    assert main(["teach", "cards", "gone.jpg", "notes.jpg", "floor.png", "cards.png", "--yes"]) == 2
    assert [line.split()[1].rstrip(":") for line in capsys.readouterr().err.splitlines()] == [
        "gone.jpg",
        "notes.jpg",
        "floor.png",
    ]
    assert main(["teach", "forget", "card1", "--yes"]) == main(["teach", "show", "--language", "en"]) == 0
    assert "Cards: card2." in capsys.readouterr().out


def test_nothing_is_saved_without_a_yes(home: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    for typed, status in (("n\n", 0), ("", 2)):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(["teach", "forget", "c1"]) == status
    assert not (home / "box.json").exists()


def test_a_box_file_that_cannot_be_read_is_left_alone(home: Path, capsys: pytest.CaptureFixture[str]) -> None:
    (path := home / "box.json").write_text('{"format": 1, "cards": [')
    assert main(["teach", "forget", "stones", "--yes"]) == 2
    assert path.read_text() == '{"format": 1, "cards": ['
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_an_old_proposal_does_not_undo_a_newer_lesson(home: Path) -> None:
    proposal = forget_card(default_box(), "c1")
    save_box(Box(colour_dice=2), path := home / "box.json")
    with pytest.raises(LessonError, match="changed in the meantime"):
        accept(proposal, path)
    assert load_box(path) == Box(colour_dice=2)


def test_only_a_still_and_new_picture_is_taken() -> None:
    dark, light = np.zeros((90, 160, 3), np.uint8), np.full((90, 160, 3), 200, np.uint8)
    assert still_picture(Scenes([dark, None, light]).frames(), unlike=dark) is light
    with pytest.raises(LessonError, match="hands off"):
        still_picture(Frame(tick / 2, (dark, light)[tick % 2]) for tick in range(200))
    with pytest.raises(LessonError, match="cable"):
        still_picture(Frame(tick, None) for tick in range(200))
