"""The commands. Each takes one puzzle and raises if it is bad. Its `_all` form takes any number,
runs them on all cores, and has an `invalid` result in the place of a bad one."""

from __future__ import annotations

import json
import os
import random
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias, Unpack

from . import _native
from ._errors import BudgetError, InputError
from ._options import Common, Lang, Names, Options, Order, Path, pair, whole
from ._puzzle import Input, Inputs, Puzzle, natives, one
from ._results import Answer, Audit, Batch, Hint, Rating, Trace
from ._rules import Rule

Stored: TypeAlias = Trace | Path | Mapping[str, Any]
"""A trace, its JSON as text or as an object, or a file of them."""


def read(puzzle: Input, **options: Unpack[Options]) -> Puzzle:
    """One puzzle, in any format that Hence reads."""
    return puzzle if isinstance(puzzle, Puzzle) else one(puzzle, Common(options))


def read_all(puzzles: Inputs, **options: Unpack[Options]) -> list[Puzzle]:
    """Every puzzle of some inputs. A bad one raises."""
    common = Common(options)
    batch = _native.read(natives(puzzles), common)
    return [Puzzle(batch.puzzle(index), common.lang) for index in range(len(batch))]


def solve(puzzle: Input, **options: Unpack[Options]) -> Answer:
    """The answer, and whether it is unique. It may search."""
    return solve_all(read(puzzle, **options), **options)[0]


def solve_all(puzzles: Inputs, **options: Unpack[Options]) -> Batch[Answer]:
    """`solve`, for each puzzle."""
    common = Common(options)
    return Batch(Answer, _native.solve(natives(puzzles), common), common.lang)


def explain(puzzle: Input, order: Order = "default", **options: Unpack[Options]) -> Trace:
    """Solves by deduction, and keeps each step. It never guesses."""
    return explain_all(read(puzzle, **options), order, **options)[0]


def explain_all(
    puzzles: Inputs, order: Order = "default", **options: Unpack[Options]
) -> Batch[Trace]:
    """`explain`, for each puzzle."""
    common = Common(options, order)
    return Batch(Trace, _native.explain(natives(puzzles), common), common.lang)


def hint(
    puzzle: Input,
    order: Order = "default",
    *,
    level: int = 3,
    cell: str | None = None,
    **options: Unpack[Options],
) -> Hint:
    """A mistake, or else the next step: at `level` 1 where it is, at 2 its rule, at 3 all of it.
    With a `cell`, such as "r4c5", the step starts the easiest `way` to fill it."""
    hints = hint_all(read(puzzle, **options), order, level=level, cell=cell, **options)
    for error in hints.errors.values():
        raise InputError(error)
    return hints[0]


def hint_all(
    puzzles: Inputs,
    order: Order = "default",
    *,
    level: int = 3,
    cell: str | None = None,
    **options: Unpack[Options],
) -> Batch[Hint]:
    """`hint`, for each puzzle."""
    common = Common(options, order)
    return Batch(Hint, _native.hint(natives(puzzles), common, level, cell), common.lang)


def rate(puzzle: Input, order: Order | None = None, **options: Unpack[Options]) -> Rating:
    """How hard a puzzle is. An `order` changes only its `counters`."""
    return rate_all(read(puzzle, **options), order, **options)[0]


def rate_all(
    puzzles: Inputs, order: Order | None = None, **options: Unpack[Options]
) -> Batch[Rating]:
    """`rate`, for each puzzle."""
    common = Common(options, order)
    return Batch(Rating, _native.rate(natives(puzzles), common), common.lang)


def verify(
    trace: Stored, *, strict: bool = False, prove_unique: bool = False, **options: Unpack[Options]
) -> Audit:
    """Re-proves a trace. If `strict`, a step with no reason fails it. With `prove_unique`, a search
    settles whether the solution is unique, where the trace assumes so."""
    audits = verify_all(trace, strict=strict, prove_unique=prove_unique, **options)
    for error in audits.errors.values():
        raise InputError(error)
    if len(audits) != 1:
        raise InputError(f"one trace was expected, but there are {len(audits)}: use `verify_all`")
    return audits[0]


def verify_all(
    traces: Stored | Iterable[Stored],
    *,
    strict: bool = False,
    prove_unique: bool = False,
    **options: Unpack[Options],
) -> Batch[Audit]:
    """`verify`, for each trace."""
    common = Common(options)
    audits = _native.verify(list(_stored(traces)), common, strict, prove_unique)
    return Batch(Audit, audits, common.lang)


def _stored(traces: Stored | Iterable[Stored]) -> Iterator[_native.Stored]:
    if isinstance(traces, Batch) and traces._kind is Trace and not traces.errors:
        yield from map(traces._batch.trace, traces._indices)
    elif isinstance(traces, Mapping):
        # Its fields are what is checked, since they may have been changed.
        yield "<argument>", 1, json.dumps(dict(traces))
    elif isinstance(traces, str) and traces.lstrip()[:1] in ("{", ""):
        yield from _objects("<argument>", traces)
    elif isinstance(traces, (str, os.PathLike)):
        try:
            with open(traces, encoding="utf-8-sig") as file:
                text = file.read()
        except (OSError, UnicodeError) as error:
            raise InputError(f"{os.fspath(traces)}: cannot open it: {error}") from None
        yield from _objects(os.fspath(traces), text)
    elif isinstance(traces, Iterable):
        for trace in traces:
            yield from _stored(trace)
    else:
        raise TypeError(f"a trace is a Trace, its JSON or a path, not {traces!r:.60}")


def _objects(name: str, text: str) -> Iterator[_native.Stored]:
    """A trace is one line or is indented, so only its first line starts with `{`."""
    line = 1
    for rank, part in enumerate(text.split("\n{")):
        if rank or part.strip() or "\n{" not in text:
            yield name, line, "{" + part if rank else part
        line += part.count("\n") + 1


def generate(
    kind: str = "sudoku",
    count: int = 1,
    *,
    seed: int | None = None,
    size: int | tuple[int, int] | None = None,
    variant: str | Iterable[str] = (),
    symmetry: str | None = None,
    colours: int | None = None,
    min: float | None = None,
    max: float | None = None,
    needs: str | Rule | None = None,
    position: bool = False,
    order: Order | None = None,
    without: Names = (),
    budget: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    lang: Lang = "en",
) -> list[Puzzle]:
    """New puzzles, each with one solution. A seed gives the same ones as `hence generate`.

    `min` and `max` bound the rating. With `needs`, each uses that rule under `order`, and with
    `position` it is given just before that. Each puzzle gets `budget` attempts and `timeout`
    seconds, or 20,000 and 60 if neither is given; past that it raises `BudgetError`.
    """
    if needs is None and (position or order is not None or without):
        raise InputError("here `position`, `order` and `without` serve only `needs`")
    if order is None and isinstance(needs, Rule):
        raise InputError(f"`default` does not have `{needs}`: give an `order` that does")
    timeout = 60 if timeout is None and budget is None else timeout
    common = Common(
        Options(variant=variant, without=without, timeout=timeout, jobs=jobs, lang=lang), order
    )
    seed = random.randrange(10**9) if seed is None else seed
    rating = (min or 0, sys.float_info.max if max is None else max)
    request = {
        "kind": kind,
        "count": whole("count", count),
        "seed": whole("seed", seed, most=2**64 - 1),
        "size": pair("size", (size, size) if isinstance(size, int) else size),
        "symmetry": symmetry,
        "colours": None if colours is None else whole("colours", colours),
        "rating": None if min is None and max is None else rating,
        "needs": needs and str(needs),
        "position": position,
        "budget": None if budget is None else whole("budget", budget, 1),
    }
    made, shortfall = _native.generate(request, common)
    puzzles = [Puzzle(puzzle, lang) for puzzle in made]
    if shortfall:
        error = BudgetError(f"{shortfall} ({len(made)} of {count} made with seed {seed})")
        error.puzzles = puzzles
        raise error
    return puzzles
