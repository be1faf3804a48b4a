"""Result files, as data frames and as text."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _core
from ._options import FileName
from ._results import Comparison

if TYPE_CHECKING:
    import pandas

Columns = str | Iterable[str] | None
Conditions = str | Iterable[str] | None


def tables(file: FileName) -> list[str]:
    """Return the names of the tables in a result file."""
    return _core.list_tables(_core.read_path(file))


def configuration(file: FileName) -> str:
    """Return the text of a configuration that makes a result file again."""
    return _core.stored_configuration(_core.read_path(file))


def query_of(table: str | None, where: Conditions, columns: Columns, count_by: Columns,
             sort: Columns = None) -> _core.Query:
    """Join lists of columns with commas, and of conditions with `and`, as the flags have them."""
    def joined(names: Columns) -> str | None:
        return names if names is None or isinstance(names, str) else ",".join(names)
    if where is not None and not isinstance(where, str):
        where = " and ".join(f"({condition})" for condition in where) or None
    return _core.Query(table, where, joined(columns), joined(count_by), joined(sort))


def _array_of(column: _core.Column) -> Any:
    import numpy
    import pandas

    if column.kind == "list":
        # Not None, which pandas may print as "None": in a column of moves that reads as "no move".
        lists = column.lists(pandas.NA)
        return numpy.fromiter(lists, dtype=object, count=len(lists))
    if column.kind == "decimal":
        return pandas.array(column.decimals, dtype="Float64")
    values = numpy.frombuffer(column.values(), dtype=numpy.int64)
    is_null = values == _core.NULL
    if column.kind == "label":
        values[is_null] = -1
        labels = pandas.Categorical.from_codes(values, column.labels)
        return labels.remove_categories("none") if "none" in column.labels else labels
    if column.kind == "boolean":
        return pandas.arrays.BooleanArray(values == 1, is_null)
    return pandas.arrays.IntegerArray(values, is_null)


def frame_of(table: _core.Table) -> "pandas.DataFrame":
    """Convert a table. Importing pandas takes far longer than a small search, so it waits until here."""
    import pandas

    frame = pandas.DataFrame({column.name: _array_of(column) for column in table.columns}, copy=False)
    frame.attrs.update(table=table.name, complete=table.complete)
    return frame


def read(file: FileName, table: str | None = None, *, columns: Columns = None, where: Conditions = None,
         count_by: Columns = None, sort: Columns = None) -> "pandas.DataFrame":
    """Read a table of a result file. Its name is needed only where the file has several.

    `where` keeps the rows for which an expression holds, as in "gcd == 1". `columns` are stored or computed,
    as in ["position", "type", "least=min(winning_moves)"]. `count_by` gives, in place of the rows, the counts
    for each value of some columns. `sort` orders the rows, as in "m,-n". Of a job that is not finished, it
    reads the rows so far.

    Numbers and truth values are nullable: pandas.NA stands where a value does not apply, or is not known.
    The outcome, reason and limit are categories, so frame.outcome == "P" selects the P-positions. The
    position and its winning moves are lists; the moves are all of them only where moves_complete is true.
    An empty list says that no move wins, and pandas.NA that no winning move is known.
    A table that a limit cut short gives a warning, and has frame.attrs["complete"] false.
    """
    query = query_of(table, where, columns, count_by, sort)
    return frame_of(_core.read_result(_core.read_path(file), query))


def export(file: FileName, table: str | None = None, *, format: str = "csv", layout: str = "rows",
           columns: Columns = None, where: Conditions = None, count_by: Columns = None, sort: Columns = None,
           caption: str | None = None, latex_caption: str | None = None, label: str | None = None) -> str:
    """Return a table as `sylver export` prints it. The rows and columns are chosen as in `read`.

    The formats are csv, tsv, json, markdown, latex, html and bfile. The layouts are rows, list, grid and
    replies.
    """
    query = query_of(table, where, columns, count_by, sort)
    return _core.export_table(_core.read_path(file), query, format, layout, caption, latex_caption, label)


def compare(file: FileName, theirs: FileName, table: str | None = None, *,
            columns: Columns = None) -> Comparison:
    """Hold someone else's table, in text or as a result, against a result file, as `sylver compare` does."""
    query = query_of(table, None, columns, None)
    return Comparison(*_core.compare_tables(_core.read_path(file), _core.read_path(theirs), query))
