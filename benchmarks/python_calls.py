"""Time the Python package: a small search, and reading a large table beside the program's own export.

Usage: PYTHONPATH=build/python python3 benchmarks/python_calls.py
"""

import os
import statistics
import subprocess
import tempfile
import timeit
from pathlib import Path

import sylver


def time_loop_into(store: Path) -> None:
    """Solve 2,000 different positions into one store. If that is linear, each quarter takes as long."""
    triples = {sylver.Position(4, a, b) for a in range(5, 240, 4) for b in range(7, 240, 4)}
    positions = sorted(triples, key=hash)
    for start in range(0, 2000, 500):
        quarter = positions[start:start + 500]
        seconds = timeit.timeit(lambda: [sylver.solve(each, facts=store) for each in quarter], number=1)
        print(f"solve into a store, calls {start + 1} to {start + len(quarter)}: {seconds:.2f} s")


def main() -> None:
    """Print a line for each measurement."""
    solver = sylver.Solver()
    calls = {"solve": lambda: sylver.solve([4, 5, 11]), "Solver.solve": lambda: solver.solve([5, 7])}
    for name, call in calls.items():
        print(f"{name}: {1000 * statistics.median(timeit.repeat(call, number=1, repeat=500)):.2f} ms")
    with tempfile.TemporaryDirectory() as folder:
        time_loop_into(Path(folder, "facts"))
        job = Path(folder, "job.toml")
        job.write_text("[[table]]\nname = 't'\nkind = 'census'\ngenus = '1..25'\n")
        result = sylver.run(job, Path(folder, "job.h5"))
        export = [Path(sylver.__file__).parent / "bin/sylver", Path("export"), result.output]
        with open(os.devnull, "w") as nowhere:
            exporting = timeit.timeit(lambda: subprocess.check_call(export, stdout=nowhere), number=1)
        reading = timeit.timeit(lambda: sylver.read(result), "import gc, pandas; gc.enable()", number=1)
        rows = result.tables[0].rows
        print(f"read, {rows} rows: {reading:.2f} s, {reading / exporting:.2f} times export to CSV")


if __name__ == "__main__":
    main()
