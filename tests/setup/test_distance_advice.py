"""Rendered bare tables from near and far, through the real model."""

from dataclasses import replace

import pytest

from companion.lab.simulator.film import shared_renderer
from companion.lab.simulator.fixtures import small_bare_table
from companion.perception.networks import Networks
from companion.setup.advice import advise

CLOSE, FAR = "The camera is too close", "The camera is so far away"


@pytest.fixture(scope="module")
def networks():
    return Networks()


def faults(networks, stage, distance_mm, aimed_at=(0, 0, 0)):
    stage.resize((1920, 1080))
    stage.viewpoint = replace(stage.viewpoint, distance=distance_mm, target=aimed_at)
    return [
        line.text("en") for line in advise(shared_renderer().render(stage.scene()).picture, networks) if not line.ok
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("distance_mm", "aimed_at", "expected"),
    [
        pytest.param(170, (0, -50, 0), CLOSE, id="a handful of stones fills the picture"),
        pytest.param(350, (0, 0, 0), CLOSE, id="the heap is cut off"),
        pytest.param(520, (0, 0, 0), CLOSE, id="only the heap is in view"),
        pytest.param(780, (0, 0, 0), None, id="the guide's nearest"),
        pytest.param(1150, (0, 0, 0), None, id="the guide's farthest"),
        pytest.param(1600, (0, 0, 0), FAR, id="on a shelf"),
        pytest.param(2600, (700, 300, 0), FAR, id="across the room, and aimed beside the table"),
    ],
)
def test_the_distance_is_named_and_nothing_else(networks, distance_mm, aimed_at, expected):
    told = faults(networks, small_bare_table(1), distance_mm, aimed_at)
    assert [text[: len(expected or "")] for text in told] == ([expected] if expected else []), told


@pytest.mark.slow
@pytest.mark.parametrize("surface", ["checked cloth", "walnut"])
def test_the_pattern_of_an_empty_table_is_not_taken_for_far_stones(networks, surface):
    stage = small_bare_table(1, surface=surface)
    stage.things.clear()
    assert faults(networks, stage, 850)[0].startswith("Too few stones")
