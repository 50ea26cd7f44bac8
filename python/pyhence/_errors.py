"""What can go wrong."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._grid import Grid
    from ._puzzle import Puzzle


class HenceError(Exception):
    """The base of Hence's errors."""


class InputError(HenceError, ValueError):
    """A puzzle, a trace, an order or an option is bad. The cause is the command's."""


class RuleError(HenceError):
    """A rule raised the exception in `__cause__`, gave a faulty finding, or stopped a search."""

    rule: str | None = None
    """The name of a Python rule."""
    grid: "Grid | None" = None
    """The position that it was given. Call the rule on it to see the fault again."""


class BudgetError(HenceError):
    """The generator ran out of attempts or of time."""

    puzzles: "list[Puzzle]"
    """Those that it had made by then."""
