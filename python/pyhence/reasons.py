"""Reasons for a rule's findings, which the checker re-proves.

A reason is a dictionary as a trace's JSON has it, so the other forms can be written out in full.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

from ._grid import Unit

Reason: TypeAlias = dict[str, Any]
Set: TypeAlias = str | tuple[Unit, str]
"""The candidates of a cell, or the places of a value in a unit."""


def count(bases: Iterable[Set], covers: Iterable[Set] = ()) -> Reason:
    """Each base holds at least one true candidate, and each cover at most one."""
    return {"count": {"bases": list(bases), "covers": list(covers)}}


def unit(unit: Unit) -> Reason:
    """One unit's constraint alone forces it."""
    return {"unit": {"unit": unit, "blocks": []}}


def sums(plus: Iterable[Unit], minus: Iterable[Unit] = ()) -> Reason:
    """The totals of some units, less those of others, force it."""
    return {"sum": {"plus": list(plus), "minus": list(minus)}}


def band(lines: Iterable[Unit], value: str, crossing: Iterable[Unit]) -> Reason:
    """How many cells of some lines have a value, against what the lines across can give them."""
    return {"sum": {"plus": list(lines), "minus": [], "value": value, "parts": list(crossing)}}


def filling(cells: Iterable[str], units: Iterable[Unit], counts: Iterable[Reason] = ()) -> Reason:
    """Every way to fill these cells that these units and counts allow agrees with it."""
    return {"filling": {"cells": list(cells), "units": list(units), "counts": list(counts)}}
