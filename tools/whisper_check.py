"""Speaks every wording of every prompt, lets Whisper write it down, and reports the word error rate.

It needs torch and transformers beside Zwergenstadt, and uses the voice that 'zwergenstadt voice' shows:

    python tools/whisper_check.py --language en --most-errors 5
"""

import argparse
import random
import re
import sys
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import closing
from typing import Any

import numpy as np

from companion.audio.ports import Sentence, text_of
from companion.audio.sound import SAMPLE_RATE, Sound, duration, joined, silence
from companion.audio.speech import open_voice
from companion.narration.phrasebook import Cue, Phrasebook
from companion.narration.residents import LIKED_BY, RESIDENTS
from companion.rules.box import BUILDING_COLOURS, PLOT_COUNT, SHAPES
from companion.words import LANGUAGES

WINDOW_SECONDS, PAUSE_SECONDS, WHISPER_RATE = 28.0, 0.3, 16_000
SPELLINGS = {"color": "colour", "colors": "colours", "gray": "grey", "alright": "all right", "hurray": "hooray"}


def prompts_of(book: Phrasebook, only: Container[str] | None) -> list[tuple[Sentence, ...]]:
    """Shuffled, so that a prompt's neighbours do not give its words away."""
    chance, prompts = random.Random(0), []
    for name, wordings in book.prompts.items():
        for wording in wordings:
            cue = Cue(
                name,
                player=0 if name.endswith("-nameless") else chance.randint(1, len(book.names)),
                plots=tuple(chance.sample(range(1, PLOT_COUNT + 1), 2)),
                count=chance.randint(2, 6),
                dice=tuple(chance.sample(BUILDING_COLOURS, 3 if name == "take_colours" else 2)),
                colour=chance.choice(BUILDING_COLOURS),
                shape=chance.choice(SHAPES),
                other=(chance.choice(BUILDING_COLOURS), chance.choice(SHAPES)),
                owner=0 if name.endswith("-nameless") else chance.randint(1, len(book.names)),
                resident=chance.choice(RESIDENTS),
                trait=chance.choice(list(LIKED_BY)),
            )
            if only is None or name in only:
                prompts.append(book.sentences(wording, cue))
    chance.shuffle(prompts)
    return prompts


def windows(spoken: Sequence[tuple[str, Sound]]) -> Iterator[tuple[list[str], Sound]]:
    """Whisper always works on 30 s, so each window gets as many whole prompts as fit."""
    texts: list[str] = []
    window = silence(0)
    for text, sound in spoken:
        if texts and duration(window) + duration(sound) > WINDOW_SECONDS:
            yield texts, window
            texts, window = [], silence(0)
        texts.append(text)
        window = joined([window, silence(PAUSE_SECONDS), sound])
    yield texts, window


class Listener:
    def __init__(self, model: str, language: str) -> None:
        import transformers  # type: ignore[import-not-found]

        transformers.logging.set_verbosity_error()
        self._processor: Any = transformers.WhisperProcessor.from_pretrained(model)
        self._model: Any = transformers.WhisperForConditionalGeneration.from_pretrained(model)
        self._language = language

    def hear(self, sound: Sound) -> str:
        count = round(len(sound) * WHISPER_RATE / SAMPLE_RATE)
        samples = np.fft.irfft(np.fft.rfft(sound / 32768), count) * count / len(sound)
        features = self._processor(samples, sampling_rate=WHISPER_RATE, return_tensors="pt").input_features
        tokens = self._model.generate(features, language=self._language, task="transcribe", max_new_tokens=200)
        return str(self._processor.batch_decode(tokens, skip_special_tokens=True)[0])


def words_of(text: str, book: Phrasebook, language: str) -> list[str]:
    """Without what cannot be heard: case, punctuation, digits, and British or American spelling."""

    def spelt(digits: re.Match[str]) -> str:
        return book.number(int(digits[0]))

    text = re.sub(r"\d+", spelt, text).casefold().replace("-", "" if language == "de" else " ")
    words = re.findall(r"\w+", re.sub("['’]", "", text))
    return " ".join(SPELLINGS.get(word, word) for word in words).split()


def mishearings(said: Sequence[str], heard: Sequence[str]) -> list[tuple[int, str, str]]:
    """The fewest edits, each as its place in `said`, the word said and the word heard. Either word may be empty."""
    costs = [[row + column for column in range(len(heard) + 1)] for row in range(len(said) + 1)]
    for row, word in enumerate(said, 1):
        for column, other in enumerate(heard, 1):
            kept = costs[row - 1][column - 1] + (word != other)
            costs[row][column] = min(kept, costs[row - 1][column] + 1, costs[row][column - 1] + 1)
    edits, row, column = [], len(said), len(heard)
    while row or column:
        if row and column and costs[row][column] == costs[row - 1][column - 1] + (said[row - 1] != heard[column - 1]):
            row, column = row - 1, column - 1
            if said[row] != heard[column]:
                edits.append((row, said[row], heard[column]))
        elif row and costs[row][column] == costs[row - 1][column] + 1:
            row -= 1
            edits.append((row, said[row], ""))
        else:
            column -= 1
            edits.append((max(row - 1, 0), "", heard[column]))
    return edits[::-1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    parser.add_argument("--model", default="openai/whisper-base")
    parser.add_argument("--most-errors", type=float, metavar="PERCENT", help="exit with 1 above this rate")
    parser.add_argument("--only", nargs="+", metavar="PROMPT", help="keys of voice.ftl, without 'voice-'")
    options = parser.parse_args()

    book = Phrasebook(options.language)
    with closing(open_voice(options.language)) as voice:
        spoken = [(text_of(prompt), voice.prompt(prompt)) for prompt in prompts_of(book, options.only)]
        speaker = voice.name
    listener = Listener(options.model, options.language)
    all_said: Counter[str] = Counter()
    errors: list[tuple[str, str]] = []
    for texts, sound in windows(spoken):
        said = [(word, text) for text in texts for word in words_of(text, book, options.language)]
        heard = words_of(listener.hear(sound), book, options.language)
        edits = mishearings([word for word, _ in said], heard)
        all_said.update(word for word, _ in said)
        errors += [(word, other) for _, word, other in edits]
        for text in texts:
            if own := [f"{word or '+'}>{other or '-'}" for place, word, other in edits if said[place][1] == text]:
                print(f"{text}  [{' '.join(own)}]", flush=True)

    print("\nMisheard most:")
    for word, count in Counter(word for word, _ in errors if word).most_common(20):
        others = Counter(other or "(nothing)" for own, other in errors if own == word)
        print(f"  {word}: {count} of {all_said[word]}, as {', '.join(other for other, _ in others.most_common(4))}")
    rate = 100 * len(errors) / all_said.total()
    print(f"\n{speaker} heard by {options.model}: {len(spoken)} wordings, {all_said.total()} words, ", end="")
    print(f"{len(errors)} errors, {rate:.1f}%")
    return int(options.most_errors is not None and rate > options.most_errors)


if __name__ == "__main__":
    sys.exit(main())
