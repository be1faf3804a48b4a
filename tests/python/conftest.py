import os
import subprocess
import sys
import textwrap

import pytest

import sylver

JOB = """
[[table]]
name = "pairs"
kind = "family"
position = "{m, n}"
for = ["m = 4..6", "n = m+1..9"]
expect = "outcome == N"
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "job.toml").write_text(JOB)
    return tmp_path


@pytest.fixture
def in_new_python():
    """Run a script in an interpreter of its own, which must exit cleanly, and return what it prints."""
    def run(script):
        path = os.path.dirname(os.path.dirname(sylver.__file__))
        done = subprocess.run([sys.executable, "-c", textwrap.dedent(script)], capture_output=True, text=True,
                              timeout=120, env={**os.environ, "PYTHONPATH": path})
        assert done.returncode == 0, done.stderr
        return done.stdout
    return run
