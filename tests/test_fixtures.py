"""Runs everything in fixtures/images, as `zwergenstadt replay fixtures/images` does."""

from functools import cache
from pathlib import Path

import pytest

from companion.cli.fixtures import cases_in, check, is_picture
from companion.lab.expectations import read_expected

FOLDER = Path(__file__).parent.parent / "fixtures" / "images"
results = cache(check)


def checks():
    """Each part of a picture is a test of its own. A game is one, as its parts would each replay it."""
    for case in cases_in(FOLDER):
        for part in read_expected(case).parts(of_picture=True) if is_picture(case) else [None]:
            yield pytest.param(case, part, id=f"{case.name}-{part}" if part else case.name)


@pytest.mark.parametrize(("case", "part"), list(checks()))
def test_fixture(case, part):
    chosen = [result for result in results(case) if part in (None, result.part)]
    assert [(r.part, r.outcome, *map(str, r.differences)) for r in chosen if not r.passed] == []
    if reasons := [result.known_miss for result in chosen if result.known_miss]:
        pytest.xfail(reasons[0])
