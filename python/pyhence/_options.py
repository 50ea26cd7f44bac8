"""The options that the calls share, and their way into Rust."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict, Union

from ._errors import InputError

if TYPE_CHECKING:
    from ._rules import Rule

Path: TypeAlias = str | os.PathLike[str]
Lang: TypeAlias = Literal["en", "fr"]
Names: TypeAlias = Union[str, "Rule", Iterable[Union[str, "Rule"]]]
Order: TypeAlias = Names | os.PathLike[str]


class Options(TypedDict, total=False):
    """The command's common options, as keywords."""

    without: Names
    kind: str | None
    variant: str | Iterable[str]
    symbols: str | None
    boxes: tuple[int, int] | None
    jobs: int | None
    timeout: float | None
    lang: Lang


def spec(order: Order) -> str:
    """An order, or some names, as the command takes them."""
    if isinstance(order, os.PathLike):
        return os.fspath(order)
    if isinstance(order, Iterable) and not isinstance(order, str):
        return ",".join(map(str, order))
    return str(order)


def whole(name: str, value: int, least: int = 0, most: int = 2**63 - 1) -> int:
    if not (hasattr(value, "__index__") and least <= value <= most):
        raise InputError(f"`{name}` must be a whole number from {least} to {most}, not {value!r}")
    return value


def pair(name: str, value: tuple[int, int] | None) -> tuple[int, int] | None:
    if value is None:
        return None
    first, second = value
    return whole(name, first), whole(name, second)


def refuse_unknown(given: Iterable[str], known: Iterable[str]) -> None:
    for name in sorted(set(given) - set(known)):
        raise TypeError(f"unknown option {name!r} (known: {', '.join(known)})")


class Common:
    """Checked options, with the attributes that `src/input.rs` reads."""

    def __init__(self, options: Options, order: Order | None = None) -> None:
        refuse_unknown(options, Options.__annotations__)
        self.order = None if order is None else spec(order)
        self.without = [name for name in spec(options.get("without", "")).split(",") if name]
        self.variant = [name for name in spec(options.get("variant", "")).split(",") if name]
        self.kind, self.symbols = options.get("kind"), options.get("symbols")
        self.boxes, self.timeout = pair("boxes", options.get("boxes")), options.get("timeout")
        if self.timeout is not None and not 0 <= self.timeout < 2**63:
            raise InputError("`timeout` must be a number of seconds, such as 10 or 0.5")
        jobs = options.get("jobs")
        self.jobs = min(_cores() if jobs is None else whole("jobs", jobs, 1), 256)
        self.lang = options.get("lang", "en")
        if self.lang not in ("en", "fr"):
            raise InputError(f"unknown language {self.lang!r} (known: en, fr)")


def _cores() -> int:
    # A cluster's job may be given only some of the machine's.
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
