"""Experiments on orders, as `hence lab` runs them."""

from __future__ import annotations

import json
import os
import pathlib
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, cast

from . import _native
from ._errors import InputError
from ._options import Common, Options, Order, Path, refuse_unknown, spec, whole
from ._puzzle import Inputs, natives
from ._results import Record, framed, parse
from ._rules import Rule, renew_fingerprints
from ._table import Table

if TYPE_CHECKING:
    import pandas
    import polars

__all__ = [
    "Settings",
    "Summary",
    "ablate",
    "compare",
    "confluence",
    "merge",
    "place",
    "report",
    "search",
]

TableName: TypeAlias = Literal["puzzles", "runs", "rules", "steps"]


class Settings(Options, total=False):
    """What every experiment takes. They override those of an `experiment` file."""

    experiment: Path
    policies: str | Iterable[str]
    shuffles: int
    seed: int
    budget: int
    verify: bool
    out: Path
    """A folder for the journal. The same call resumes from it, unless a rule has changed."""
    shard: str


class Summary(Record):
    """An experiment's result. It prints as tables, and a notebook shows it as a page with plots."""

    passed: bool
    """Whether every puzzle was read, every run finished, and no rule went wrong."""
    puzzles: int
    invalid: int
    errors: list[str]
    orders: list[Record]
    unsound: list[Record]
    places: list[Record] | None

    def __init__(self, written: _native.Written, folder: Path) -> None:
        super().__init__(parse(written[0]))
        self._text, self._page, self._folder = written[1], written[2], os.path.abspath(folder)

    def table(self, name: TableName | Literal["orders"] = "runs") -> Table:
        """A table of `hence lab report`, or `orders`, which has each order's totals."""
        if name == "orders":
            orders = self.get("held_out", self)["orders"]
            return Table.of(
                {key: it for key, it in order.items() if not isinstance(it, (dict, list))}
                for order in orders
            )
        if "held_out" in self:
            raise InputError("a search keeps only `orders`: `compare` its order for the others")
        columns, text = _native.table(self._folder, name)
        rows = json.loads(text)
        return Table({column: [row[rank] for row in rows] for rank, column in enumerate(columns)})

    def to_pandas(self, name: TableName | Literal["orders"] = "runs") -> pandas.DataFrame:
        return self.table(name).to_pandas()

    def to_polars(self, name: TableName | Literal["orders"] = "runs") -> polars.DataFrame:
        return self.table(name).to_polars()

    def html(self) -> str:
        """The report, as a page that needs no other file."""
        return self._page

    def _repr_html_(self) -> str:
        return framed(self._page)

    def __repr__(self) -> str:
        return self._text


def compare(
    puzzles: Inputs = (), orders: Iterable[Order] = (), **settings: Unpack[Settings]
) -> Summary:
    """Runs each order on each puzzle, and sets each against the first."""
    if isinstance(orders, (str, os.PathLike, Rule)):
        orders = [orders]
    return _run("compare", puzzles, orders, settings)


def place(
    rule: str | Rule, puzzles: Inputs = (), order: Order | None = None, **settings: Unpack[Settings]
) -> Summary:
    """Tries a rule in each place of an order. `places` has the best."""
    return _run("place", puzzles, [order], settings, rule=str(rule))


def ablate(
    puzzles: Inputs = (),
    order: Order | None = None,
    *,
    base: Order | None = None,
    **settings: Unpack[Settings],
) -> Summary:
    """Leaves each rule out, adds each to `base`, and sees which subsume which."""
    return _run("ablate", puzzles, [order], settings, base=None if base is None else spec(base))


def confluence(
    puzzles: Inputs = (),
    order: Order | None = None,
    *,
    tries: int | None = None,
    **settings: Unpack[Settings],
) -> Summary:
    """Looks for puzzles on which the same rules end in different positions."""
    return _run("confluence", puzzles, [order], settings, tries=tries)


def search(
    puzzles: Inputs = (),
    order: Order | None = None,
    *,
    objective: Literal["work", "steps", "effort"] | None = None,
    trials: int | None = None,
    train: int | None = None,
    test: Inputs = (),
    slowdown: int | None = None,
    **settings: Unpack[Settings],
) -> Summary:
    """Finds a good `order`, and judges it on puzzles that it was not found on, in `held_out`."""
    own = {"objective": objective, "trials": trials, "train": train, "slowdown": slowdown}
    return _run("search", puzzles, [order], settings, test=natives(test), **own)


def report(folder: Path) -> Summary:
    """The results in a folder that `out`, or the command's `--out`, has filled."""
    return Summary(_native.report(folder), folder)


def merge(shards: Iterable[Path], out: Path | None = None) -> Summary:
    """Joins the shards of a run, as if it had been run whole."""
    return _into(out, lambda folder: _native.merge(list(shards), folder))


def _into(out: Path | None, work: Callable[[Path], _native.Written]) -> Summary:
    """Tables are read from a journal. With no `out`, it lasts as long as the summary."""
    if out is not None:
        return Summary(work(out), out)
    folder = pathlib.Path(tempfile.mkdtemp(prefix="hence-"))
    try:
        summary = Summary(work(folder), folder)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    weakref.finalize(summary, shutil.rmtree, folder, ignore_errors=True)
    return summary


def _run(
    command: str, puzzles: Inputs, orders: Iterable[Order | None], settings: Settings, **own: Any
) -> Summary:
    refuse_unknown(settings, Settings.__annotations__)
    if "shard" in settings and "out" not in settings:
        raise InputError("a `shard` needs an `out` folder, for `merge` to read")
    shared = {key: it for key, it in settings.items() if key in Options.__annotations__}
    common = Common(cast(Options, shared))
    asked: dict[str, Any] = {**dict.fromkeys(_OPTIONAL), "test": [], **settings, **own}
    for key in _NUMBERS:
        asked[key] = None if asked[key] is None else whole(key, asked[key])
    asked["orders"] = [spec(order) for order in orders if order is not None]
    asked["policies"] = [name for name in spec(settings.get("policies", "")).split(",") if name]
    inputs = natives(puzzles)
    renew_fingerprints()
    return _into(
        settings.get("out"), lambda out: _native.experiment(command, inputs, common, asked, out)
    )


_NUMBERS = ("shuffles", "seed", "budget", "tries", "trials", "train", "slowdown")
_OPTIONAL = (*_NUMBERS, "experiment", "verify", "shard", "rule", "base", "objective")
