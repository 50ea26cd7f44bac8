"""Results, with the command's JSON fields as their attributes."""

import html
import json
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, overload

from . import _native
from ._options import Lang
from ._puzzle import Puzzle
from ._table import Table

if TYPE_CHECKING:
    import pandas
    import polars


class Record(dict[str, Any]):
    """A JSON object whose fields are attributes too. One that its class declares and that the
    JSON leaves out is `None`."""

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        declared = (getattr(it, "__annotations__", ()) for it in type(self).__mro__)
        if not name.startswith("_") and any(name in names for names in declared):
            return None
        raise AttributeError(f"{type(self).__name__} has no field {name!r}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle keeps the fields alone."""
        return Record, (dict(self),)

    def to_json(self) -> str:
        return json.dumps(self, ensure_ascii=False, separators=(",", ":"))


parse = json.JSONDecoder(object_hook=Record).decode


class Result(Record):
    """One puzzle's result."""

    _INVALID: ClassVar[dict[str, Any]]

    kind: str | None
    error: str | None
    """In a batch, why the puzzle could not be read."""

    def __init__(self, batch: _native.Batch, index: int, lang: Lang) -> None:
        super().__init__(self._fields(batch, index, brief=False))
        self._batch, self._index, self._lang = batch, index, lang
        self._unreadable = batch.error(index) is not None

    @classmethod
    def _fields(cls, batch: _native.Batch, index: int, brief: bool) -> dict[str, Any]:
        if error := batch.error(index):
            return {"kind": error[0], **cls._INVALID, "error": error[1]}
        fields: dict[str, Any] = parse(batch.json(index, brief))
        return fields

    @property
    def warnings(self) -> list[str]:
        return list(self.get("warnings", ()))

    @property
    def input(self) -> Puzzle:
        """The puzzle that it is about."""
        return Puzzle(self._batch.puzzle(self._index), self._lang)

    def _repr_svg_(self) -> str | None:
        return None if self._unreadable else self._batch.svg(self._index, self._lang)

    def __str__(self) -> str:
        if self._unreadable:
            return f"invalid: {self.error}"
        return (self._batch.text(self._index, self._lang) or repr(self)).rstrip()


class Answer(Result):
    """What `solve` gives."""

    _INVALID: ClassVar = {"verdict": "invalid", "solution": None}

    verdict: str
    """`unique`, `multiple`, `none`, `unknown` (timed out) or, in a batch, `invalid`."""
    solution: str | None
    other: str | None
    differences: list[str] | None
    contradiction: str | None
    clash: list[str] | None
    smallest: bool | None


class Step(Record):
    """One deduction. It prints as a sentence, and draws itself on the position before it."""

    rule: str
    placements: list[list[str]]
    eliminations: list[list[str]]
    reason: Record | None
    pattern: Record | None
    difficulty: float | None

    def __init__(self, fields: Record, text: "partial[Any]", svg: "partial[Any]") -> None:
        super().__init__(fields)
        self._text, self._svg = text, svg

    def svg(self) -> str:
        return str(self._svg())

    _repr_svg_ = svg

    def __str__(self) -> str:
        return str(self._text()).strip()


class Trace(Result):
    """What `explain` gives. It prints as the command's text, and is a viewer in a notebook."""

    _INVALID: ClassVar = {"outcome": "invalid", "grid": None, "steps": None}

    version: int
    puzzle: str | Record
    order: list[str]
    outcome: str
    """`solved`, `stuck`, `contradiction`, `timeout` or, in a batch, `invalid`."""
    grid: str
    steps: list[Step]
    counters: Record
    skipped: list[Record]

    def __init__(self, batch: _native.Batch, index: int, lang: Lang) -> None:
        super().__init__(batch, index, lang)
        self["steps"] = [
            Step(step, partial(self._trace.text, n, lang), partial(self._trace.svg, n, lang))
            for n, step in enumerate(self["steps"] or (), 1)
        ]

    @property
    def _trace(self) -> _native.Trace:
        return self._batch.trace(self._index)

    def position(self, steps: int) -> Puzzle:
        """The position after so many steps."""
        if not 0 <= steps <= len(self.steps):
            raise IndexError(f"the trace has {len(self.steps)} steps")
        return Puzzle(self._trace.position(steps), self._lang)

    def compact(self) -> str:
        """A line for each step, as a snapshot has it."""
        return self._trace.compact()

    def svg(self) -> str:
        """The last position."""
        return self._trace.svg(None, self._lang)

    def html(self) -> str:
        """A page that steps through it, and needs no other file."""
        return self._trace.html(self._lang)

    def table(self) -> Table:
        """A row for each step."""
        rows = (
            {"step": n, "rule": it.rule, "text": str(it)}
            | {key: [list(pair) for pair in it[key]] for key in ("placements", "eliminations")}
            for n, it in enumerate(self.steps, 1)
        )
        return Table.of(rows, ["step", "rule", "placements", "eliminations", "text"])

    def to_pandas(self) -> "pandas.DataFrame":
        return self.table().to_pandas()

    def to_polars(self) -> "polars.DataFrame":
        return self.table().to_polars()

    def _repr_svg_(self) -> str | None:
        return None if self._unreadable else self.svg()

    def _repr_html_(self) -> str | None:
        return None if self._unreadable else framed(self.html())

    def __str__(self) -> str:
        return super().__str__() if self._unreadable else self._trace.text(None, self._lang)

    def __repr__(self) -> str:
        return f"<Trace: {self.outcome}, {len(self.steps)} steps>"


def framed(page: str) -> str:
    """A page within a notebook, where neither can restyle or read the other."""
    return (
        '<div><iframe title="Hence" sandbox="allow-scripts allow-modals" '
        f'style="width:100%;height:680px;border:0" srcdoc="{html.escape(page)}"></iframe></div>'
    )


class Hint(Result):
    """What `hint` gives."""

    _INVALID: ClassVar = {"outcome": "invalid"}

    outcome: str
    """`step`, `mistake`, `solved`, `stuck`, `contradiction` or `timeout`."""
    where: str | None
    rule: str | None
    step: Step | None
    wrong_entries: list[list[str]] | None
    wrongly_erased: list[list[str]] | None

    def __init__(self, batch: _native.Batch, index: int, lang: Lang) -> None:
        super().__init__(batch, index, lang)
        if step := self.get("step"):
            text, svg = partial(batch.text, index, lang), partial(batch.svg, index, lang)
            self["step"] = Step(step, text, svg)


class Rating(Result):
    """What `rate` gives. Each scale's figures are fields too."""

    _INVALID: ClassVar = {"verdict": "invalid", "rating": None, "counters": None}

    verdict: str
    rating: float | None
    counters: Record | None
    unrated: str | None


class Audit(Result):
    """What `verify` gives. It is true if the trace is valid."""

    _INVALID: ClassVar = {"valid": False, "checked": 0, "unchecked": 0}

    valid: bool
    checked: int
    unchecked: int
    assumes_unique: bool
    trusts: list[str]
    unique: bool | None
    step: int | None

    def __bool__(self) -> bool:
        return self.valid


R = TypeVar("R", bound=Result)


class Batch(Sequence[R]):
    """A result for each puzzle, in order. They stay in Rust until they are read."""

    def __init__(self, kind: type[R], batch: _native.Batch, lang: Lang) -> None:
        self._kind, self._batch, self._lang = kind, batch, lang
        self._indices = range(len(batch))

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> R: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> R | Self:
        if not isinstance(index, slice):
            return self._kind(self._batch, self._indices[index], self._lang)
        part = type(self)(self._kind, self._batch, self._lang)
        part._indices = self._indices[index]
        return part

    def __iter__(self) -> Iterator[R]:
        return (self._kind(self._batch, index, self._lang) for index in self._indices)

    def __repr__(self) -> str:
        return f"<Batch of {len(self)} {self._kind.__name__} results>"

    @property
    def errors(self) -> dict[int, str]:
        """Why each puzzle that could not be read was not, by its index."""
        errors = enumerate(map(self._batch.error, self._indices))
        return {index: error[1] for index, error in errors if error}

    def table(self) -> Table:
        """A row for each puzzle: its `input` and `title`, and the fields that are not nested.
        A trace's `steps` is their number."""
        return Table.of(map(self._row, self._indices), ["input", "title", "error"])

    def _row(self, index: int) -> dict[str, Any]:
        fields = self._kind._fields(self._batch, index, brief=True)
        row = {key: value for key, value in fields.items() if not isinstance(value, dict)}
        row.pop("counters", None)
        if not self._batch.error(index):
            puzzle = self._batch.puzzle(index)
            row["input"], row["title"] = puzzle.line(), puzzle.title()
        return row

    def to_pandas(self) -> "pandas.DataFrame":
        return self.table().to_pandas()

    def to_polars(self) -> "polars.DataFrame":
        return self.table().to_polars()
