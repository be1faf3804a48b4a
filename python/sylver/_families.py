"""Statements for every n."""

import functools
import html
import operator
from dataclasses import dataclass
from typing import NamedTuple, SupportsIndex

from . import _core
from ._results import Outcome, Verdict


class Linear(NamedTuple):
    """A number that depends on n. The move n + 22 is Linear(1, 22), and the move 14 is Linear(0, 14)."""

    n: int
    plus: int

    def at(self, n: int) -> int:
        """Return its value."""
        return self.n * n + self.plus


@dataclass(frozen=True)
class Residue:
    """What is proved for all large n in one residue class. The fields are as in a Verdict."""

    residue: int
    outcome: Outcome
    winning_moves: list[Linear]
    moves_complete: bool
    reason: str | None
    limit: str | None


class FamilyVerdict:
    """What is proved of a family such as "{8,10,n}", for every n from `first` on. Printing it says so.

    From n = `start` on, `residues[n % period]` holds. The period is the least, and that its least start.
    `limit` is None unless a limit left something open.
    """

    def __init__(self, found: _core.FamilyVerdict) -> None:
        fields = found.fields()
        self._found = found
        self.family: str = fields["family"]
        self.first: int = fields["first"]
        self.period: int = fields["period"]
        self.start: int = fields["start"]
        self.limit: str | None = fields["limit"]
        self.residues = [Residue(winning_moves=[Linear(*move) for move in each.pop("winning_moves")], **each)
                         for each in fields["residues"]]

    @functools.cached_property
    def exceptions(self) -> dict[int, Verdict]:
        """The verdict for each n below `start`."""
        return {n: self.at(n) for n in range(self.first, self.start)}

    def at(self, n: SupportsIndex) -> Verdict:
        """Return the verdict for one n, with no search."""
        if abs(operator.index(n)) >= 2**63:
            raise ValueError("n is beyond 64 bits; `residues` holds for any n")
        return Verdict(**self._found.at(operator.index(n)))

    def export(self, format: str = "text", *, label: str | None = None) -> str:
        """Return the statement as text, as json, or as a proposition in latex."""
        return self._found.formatted(format, label)

    def __str__(self) -> str:
        return self.export().rstrip()

    def __repr__(self) -> str:
        return f"<FamilyVerdict of {self.family}: period {self.period} from n = {self.start}>"

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"
