"""A position, as a rule sees it. Cells are names such as `r3c7`, and a value is one character.

Several values make a string, in the puzzle's order: unlike a set, it is the same in every process.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import compress


@dataclass(frozen=True, eq=False, slots=True)
class Unit:
    """Some cells under one constraint."""

    name: str
    """Such as `row 3` or `box 5`."""
    kind: str
    """`all-different`, `sum` (which is all-different too), `line`, `table`, `count`, `linear` or
    `automaton`."""
    course: str
    """`across`, `down`, `slant` or `area`."""
    cells: tuple[str, ...]
    total: int | None
    """What a sum adds up to."""
    blocks: tuple[tuple[int, str], ...]
    """A line's clue: the length and the value of each block."""

    def __repr__(self) -> str:
        return f"<Unit {self.name}>"


class Layout:
    """The cells and units that all positions of a puzzle share."""

    def __init__(
        self,
        cells: list[str],
        values: str,
        units: list[tuple[str, str, str, list[str], int | None, list[tuple[int, str]]]],
    ) -> None:
        self.cells, self.values = tuple(cells), values
        self.units = tuple(
            Unit(name, kind, course, tuple(members), total, tuple(blocks))
            for name, kind, course, members, total, blocks in units
        )

    @cached_property
    def units_of(self) -> dict[str, tuple[Unit, ...]]:
        units: dict[str, tuple[Unit, ...]] = dict.fromkeys(self.cells, ())
        for unit in self.units:
            for cell in unit.cells:
                units[cell] += (unit,)
        return units

    def at(self, candidates: list[str], is_open: list[bool], needs: list[str]) -> "Grid":
        return Grid(self, candidates, is_open, needs)


class Grid:
    """The candidates of each cell. It is a copy, so a rule may keep it."""

    def __init__(
        self, layout: Layout, candidates: list[str], is_open: list[bool], needs: list[str]
    ) -> None:
        self.cells, self.values, self.units = layout.cells, layout.values, layout.units
        self.open_cells = tuple(compress(layout.cells, is_open))
        self._layout, self._open = layout, frozenset(self.open_cells)
        self._candidates = dict(zip(layout.cells, candidates, strict=True))
        self._needs = dict(zip(layout.units, needs, strict=True))

    def candidates(self, cell: str) -> str:
        """The values that a cell may take. A filled cell keeps its one value."""
        return self._candidates[cell]

    def value(self, cell: str) -> str | None:
        """What is placed in a cell. It stays open until then, even with one candidate."""
        return None if cell in self._open else self._candidates[cell]

    def needs(self, unit: Unit) -> str:
        """The values that an all-different unit must still take."""
        return self._needs[unit]

    def places(self, unit: Unit, value: str) -> list[str]:
        """The open cells of a unit that may take a value."""
        return [c for c in unit.cells if c in self._open and value in self._candidates[c]]

    def units_of(self, cell: str) -> tuple[Unit, ...]:
        """The units that hold a cell."""
        return self._layout.units_of[cell]

    def units_holding(self, cells: Iterable[str]) -> list[Unit]:
        """The all-different units that hold all of these cells, which therefore see each other."""
        homes = [self.units_of(cell) for cell in cells]
        shared = (unit for unit in homes[0] if all(unit in it for it in homes)) if homes else ()
        return [unit for unit in shared if unit.kind in ("all-different", "sum")]

    def __repr__(self) -> str:
        return f"<Grid {' '.join(self._candidates.values())}>"
