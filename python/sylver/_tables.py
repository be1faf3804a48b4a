"""Result files as data frames."""

import warnings
from typing import TYPE_CHECKING, Any

from . import _core
from ._options import FileName

if TYPE_CHECKING:
    import pandas


def tables(file: FileName) -> list[str]:
    """Return the names of the tables in a result file."""
    return list(_core.list_tables(_core.read_path(file)))


def configuration(file: FileName) -> str:
    """Return the text of a configuration that makes a result file again."""
    return _core.stored_configuration(_core.read_path(file))


def _only_table(names: list[str]) -> str:
    if len(names) == 1 or names[1:] == [names[0] + "_counts"]:
        return names[0]
    raise ValueError(f"the file has the tables {', '.join(names)}; name one")


def _array_of(column: _core.Column) -> Any:
    import numpy
    import pandas

    if column.kind == "list":
        # Not None, which pandas may print as "None": in a column of moves that reads as "no move".
        lists = column.lists(pandas.NA)
        return numpy.fromiter(lists, dtype=object, count=len(lists))
    values = numpy.frombuffer(column.values(), dtype=numpy.int64)
    is_null = values == _core.NULL
    if column.kind == "label":
        values[is_null] = -1
        labels = pandas.Categorical.from_codes(values, column.labels)
        return labels.remove_categories("none") if "none" in column.labels else labels
    if column.kind == "boolean":
        return pandas.arrays.BooleanArray(values == 1, is_null)
    return pandas.arrays.IntegerArray(values, is_null)


def read(file: FileName, table: str | None = None) -> "pandas.DataFrame":
    """Read a table of a result file. Its name is needed only where the file has several.

    Numbers and truth values are nullable: pandas.NA stands where a value does not apply, or is not known.
    The outcome, reason and limit are categories, so frame.outcome == "P" selects the P-positions. The
    position and its winning moves are lists; the moves are all of them only where moves_complete is true.
    An empty list says that no move wins, and pandas.NA that no winning move is known.
    A table that a limit cut short gives a warning, and has frame.attrs["complete"] false.
    """
    # Importing pandas takes far longer than a small search, so it waits until here.
    import pandas

    file = _core.read_path(file)
    is_complete = _core.list_tables(file)
    name = _only_table(list(is_complete)) if table is None else table
    columns = {column.name: _array_of(column) for column in _core.read_columns(file, name)}
    frame = pandas.DataFrame(columns, copy=False)
    frame.attrs.update(table=name, complete=is_complete[name])
    if not is_complete[name]:
        warnings.warn(f"the table {name} is incomplete: a limit cut some positions short", stacklevel=2)
    return frame
