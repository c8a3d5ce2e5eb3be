"""Draws a house as text, for a terminal."""

from collections.abc import Sequence

from companion.rules.box import Piece

_COLUMNS, _ROWS = 6, 3
"""Characters to a cube's edge."""


def sketch(stones: Sequence[Piece]) -> str:
    left = min(piece.x for piece in stones)
    cells: dict[tuple[int, int], str] = {}
    for piece in stones:
        lines = _lines(piece.shape, max(round(piece.w * _COLUMNS), 4), max(round(piece.h * _ROWS), 2))
        for row, line in enumerate(reversed(lines), round(piece.y * _ROWS)):
            start = round((piece.x - left) * _COLUMNS)
            cells |= {(row, column): mark for column, mark in enumerate(line, start) if mark != " "}
    rows, columns = (max(place[axis] for place in cells) + 1 for axis in (0, 1))
    lines = ["".join(cells.get((row, column), " ") for column in range(columns)) for row in reversed(range(rows))]
    return "\n".join([*(line.rstrip() for line in lines), "=" * columns])


def _lines(shape: str, width: int, height: int) -> list[str]:
    def line(ends: str, fill: str, length: int = width) -> str:
        return (ends[0] + fill * (length - 2) + ends[1]).center(width)

    if shape == "triangle":
        lengths = [2 + 2 * round((width - 2) / 2 * row / (height - 1)) for row in range(height)]
        return [line("/\\", "_" if row == height - 1 else " ", length) for row, length in enumerate(lengths)]
    if shape == "half_round":
        return [line("..", "-", width // 2), *[line("/\\", " ", width - 2)] * (height - 2), line("()", "_")]
    if shape == "cylinder":
        return [line("..", "-"), *[line("||", ":")] * (height - 2), line("''", "-")]
    if shape == "arch":
        top = "|" + ("." + "-" * (width // 2 - 2) + ".").center(width - 2) + "|"
        foot = "+" + ("+" + " " * (width // 2 - 2) + "+").center(width - 2, "-") + "+"
        return [line("++", "-"), *[top] * (height - 2), foot]
    return [line("++", "-"), *[line("||", " ")] * (height - 2), line("++", "-")]
