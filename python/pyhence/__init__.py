"""Hence solves logic puzzles by deduction, and shows why.

>>> import pyhence
>>> pyhence.solve("1..4.4..2..3..2.").verdict
'unique'
>>> pyhence.explain("@1", order="basic").outcome
'solved'
"""

from . import lab, reasons
from ._commands import (
    explain,
    explain_all,
    generate,
    hint,
    hint_all,
    rate,
    rate_all,
    read,
    read_all,
    solve,
    solve_all,
    verify,
    verify_all,
)
from ._errors import BudgetError, HenceError, InputError, RuleError
from ._grid import Grid, Unit
from ._options import Options
from ._puzzle import Puzzle
from ._results import Answer, Audit, Batch, Hint, Rating, Record, Step, Trace
from ._rules import Finding, Report, Rule, check, eliminate, place, rule, rules
from ._table import Table

__all__ = [
    "Answer",
    "Audit",
    "Batch",
    "BudgetError",
    "Finding",
    "Grid",
    "HenceError",
    "Hint",
    "InputError",
    "Options",
    "Puzzle",
    "Rating",
    "Record",
    "Report",
    "Rule",
    "RuleError",
    "Step",
    "Table",
    "Trace",
    "Unit",
    "check",
    "eliminate",
    "explain",
    "explain_all",
    "generate",
    "hint",
    "hint_all",
    "lab",
    "place",
    "rate",
    "rate_all",
    "read",
    "read_all",
    "reasons",
    "rule",
    "rules",
    "solve",
    "solve_all",
    "verify",
    "verify_all",
]
