"""Jobs, from a file or a dict."""

import os
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _core
from ._job_process import run_in_child
from ._options import FileName, FileNames, Option, Progress, listed, option_texts
from ._toml import toml_of


@dataclass(frozen=True)
class Expectation:
    """In how many rows a table's `expect` holds, fails and is undecided."""

    text: str
    holds: int
    fails: int
    undecided: int
    counterexamples: list[str]
    """The first few, in words."""


@dataclass(frozen=True)
class TableSummary:
    """The tallies of one table."""

    name: str
    rows: int
    p_positions: int
    n_positions: int
    unknown: int
    limited: dict[str, int]
    """How many positions each limit cut short."""
    expectation: Expectation | None


@dataclass(frozen=True)
class JobSummary:
    """A finished job. It can stand for its file, as in read(run("job.toml"))."""

    output: Path
    passed: bool
    """False if an `expect` has a counterexample, or if under strict a row is cut short."""
    tables: list[TableSummary]

    def __fspath__(self) -> str:
        return str(self.output)


def _table_summary_of(fields: dict[str, Any]) -> TableSummary:
    if fields["expectation"] is not None:
        fields["expectation"] = Expectation(**fields["expectation"])
    return TableSummary(**fields)


def _log_now_and_then() -> Progress:
    """Return a function that prints a line after ten seconds, and later at most one in two minutes."""
    start = time.monotonic()
    due = 10.0

    def log(activity: str, share: float | None) -> None:
        nonlocal due
        elapsed = time.monotonic() - start
        if elapsed >= due:
            print(f"[{elapsed:.0f} s] {f'{share:.0%} ' if share else ''}{activity}", file=sys.stderr)
            due = elapsed + min(max(elapsed / 2, 10), 120)
    return log


def run(configuration: FileName | Mapping[str, Any], output: FileName | None = None, *,
        overwrite: bool = False, facts: FileNames = None, reuse: FileNames = None,
        progress: Progress | None = None, **options: Option) -> JobSummary:
    """Classify the tables of a configuration, as `sylver run` does.

    The configuration is a file, or a dict with the same keys, such as {"table": [{"name": "t", ...}]}. The
    options are those of Solver, and beat its own. Without `progress`, a line is printed now and then. After
    Ctrl-C the work so far is saved, and the same call resumes. A counterexample to an `expect` raises
    nothing; the summary lists it.
    """
    if not isinstance(configuration, Mapping):
        name, text = str(_core.read_path(configuration)), None
    elif output is None and configuration.get("output") is None:
        raise ValueError("a configuration that is a dict needs an output")
    else:
        name, text = "<dict>", toml_of(configuration)
    files: dict[str, FileNames] = {"output": output, "facts": facts, "reuse": reuse}
    keys = [(key, os.fspath(file)) for key, names in files.items() for file in listed(names)]
    keys += option_texts({**options, "overwrite": bool(overwrite)}).items()
    path, passed, tables = run_in_child((name, text, keys), progress or _log_now_and_then())
    return JobSummary(Path(path), passed, [_table_summary_of(table) for table in tables])
