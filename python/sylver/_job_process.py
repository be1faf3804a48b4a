"""Runs a job in a second interpreter.

After a failed write HDF5 1.10 crashes its process at exit, and a job writes for hours. So the job gets a
process of its own, which leaves by os._exit. It sends back pairs of a kind and a value, as pickles.
"""

import os
import pickle
import signal
import subprocess
import sys
import warnings
from typing import Any, NoReturn

from . import _core
from ._options import PROGRAM_FOLDER, Progress

_START = "import sys; sys.path.insert(0, sys.argv[1]); from sylver._job_process import serve; serve()"
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGUSR1, signal.SIGUSR2,
                 signal.SIGALRM, signal.SIGXCPU)

JobArguments = tuple[str, str | None, list[tuple[str, str]]]
JobFields = tuple[os.PathLike[str], bool, list[dict[str, Any]]]


def run_in_child(arguments: JobArguments, progress: Progress) -> JobFields:
    """Return what _core.run_job returns there, and raise and warn as it does."""
    # With -I, no file of the user's can pass for a module.
    command = [sys.executable, "-I", "-c", _START, str(PROGRAM_FOLDER.parents[1])]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdin is not None and child.stdout is not None
        try:
            pickle.dump(arguments, child.stdin)
            child.stdin.flush()
            kind, value = pickle.load(child.stdout)
            while kind in ("progress", "warning"):
                if kind == "progress":
                    progress(*value)
                else:
                    warnings.warn(value, stacklevel=3)
                kind, value = pickle.load(child.stdout)
        except (EOFError, pickle.UnpicklingError):
            raise OSError(f"the job's process ended with status {child.wait()}") from None
        except BaseException:
            # On this signal it saves its work.
            child.terminate()
            child.communicate()
            raise
    if kind == "error":
        raise value
    fields: JobFields = value
    return fields


def _stop(*_: object) -> NoReturn:
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise InterruptedError("stopped, with the work so far saved; the same call resumes")


def serve() -> NoReturn:
    """Be the child."""
    def send(kind: str, value: object) -> None:
        sys.stdout.buffer.write(pickle.dumps((kind, value)))
        sys.stdout.buffer.flush()

    try:
        for number in _STOP_SIGNALS:
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
                signal.signal(number, _stop)
        warnings.simplefilter("always")
        warnings.showwarning = lambda message, *_, **__: send("warning", str(message))
        _core.embed(PROGRAM_FOLDER, False)
        configuration, text, options = pickle.load(sys.stdin.buffer)
        send("done", _core.run_job(configuration, text, options, lambda *news: send("progress", news)))
    except Exception as error:
        send("error", error if isinstance(error, ValueError | OSError) else OSError(str(error)))
    finally:
        os._exit(0)
