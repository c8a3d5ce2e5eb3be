"""One whole game at each amount, as the children hear it. After a change of words, write the files anew and read them:

python -m tests.narration.test_transcripts
"""

from pathlib import Path

import pytest

from companion.guidance import AMOUNTS
from companion.words import LANGUAGES
from tests.narration.truth import NAMES, OnBareTable

SEED = 19
CASES = [(guidance, language) for guidance in AMOUNTS for language in LANGUAGES]


def golden(guidance, language):
    return Path(__file__).with_name("transcripts") / f"{guidance}.{language}.txt"


def transcript(guidance, language):
    children = OnBareTable(SEED, names=NAMES, language=language)
    children.game.narrator.guidance = guidance
    children.listen(misses=False).play()
    for tick in range(300):
        children.game.speak(children.t + tick / 10)
    rows = []
    for line in children.lines:
        time = f"{int(line['t']) // 60:2}:{int(line['t']) % 60:02}"
        if line["event"] == "roll":
            rows.append(f"{time}  [{NAMES[line['player'] - 1]}: {' '.join(line['dice'])}]")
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
