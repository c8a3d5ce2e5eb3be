"""The short rendered game that ships with the package."""

from pathlib import Path

from companion.paths import shipped
from companion.rules.state import Setup
from companion.storage.boxfile import load_box
from companion.storage.party import Party


def demo_video() -> Path:
    return shipped("fixtures/images/demo.mp4")


def demo_party(language: str) -> Party:
    """Its box is a small one, so that a whole game takes two minutes."""
    return Party(Setup(2, box=load_box(shipped("fixtures/images/demo.box.json"))), (), language)
