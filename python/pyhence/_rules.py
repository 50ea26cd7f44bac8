"""Rules that are Python functions, and the rule check."""

import ctypes
import inspect
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, Unpack

from . import _native
from ._errors import InputError, RuleError
from ._fingerprint import fingerprint
from ._grid import Grid, Unit
from ._options import Common, Names, Options, Order, whole
from ._puzzle import Input, Inputs, Puzzle, natives, one
from ._results import Record, parse
from .reasons import Reason


@dataclass(frozen=True, slots=True)
class Finding:
    """What a rule concludes, as pairs of a cell and a value. What is known already is dropped."""

    placements: Sequence[tuple[str, str]] = ()
    eliminations: Sequence[tuple[str, str]] = ()
    why: Reason | None = None
    """With no reason, the checker counts the step as unchecked."""


def place(cell: str, value: str, why: Reason | None = None) -> Finding:
    """The finding that a cell holds a value."""
    return Finding([(cell, value)], (), why)


def eliminate(
    cells: str | Iterable[str], values: Iterable[str], why: Reason | None = None
) -> Finding:
    """The finding that none of these cells holds any of these values."""
    cells, values = [cells] if isinstance(cells, str) else cells, list(values)
    return Finding((), [(cell, value) for cell in cells for value in values], why)


Find: TypeAlias = Callable[[Grid], Iterable[Finding]]


@dataclass(frozen=True, eq=False, repr=False)
class Rule:
    """A registered function, which `@rule` makes. In an order it stands for its name."""

    find: Find
    name: str
    manual: str
    difficulty: float
    on: str | None
    title: str | None
    example: str | None
    counter_examples: list[str]
    assumes_unique: bool

    def __call__(self, grid: Grid) -> Iterable[Finding]:
        return self.find(grid)

    @property
    def __wrapped__(self) -> Find:
        return self.find

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Rule {self.name}>"

    def _scan(self, grid: Grid) -> Iterator[str]:
        """Each finding as a step in JSON, for as long as `src/rule.rs` asks for more."""
        try:
            for found in self.find(grid) or ():
                if not isinstance(found, Finding):
                    raise TypeError(f"it must yield findings, as `place` gives, not {found!r:.60}")
                if found.placements or found.eliminations:
                    step = {"rule": self.name, "reason": found.why}
                    conclusions = {
                        "placements": found.placements,
                        "eliminations": found.eliminations,
                    }
                    yield _encode(step | conclusions)
        except Exception as error:
            raise self._error(f"raised {type(error).__name__}: {error}", grid) from error

    def _fault(self, cause: str, grid: Grid) -> RuleError:
        cause = re.sub(r" at line \d+ column \d+$", "", cause)
        return self._error(f"gave a faulty finding: {cause}", grid)

    def _error(self, what: str, grid: Grid) -> RuleError:
        error = RuleError(f"the rule `{self.name}` {what}")
        error.rule, error.grid = self.name, grid
        return error


def _unit_name(part: object) -> str:
    if isinstance(part, Unit):
        return part.name
    raise TypeError(f"a finding holds lists, strings and units, not {part!r:.60}")


_encode = json.JSONEncoder(default=_unit_name).encode

_registered: dict[str, tuple[Rule, str]] = {}


def rule(
    *,
    difficulty: float,
    name: str | None = None,
    on: Literal["all-different", "sum", "line", "table", "count", "linear", "automaton", "relation"]
    | None = None,
    title: str | None = None,
    example: Input | None = None,
    counter_examples: Iterable[Input] = (),
    assumes_unique: bool = False,
) -> Callable[[Find], Rule]:
    """Registers a function that takes a `Grid` and yields findings. Defining it again replaces it.

    Its name is the function's, with hyphens. It runs only on puzzles with units of the kind `on`.
    `check` holds it to fire in its `example`, and in none of its `counter_examples`.
    """
    if not (math.isfinite(difficulty) and 0 <= difficulty <= 100):
        raise InputError("`difficulty` must be a number from 0 to 100, such as 3.2")

    def text(position: Input) -> str:
        return one(position, Common({})).to_json()

    def register(find: Find) -> Rule:
        called = name or getattr(find, "__name__", "").replace("_", "-")
        # Nothing could give a built-in rule its place back.
        if called not in _registered and called in _native.reserved():
            raise InputError(f"`{called}` is a built-in rule or order: give yours another name")
        sample = None if example is None else text(example)
        misses = [text(position) for position in counter_examples]
        manual = inspect.getdoc(find) or ""
        made = Rule(find, called, manual, difficulty, on, title, sample, misses, assumes_unique)
        _register(made)
        return made

    return register


def _register(rule: Rule) -> None:
    code = fingerprint([rule.find, rule.difficulty, rule.on, rule.assumes_unique])
    if _registered.get(rule.name) != (rule, code):
        _native.register(rule, code)
        _registered[rule.name] = rule, code


def renew_fingerprints() -> None:
    """A rule's helpers may have been redefined since the rule was."""
    for rule, _ in list(_registered.values()):
        _register(rule)


def stop_thread(thread: int) -> None:
    """Raises `KeyboardInterrupt` in a thread that is running a rule."""
    raised = ctypes.py_object(KeyboardInterrupt)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), raised)


def rules(order: Order | None = None, *, without: Names = ()) -> list[str]:
    """The names of an order's rules, or of all, easiest first."""
    return _native.rules(Common({"without": without}, order))


class Report(Record):
    """What `check` gives. It prints as `hence rules check` does, and is true if the rule passed."""

    name: str
    passed: bool
    positions: int
    fired: int
    independent: int
    steps: int
    unchecked: int
    warnings: list[str]
    failure: Record | None

    def __init__(self, fields: str, text: str, position: Puzzle | None) -> None:
        super().__init__(parse(fields))
        self._text = text
        self.position = position
        """The simplest position in which it fails."""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self._text


def check(
    rule: str | Rule,
    on: Inputs = (),
    *,
    order: Order = "default",
    seed: int = 1,
    positions: int = 2000,
    **options: Unpack[Options],
) -> Report:
    """Tries a rule on seeded positions, and on those that `order` takes the puzzles `on` through.

    `kind` keeps to one family. `timeout` is how long the rule may run, ten seconds by default.
    """
    common = Common(options, order)
    seed, positions = whole("seed", seed), whole("positions", positions, most=10**6)
    fields, text, position = _native.check(str(rule), natives(on), common, seed, positions)
    return Report(fields, text, position and Puzzle(position, common.lang))
