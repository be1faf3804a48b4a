"""Searches and proofs, with or without a memory between calls."""

import contextlib
import functools
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, SupportsIndex, TypeGuard, overload

from . import _core
from ._core import Position
from ._families import FamilyVerdict
from ._options import FileName, FileNames, Option, PositionLike, call_with, listed
from ._results import (Explanation, Figure, OpenMove, ProofSummary, RefutedMove, UnprovedRow, Verdict,
                       Verification)
from ._strategies import Strategy
from ._tables import Columns, Conditions, query_of

SampleSize = int | Literal["all"] | None
Numbers = Position | SupportsIndex | Iterable[SupportsIndex]


def _is_file(subject: object) -> TypeGuard[FileName]:
    return isinstance(subject, os.PathLike) or (isinstance(subject, str) and subject.endswith(".h5"))


def _position_in(subject: PositionLike | FileName) -> Position:
    assert not isinstance(subject, os.PathLike)
    return Position(subject)


class Solver:
    """A solver that keeps what it has proved, so that later questions build on earlier ones.

    With `facts` it also reads and adds to that folder, which other runs and people can share. Of several
    folders, the last takes the new facts. Close it, or use it in a `with`, to be sure that all is written.

    `options` are the defaults of its calls, which take the same ones. They are the search options of a
    configuration: moves ("all", "least", "any" or "none"), max_move, time_limit (seconds, or "10m"; one
    minute by default), memory (bytes, or "4G"), threads, scratch, disk, nim, engine, no_theorems and
    portable. None lifts a limit. `progress` is a function that hears, up to twenty times a second, what is
    being done and which share of it is finished, or None.
    """

    def __init__(self, facts: FileNames = None, **options: Option) -> None:
        self._options = options
        self._request({})
        self._solver: _core.Solver | None = _core.Solver([_core.read_path(name) for name in listed(facts)])

    def _request(self, options: dict[str, Option]) -> _core.Call:
        return call_with({**self._options, **options})

    def _open(self) -> _core.Solver:
        if self._solver is None:
            raise ValueError("the Solver is closed")
        return self._solver

    @overload
    def solve(self, position: Numbers, **options: Option) -> Verdict: ...

    @overload
    def solve(self, position: str, **options: Option) -> Any: ...

    def solve(self, position: PositionLike, **options: Option) -> Verdict | FamilyVerdict:
        """Say who wins, and with which moves. If a limit is reached, the verdict names it.

        A family such as "{8,10,n}" is decided for every n, and gives a FamilyVerdict.
        """
        if isinstance(position, str) and _core.is_family(position):
            return FamilyVerdict(self._open().solve_family(position, self._request(options)))
        return self.solve_all([position], **options)[0]

    def solve_all(self, positions: Iterable[PositionLike], **options: Option) -> list[Verdict]:
        """Solve many positions. They share their work, so this is much quicker than one at a time."""
        if isinstance(positions, str | bytes):
            raise TypeError("solve_all takes many positions; solve takes one")
        asked = [Position(position) for position in positions]
        return [Verdict(**fields) for fields in self._open().solve(asked, self._request(options))]

    def explain(self, position: PositionLike, **options: Option) -> Explanation:
        """Search, and say which moves are refuted, which are open, and what the next steps would cost."""
        fields = self._open().explain(Position(position), self._request(options))
        return Explanation(verdict=Verdict(**fields.pop("verdict")),
                           refuted=[RefutedMove(**move) for move in fields.pop("refuted")],
                           open=[OpenMove(**move) for move in fields.pop("open")], **fields)

    def prove(self, subject: PositionLike | FileName, output: FileName, *, table: str | None = None,
              overwrite: bool = False, **options: Option) -> ProofSummary:
        """Write a proof to `output`, for `verify` and for a referee.

        `subject` is a position, a family in n, or a result file: a path, or a name that ends in .h5. Of a
        file it proves the decided rows and listed moves of `table`, or of all tables. Those that it cannot
        prove are in the summary's `unproved`. Raises NotProved if it can prove nothing.
        """
        request = self._request(options)
        output = _core.read_path(output)
        if _is_file(subject):
            result = _core.read_path(subject)
            statement, unproved = self._open().prove_table(result, table, output, overwrite, request)
        elif table is not None:
            raise ValueError("`table` goes with a result file")
        elif isinstance(subject, str) and _core.is_family(subject):
            statement, unproved = self._open().prove_family(subject, output, overwrite, request)
        else:
            statement, unproved = self._open().prove(_position_in(subject), output, overwrite, request)
        return ProofSummary(Path(output), statement, [UnprovedRow(**row) for row in unproved])

    def strategy(self, subject: PositionLike | FileName, depth: int = 1, **options: Option) -> Strategy:
        """Find the winner's answers to the next `depth` moves, from a position or from its proof."""
        request = self._request(options)
        if _is_file(subject):
            return Strategy(self._open().strategy_in_proof(_core.read_path(subject), depth, request))
        return Strategy(self._open().strategy(_position_in(subject), depth, request))

    def plot(self, position: PositionLike, *, caption: str = "", **options: Option) -> Figure:
        """Draw the sieve of an even position."""
        return Figure(self._open().plot(Position(position), caption, self._request(options)))

    def verify(self, file: FileName, *, sample: SampleSize = _core.SAMPLE_ROWS,
               seed: int = _core.SAMPLE_SEED, **options: Option) -> Verification:
        """Check a proof with the independent checker, or a result file. No stored fact is believed.

        Of a result, `sample` rows ("all" or None for all) are drawn by `seed` and solved again by another
        method, with ten seconds for each unless time_limit is given. A proof has no limit unless it is given.
        """
        if isinstance(sample, str) and sample != "all":
            raise ValueError(f"sample is a number of rows, or 'all', and not {sample!r}")
        rows = None if isinstance(sample, str) else sample
        if seed < 0 or (rows is not None and rows < 0):
            raise ValueError("sample and seed cannot be negative")
        own = {key: value for key, value in self._options.items() if key not in ("max_move", "time_limit")}
        request = call_with({**own, **options}, is_for_verify=True)
        limit_is_given = "time_limit" in options
        return Verification(*_core.verify(_core.read_path(file), rows, seed, limit_is_given, request))

    def close(self) -> None:
        """Write the new facts to their folder, and free them. If the write fails, it stays open."""
        if self._solver is not None:
            self._solver.save()
        self._solver = None

    def __enter__(self) -> "Solver":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


@functools.lru_cache(maxsize=1)
def _solver_of(stores: tuple[str, ...], process: int) -> Solver:
    """Keep the last stores open, so that a loop of calls reads each of their files once."""
    return Solver(stores)


@contextlib.contextmanager
def _solver_for_one_call(facts: FileNames) -> Iterator[Solver]:
    # An empty name is left for the Solver to refuse. A dollar sign is doubled, since it reads the name again.
    names = [os.fspath(name) for name in listed(facts)]
    stores = tuple(name and str(_core.read_path(name).absolute()).replace("$", "$$") for name in names)
    solver = _solver_of(stores, os.getpid()) if stores else Solver()
    try:
        yield solver
    finally:
        solver._open().save()


@overload
def solve(position: Numbers, *, facts: FileNames = None, **options: Option) -> Verdict: ...


@overload
def solve(position: str, *, facts: FileNames = None, **options: Option) -> Any: ...


def solve(position: PositionLike, *, facts: FileNames = None, **options: Option) -> Verdict | FamilyVerdict:
    """Say who wins a position, such as [9, 11], or a family, such as "{8,10,n}". Solver lists the options."""
    with _solver_for_one_call(facts) as solver:
        verdict: Verdict | FamilyVerdict = solver.solve(position, **options)
        return verdict


def solve_all(positions: Iterable[PositionLike], *, facts: FileNames = None,
              **options: Option) -> list[Verdict]:
    """Solve many positions, which share their work. Solver lists the options."""
    with _solver_for_one_call(facts) as solver:
        return solver.solve_all(positions, **options)


def explain(position: PositionLike, *, facts: FileNames = None, **options: Option) -> Explanation:
    """Search a position, and say which moves are refuted, which are open, and what they would cost."""
    with _solver_for_one_call(facts) as solver:
        return solver.explain(position, **options)


def prove(subject: PositionLike | FileName, output: FileName, *, table: str | None = None,
          overwrite: bool = False, facts: FileNames = None, **options: Option) -> ProofSummary:
    """Write a proof of a position, a family or a result file to `output`, as Solver.prove does."""
    with _solver_for_one_call(facts) as solver:
        return solver.prove(subject, output, table=table, overwrite=overwrite, **options)


def strategy(subject: PositionLike | FileName, depth: int = 1, *, facts: FileNames = None,
             **options: Option) -> Strategy:
    """Find the winner's answers to the next `depth` moves, from a position or from its proof."""
    with _solver_for_one_call(facts) as solver:
        return solver.strategy(subject, depth, **options)


def plot(subject: PositionLike | FileName, table: str | None = None, *, columns: Columns = None,
         where: Conditions = None, count_by: Columns = None, caption: str = "", facts: FileNames = None,
         **options: Option) -> Figure:
    """Draw the sieve of an even position, or a table of a result file, as `sylver plot` does."""
    if _is_file(subject):
        if options or facts is not None:
            raise ValueError("the options of a search go with a position, and not with a result file")
        query = query_of(table, where, columns, count_by)
        return Figure(_core.plot_table(_core.read_path(subject), query, caption))
    if any(choice is not None for choice in (table, columns, where, count_by)):
        raise ValueError("`table`, `columns`, `where` and `count_by` go with a result file")
    with _solver_for_one_call(facts) as solver:
        return solver.plot(_position_in(subject), caption=caption, **options)


def verify(file: FileName, *, sample: SampleSize = _core.SAMPLE_ROWS, seed: int = _core.SAMPLE_SEED,
           **options: Option) -> Verification:
    """Check a proof or a result file, as Solver.verify does. The answer is true if no fault was found."""
    return Solver().verify(file, sample=sample, seed=seed, **options)
