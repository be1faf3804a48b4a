"""Sylver Coinage: outcomes by proof, and tables of them as data frames.

>>> import sylver
>>> sylver.Position([9, 11]).frobenius
79
>>> sylver.solve("{9,11}").winning_moves
[13, 30]

Bad input raises ValueError, and a failed write OSError. Ctrl-C stops any search.
"""

from ._core import NotProved, Position, __version__
from ._families import FamilyVerdict, Linear, Residue
from ._jobs import Expectation, JobSummary, TableSummary, run
from ._results import (Comparison, Explanation, Figure, OpenMove, ProofSummary, RefutedMove, UnprovedRow,
                       Verdict, Verification)
from ._solver import Solver, explain, plot, prove, solve, solve_all, strategy, verify
from ._store import Additions, Source, Store, StoreSummary
from ._strategies import Reply, Rule, Strategy
from ._tables import compare, configuration, export, read, tables

__all__ = [
    "Additions", "Comparison", "Expectation", "Explanation", "FamilyVerdict", "Figure", "JobSummary",
    "Linear", "NotProved", "OpenMove", "Position", "ProofSummary", "RefutedMove", "Reply", "Residue", "Rule",
    "Solver", "Source", "Store", "StoreSummary", "Strategy", "TableSummary", "UnprovedRow", "Verdict",
    "Verification", "__version__", "compare", "configuration", "explain", "export", "plot", "prove", "read",
    "run", "solve", "solve_all", "strategy", "tables", "verify",
]
