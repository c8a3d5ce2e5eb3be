"""One whole game at each amount, as the children hear it. After a change of words, write the files anew and read them:

python -m tests.narration.test_transcripts
"""

from pathlib import Path

import pytest

from companion.guidance import AMOUNTS, LESSON
from companion.words import LANGUAGES
from tests.narration.truth import NAMES, OnBareTable

SEED = 19
CASES = [(guidance, language) for guidance in AMOUNTS for language in LANGUAGES]


def golden(guidance, language):
    return Path(__file__).with_name("transcripts") / f"{guidance}.{language}.txt"


def transcript(guidance, language):
    """The lesson is a family's first game, with no names and no set-up."""
    nameless = guidance == LESSON
    children = OnBareTable(SEED, auto=nameless, names=() if nameless else NAMES, language=language)
    children.game.narrator.guidance = guidance
    children.listen().play()
    rows = []
    for line in children.lines:
        time = f"{int(line['t']) // 60:2}:{int(line['t']) % 60:02}"
        if line["event"] == "roll":
            rows.append(f"{time}  [child {line['player']}: {' '.join(line['dice'])}]")
        elif line["event"] == "say":
            chime = f"({line['sound']}) " if line.get("sound") else ""
            rows.append(f"{time}      {chime}{line['text']}".rstrip())
    return "\n".join(rows) + "\n"


@pytest.mark.parametrize(("guidance", "language"), CASES)
def test_a_whole_game_sounds_as_it_was_read(guidance, language):
    assert transcript(guidance, language) == golden(guidance, language).read_text(encoding="utf-8")


if __name__ == "__main__":
    for case in CASES:
        golden(*case).write_text(transcript(*case), encoding="utf-8")
