"""Read a table of a sylver result file into pandas, with h5py alone.

The package sylver does the same with sylver.read(path, name). This is for a machine without it.

Usage: python3 examples/read_with_pandas.py results/tour.h5 pairs
"""

import sys

import h5py
import pandas as pd


def read_column(node: h5py.Group | h5py.Dataset) -> pd.Series:
    """Turn one stored column into a series, with nulls as missing values."""
    if isinstance(node, h5py.Group):
        values, offsets = node["values"][:].tolist(), node["offsets"][:]
        lists = [tuple(values[a:b]) for a, b in zip(offsets, offsets[1:])]
        return pd.Series(lists, dtype=object)

    values = node[:]
    if values.dtype == bool:
        return pd.Series(values)
    is_null = values == node.attrs.get("missing")
    if labels := h5py.check_enum_dtype(node.dtype):
        return pd.Series(values).map({code: name for name, code in labels.items()}).mask(is_null)
    if node.dtype.itemsize == 1:
        return pd.Series(pd.arrays.BooleanArray(values == 1, is_null))
    return pd.Series(pd.arrays.IntegerArray(values, is_null))


def with_unknown_lists_as_nulls(frame: pd.DataFrame) -> pd.DataFrame:
    """Keep an empty list of moves only where the search has shown that there are none."""
    for name in frame.columns.intersection(["winning_moves", "move_heaps", "move_offsets", "open_moves"]):
        is_unknown = (frame[name].map(len) == 0) & ~frame["moves_complete"]
        if name == "open_moves":
            is_unknown &= frame["searched_to"].isna()
        frame.loc[is_unknown, name] = pd.NA
    return frame


def read_table(path: str, name: str) -> pd.DataFrame:
    """Read a whole table, with its columns in their order."""
    with h5py.File(path, "r") as file:
        table = file[name]
        names = table.attrs["columns"].decode().split(",")
        frame = pd.DataFrame({n: read_column(table[n if n in table else f"variables/{n}"]) for n in names})
    return with_unknown_lists_as_nulls(frame)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print(read_table(sys.argv[1], sys.argv[2]).to_string(max_rows=20))
