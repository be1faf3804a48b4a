"""Stores of facts."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _core
from ._options import FileName, FileNames, Option, call_with, listed
from ._tables import Columns, Conditions, frame_of, query_of

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Additions:
    """How many facts and claims are new to a store."""

    facts: int
    claims: int


@dataclass(frozen=True)
class Source:
    """A run or a file, and how many facts and claims of a store rest on it."""

    id: str
    name: str
    release: str
    facts: int
    claims: int


@dataclass(frozen=True)
class StoreSummary:
    """What a store holds."""

    p_positions: int
    n_positions: int
    open: int
    """The positions with no outcome, of which some moves are refuted."""
    checked: int
    """The facts that the checker has confirmed."""
    claims: int
    sources: list[Source]
    withdrawn: list[str]
    """The ids of the sources that are withdrawn."""


class Store:
    """A folder of facts, as `sylver facts` manages it. It can stand for its folder, as in solve(facts=store).

    Each call reads the folder anew, so it sees what other processes have added.
    """

    def __init__(self, folder: FileName) -> None:
        self.folder = _core.read_path(folder).absolute()

    def add(self, files: FileNames, **options: Option) -> Additions:
        """Add stores, proofs, results or text tables, and make the folder if need be.

        What is not confirmed within the options' limits comes in as a claim.
        """
        paths = [_core.read_path(name) for name in listed(files)]
        return Additions(*_core.add_to_store(self.folder, paths, call_with(options)))

    def withdraw(self, source: FileName) -> list[str]:
        """Take out the sources with this id or name, and all that rests on them. Return their ids."""
        return _core.withdraw(self.folder, source if isinstance(source, str) else source.__fspath__())

    def compact(self) -> int:
        """Replace the files of the store by one, and return how many they were."""
        return _core.compact(self.folder)

    def summary(self) -> StoreSummary:
        """Count the facts and claims, and list their sources."""
        fields = _core.store_summary(self.folder)
        return StoreSummary(sources=[Source(**source) for source in fields.pop("sources")], **fields)

    def read(self, *, columns: Columns = None, where: Conditions = None) -> "pandas.DataFrame":
        """Return the facts, but no claim, as `read` returns a table."""
        return frame_of(_core.read_store(self.folder, query_of(None, where, columns, None)))

    def __fspath__(self) -> str:
        # Paths are read as a shell would read them, and this one has been read already.
        return str(self.folder).replace("$", "$$")

    def __repr__(self) -> str:
        return f"Store({str(self.folder)!r})"
