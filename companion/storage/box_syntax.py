"""JSON as people type it, parsed with the place of each value, so that a save can leave the rest of the text alone."""

import json
import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from companion.errors import UserError
from companion.storage.box_schema import Pairs
from companion.words import Message, Words

MOST_TOKENS = 250_000
"""The largest deck has 180,000. A list of plain numbers is one token, as fingerprints are most of a taught box."""
MOST_ENTRIES = 5_000
"""Of one list or object. The longest fingerprint has 4,096."""
DEEPEST = 100
COMMENT = r"(?:\/\/|#)[^\n]*+|\/\*[\s\S]*?(?:\*\/|\Z)"
_TEXT = r'"(?:[^"\\\n]++|\\["\\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"'
_QUOTED = r"""[“”„«»][^“”„«»"\n]{0,200}[“”„«»"]|['‘’‚][^'‘’‚\n]{0,200}['‘’]"""
_NUMBER = r"-?(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?(?:[eE][-+]?[0-9]++)?"
_GRAMMAR = rf"""
?start: value
?value: scalar | text | object | array
!object: "{{" (member ",")* member? "}}"
!array: "[" (value ",")* value? "]"
member: text ":" (value | decimal)
scalar: NUMBER | NUMBERS | WORD
text: TEXT | QUOTED
decimal: DECIMAL_COMMA

NUMBER: /{_NUMBER}/
NUMBERS.2: /\[\s*+{_NUMBER}(?:\s*+,\s*+{_NUMBER})*+\s*+\]/
DECIMAL_COMMA.2: /-?[0-9]++,[0-9]++/
WORD: /true|false|null|NaN|-?Infinity/
TEXT: /{_TEXT}/
QUOTED: /{_QUOTED}/
%ignore /[\s\u200b\ufeff]+/
%ignore /{COMMENT}/
"""


@dataclass(frozen=True, slots=True)
class Node:
    """A value, and where its text is. A member of an object spans its key too, and has the value as `inner`."""

    value: Any
    start: int
    end: int
    entries: tuple["Node", ...] | None = None
    commas: tuple[int, ...] = ()
    inner: "Node | None" = None


def parse(text: str, source: Words | str) -> Node:
    """Objects become `Pairs`."""
    parser, commas = _parser().parse_interactive(text), [0]  # One count for each open bracket.
    try:
        for count, token in enumerate(parser.iter_parse()):
            if token in ("[", "{"):
                commas.append(0)
            elif token in ("]", "}") and len(commas) > 1:
                commas.pop()
            elif token == ",":
                commas[-1] += 1
            if len(commas) > DEEPEST:
                raise UserError(Message("error-box-nested", source=source))
            if count > MOST_TOKENS or commas[-1] > MOST_ENTRIES:
                raise UserError(Message("error-box-many-values", source=source))
        root: Node = parser.feed_eof()  # type: ignore[no-untyped-call]
    except UnexpectedInput as error:
        if getattr(error, "token", None) == "":
            raise UserError(Message("error-box-cut-off", source=source)) from error
        raise UserError(Message("error-box-broken", source=source, line=error.line, column=error.column)) from error
    if doubtful := _list_with_decimal_commas(text, root):
        raise UserError(Message("error-box-comma", source=source, line=text.count("\n", 0, doubtful.start) + 1))
    return root


def comments(text: str) -> list[str]:
    """Of a text that parses."""
    return [found.strip() for found in re.findall(f"{_TEXT}|{_QUOTED}|({COMMENT})", text) if found]


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Nodes(), maybe_placeholders=False)


@v_args(inline=True)
class _Nodes(Transformer[Token, Node]):
    def scalar(self, token: Token) -> Node:
        return _leaf(json.loads("".join(token.split()), parse_int=_whole_number), token)

    def decimal(self, token: Token) -> Node:
        return _leaf(float(token.replace(",", ".")), token)

    def text(self, token: Token) -> Node:
        return _leaf(json.loads(token, strict=False) if token.type == "TEXT" else token[1:-1], token)

    def member(self, key: Node, inner: Node) -> Node:
        return Node((key.value, inner.value), key.start, inner.end, inner=inner)

    def array(self, *parts: Any) -> Node:
        return _container(list, parts)

    def object(self, *parts: Any) -> Node:
        return _container(Pairs, parts)


def _leaf(value: Any, token: Any) -> Node:
    return Node(value, token.start_pos, token.end_pos)


def _container(kind: type, parts: tuple[Any, ...]) -> Node:
    opening, *within, closing = parts
    entries, commas = tuple(within[::2]), tuple(comma.start_pos for comma in within[1::2])
    return Node(kind([entry.value for entry in entries]), opening.start_pos, closing.end_pos, entries, commas)


def _whole_number(digits: str) -> float:
    return int(digits) if len(digits) < 16 else float(digits)


def _list_with_decimal_commas(text: str, node: Node) -> Node | None:
    """In [0,5, 2,0] some commas have a space and some have none. Three whole numbers are a colour, unevenly spaced."""
    if isinstance(node.value, list) and all(type(number) in (int, float) for number in node.value):
        written = re.sub(COMMENT, "", text[node.start : node.end])
        colour = len(node.value) == 3 and "." not in written
        return node if not colour and re.search(r"\d,\d", written) and re.search(r"\d, ", written) else None
    within = (_list_with_decimal_commas(text, entry.inner or entry) for entry in node.entries or ())
    return next(filter(None, within), None)
