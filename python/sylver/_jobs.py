"""Runs a job by the program sylver, so that a failed write cannot harm the interpreter."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._options import PROGRAM_FOLDER, FileName, FileNames, Option, listed, option_texts

_BAD_INPUT = 2
_STOPPED = 75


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


def _summary_of(fields: dict[str, Any]) -> JobSummary:
    tables = [_table_summary_of(table) for table in fields["tables"]]
    return JobSummary(Path(fields["output"]), fields["passed"], tables)


def _run_program(words: list[str]) -> tuple[int, list[str]]:
    """Return the exit status and the lines printed. Progress, which starts with the time, is passed on."""
    lines = []
    with subprocess.Popen([PROGRAM_FOLDER / "sylver", *words], encoding="utf-8", errors="replace",
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT) as process:
        try:
            for line in process.stdout or ():
                if line.startswith("["):
                    print(line, end="", file=sys.stderr)
                else:
                    lines.append(line.rstrip())
        except BaseException:
            # On this signal it saves its work.
            process.terminate()
            process.communicate()
            raise
    return process.returncode, lines


def run(configuration: FileName, output: FileName | None = None, *, overwrite: bool = False,
        facts: FileNames = None, reuse: FileNames = None, **options: Option) -> JobSummary:
    """Classify the tables of a configuration file, as `sylver run` does.

    The options are those of Solver, and beat the file's. After Ctrl-C the work so far is saved, and the
    same call resumes. A counterexample to an `expect` raises nothing; the summary lists it.
    """
    files: dict[str, FileNames] = {"output": output, "facts": facts, "reuse": reuse}
    flags = [f"--{key}={os.fspath(name)}" for key, names in files.items() for name in listed(names)]
    flags += [f"--{key.replace('_', '-')}={text}" for key, text in option_texts(options).items()]
    flags += ["--overwrite"] if overwrite else []
    name = os.fspath(configuration)
    status, lines = _run_program(["run", f"./{name}" if name.startswith("-") else name, "--json", *flags])
    if lines and lines[-1].startswith('{"output"'):
        for notice in lines[:-1]:
            print(notice, file=sys.stderr)
        return _summary_of(json.loads(lines[-1]))
    message = "\n".join(line.removeprefix("sylver: ") for line in lines)
    error = {_BAD_INPUT: ValueError, _STOPPED: InterruptedError}.get(status, OSError)
    raise error(message or f"sylver ended with status {status}")
