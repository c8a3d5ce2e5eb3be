"""The catalogue is whole: every language has every key, and so has every use of one."""

import re
from functools import cache

import pytest
from fluent.syntax import ast, parse
from fluent.syntax.visitor import Visitor

from companion.words import DEFAULT_LANGUAGE, LANGUAGES, LOCALES, MissingWords, catalogue

PARTS = sorted({file.stem for file in LOCALES.glob("*/*.ftl")})


@cache
def entries(language, part):
    return parse((LOCALES / language / f"{part}.ftl").read_text(encoding="utf-8"), with_spans=False).body


def keys(language, part):
    return [entry.id.name for entry in entries(language, part) if isinstance(entry, ast.Message)]


class References(Visitor):
    def __init__(self, node):
        self.variables, self.entries = set(), set()
        self.visit(node)

    def visit_VariableReference(self, node):
        self.variables.add(node.id.name)

    def visit_MessageReference(self, node):
        self.entries.add(node.id.name)

    def visit_TermReference(self, node):
        self.entries.add(f"-{node.id.name}")


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_every_key_once_and_all_that_it_refers_to(language, part):
    assert [entry.content for entry in entries(language, part) if isinstance(entry, ast.Junk)] == []
    assert sorted(keys(language, part)) == sorted(set(keys(DEFAULT_LANGUAGE, part)))
    both = [*entries(language, "terms"), *entries(language, part)]
    terms = {f"-{entry.id.name}" for entry in both if isinstance(entry, ast.Term)}
    assert References(both).entries <= {*terms, *keys(language, "terms"), *keys(language, part)}


def test_every_key_that_the_code_names_is_there():
    source = "".join(file.read_text(encoding="utf-8") for file in LOCALES.parent.rglob("*.py"))
    named = set(re.findall(r'(?:Message|help_text)\(\s*"([\w-]+)["\.]', source))
    assert len(named) > 300
    assert [key for key in named if key not in catalogue(DEFAULT_LANGUAGE, key.partition("-")[0])] == []


def test_a_missing_key_is_an_error():
    with pytest.raises(MissingWords, match="terms-nothing"):
        catalogue("de", "terms").text("terms-nothing")
