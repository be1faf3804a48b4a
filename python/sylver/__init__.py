"""Sylver Coinage: outcomes by proof, and tables of them as data frames.

>>> import sylver
>>> sylver.Position([9, 11]).frobenius
79
>>> sylver.solve("{9,11}").winning_moves
[13, 30]

Bad input raises ValueError, and a failed write OSError. Ctrl-C stops any search.
"""

from ._core import NotProved, Position, __version__
from ._jobs import Expectation, JobSummary, TableSummary, run
from ._results import Explanation, OpenMove, ProofSummary, RefutedMove, UnprovedRow, Verdict, Verification
from ._solver import Solver, explain, prove, solve, solve_all, verify
from ._store import Additions, Source, Store, StoreSummary
from ._tables import configuration, export, read, tables

__all__ = [
    "Additions", "Expectation", "Explanation", "JobSummary", "NotProved", "OpenMove", "Position",
    "ProofSummary", "RefutedMove", "Solver", "Source", "Store", "StoreSummary", "TableSummary", "UnprovedRow",
    "Verdict", "Verification", "__version__", "configuration", "explain", "export", "prove", "read", "run",
    "solve", "solve_all", "tables", "verify",
]
