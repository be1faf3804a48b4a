"""What a search, a proof and a check give back."""

import html
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from . import _core
from ._core import Position
from ._options import FileName

Outcome = Literal["P", "N", "unknown"]


@dataclass(frozen=True)
class Verdict:
    """What is proved about a position. Printing it says so in words."""

    position: Position
    outcome: Outcome
    """P if the player to move loses, and N if that player wins."""
    winning_moves: list[int]
    moves_complete: bool
    """Whether it is proved that no other move wins."""
    reason: str | None
    """The method or theorem behind the outcome."""
    limit: str | None
    """What cut the search short, if anything did."""
    nim_value: int | None
    searched_to: int | None
    """In an infinite position, every move up to this one is decided, but for open_moves."""
    open_moves: list[int]
    period: int | None
    """With gcd 2, the period of the odd moves. It holds from the move period_start on."""
    period_start: int | None
    text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text.rstrip()

    def _repr_html_(self) -> str:
        words = html.escape(str(self)).replace("\n", "<br>")
        return f"<p>{words}</p>{_core.residue_grid_html(self.position, self.winning_moves)}"


@dataclass(frozen=True)
class RefutedMove:
    """A move that loses, and a winning reply to it if one is known."""

    move: int
    answer: int | None


@dataclass(frozen=True)
class OpenMove:
    """A move that is not decided, and the estimated cost of the next step on it."""

    move: int
    position: Position
    p_is_provable: bool
    """Whether the position that it reaches could be proved P, so that the move could be shown to win."""
    core_seconds: float
    memory_bytes: int
    next_move: int | None
    """The reply that the next step tries, where it does not search the whole position."""


@dataclass(frozen=True)
class Explanation:
    """What is known of a position, and what is in the way. Printing it gives a table of the open moves."""

    verdict: Verdict
    p_is_provable: bool
    refuted: list[RefutedMove]
    open: list[OpenMove]
    """The most promising first."""
    listed_to: int
    """Every legal move up to this one is refuted, open or winning."""
    later_moves_lose: bool
    text: str = field(repr=False, compare=False)
    whole_core_seconds: float | None = None
    """The estimated cost of deciding all moves of an open position that is finite, or short with gcd 2."""
    whole_memory_bytes: int | None = None
    stealing_move: int | None = None
    """Where only strategy stealing shows the outcome: this move wins, or one that eliminates it does."""

    @property
    def position(self) -> Position:
        """The position that was asked about."""
        return self.verdict.position

    @property
    def outcome(self) -> Outcome:
        """That of the verdict."""
        return self.verdict.outcome

    def __str__(self) -> str:
        return self.text.rstrip()

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.text)}</pre>"


@dataclass(frozen=True)
class UnprovedRow:
    """A row of a table, or one of its winning moves, that the table's proof does not show."""

    position: Position
    move: int | None
    cause: str


@dataclass(frozen=True)
class ProofSummary:
    """A proof that was written. It can stand for its file, as in verify(prove(...))."""

    path: Path
    statement: str
    unproved: list[UnprovedRow]

    def __fspath__(self) -> str:
        return str(self.path)


@dataclass(frozen=True)
class Verification:
    """The outcome of a check. It is true if the proof is valid, or no fault was found in the result."""

    valid: bool
    complete: bool
    """Whether everything in the file was checked, and no row is unknown."""
    report: str

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return self.report.rstrip()


@dataclass(frozen=True)
class Comparison:
    """How many rows of their table are of each kind. It is true if none disagrees."""

    agree: int
    disagree: int
    undecided: int
    absent: int
    """The rows that are not in our tables."""
    report: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.disagree == 0

    def __str__(self) -> str:
        return self.report.rstrip()

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.report)}</pre>"


@dataclass(frozen=True)
class Figure:
    """A plot. It shows itself in a notebook."""

    svg: str = field(repr=False)

    def save(self, output: FileName, *, overwrite: bool = False) -> None:
        """Write it to a file whose name ends in .svg. Without `overwrite`, only a figure is replaced."""
        _core.save_figure(_core.read_path(output), overwrite, self.svg)

    def _repr_svg_(self) -> str:
        return self.svg
