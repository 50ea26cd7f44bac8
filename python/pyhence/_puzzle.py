"""Puzzles, and the inputs that stand for them."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from . import _native
from ._errors import InputError
from ._grid import Grid
from ._options import Common, Lang, Path


class Puzzle:
    """A puzzle, with any progress that has been made on it. `pyhence.read` makes one."""

    def __init__(self, native: _native.Puzzle, lang: Lang = "en") -> None:
        self._native, self._lang = native, lang

    @property
    def kind(self) -> str:
        """Such as `sudoku` or `nonogram`."""
        return str(json.loads(self.to_json())["kind"])

    @property
    def title(self) -> str | None:
        return self._native.title()

    def grid(self) -> Grid:
        """The position as a rule sees it."""
        return self._native.grid()

    def to_json(self) -> str:
        """A line that every command reads as this puzzle."""
        return self._native.json()

    def svg(self) -> str:
        return self._native.svg(self._lang)

    _repr_svg_ = svg

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"<Puzzle {self._native.line()}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __reduce__(self) -> tuple[Any, ...]:
        return one, (self.to_json(), Common({"lang": self._lang}))


Input: TypeAlias = Path | Puzzle | Mapping[str, Any] | Sequence[Sequence[int]]
"""A puzzle's text, a file or folder, library numbers, a `Puzzle`, its JSON object, or its rows."""
Inputs: TypeAlias = Input | Iterable[Input]


def natives(inputs: Inputs) -> list[_native.Input]:
    if isinstance(inputs, (str, bytes, os.PathLike, Mapping)) or not isinstance(inputs, Iterable):
        return [_native_input(inputs)]
    if hasattr(inputs, "columns"):
        raise TypeError("give one column of the table, as in frame['puzzle']")
    items = list(inputs.tolist() if hasattr(inputs, "tolist") else inputs)
    if set(map(type, items)) == {str} and (lines := _as_lines(items)):
        return [lines]
    return [_native_input(it) for it in items]


def _as_lines(texts: list[Any]) -> str | None:
    """Plain 9x9 sudoku as one text, since setting up a reader takes longer than solving one."""
    if set(map(len, texts)) != {81}:
        return None
    lines = "\n".join(texts)
    rest = lines.isascii() and lines.encode().translate(None, b".0123456789")
    return lines if rest == b"\n" * (len(texts) - 1) else None


def _native_input(given: object) -> _native.Input:
    if isinstance(given, Puzzle):
        return given._native
    if isinstance(given, Mapping):
        return json.dumps(dict(given))
    if isinstance(given, (str, os.PathLike)):
        return given
    if hasattr(given, "tolist"):
        return _native_input(given.tolist())
    if isinstance(given, (list, tuple)):
        return json.dumps(given)
    raise TypeError(f"a puzzle is text, a path, a Puzzle, a dict or rows, not {given!r:.60}")


def one(puzzle: Input, common: Common) -> Puzzle:
    batch = _native.read([_native_input(puzzle)], common)
    puzzles = [batch.puzzle(index) for index in range(min(len(batch), 2))]
    if len(puzzles) != 1:
        raise InputError(
            f"one puzzle was expected, but there are {len(batch)}: "
            "`solve_all`, `explain_all` and their like take any number"
        )
    return Puzzle(puzzles[0], common.lang)
