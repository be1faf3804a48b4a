"""What the functions take: positions, file names, and search options."""

import datetime
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import SupportsFloat, SupportsIndex

from . import _core

PositionLike = _core.Position | str | SupportsIndex | Iterable[SupportsIndex]
FileName = str | os.PathLike[str]
FileNames = FileName | Iterable[FileName] | None
Option = str | SupportsFloat | datetime.timedelta | os.PathLike[str] | None

PROGRAM_FOLDER = Path(__file__).resolve().parent / "bin"
_core.embed(PROGRAM_FOLDER)


def listed(names: FileNames) -> list[FileName]:
    """Return none, one or several file names as a list."""
    if names is None:
        return []
    return [names] if isinstance(names, str | os.PathLike) else list(names)


def _option_text(key: str, value: Option) -> str:
    if isinstance(value, datetime.timedelta):
        value = value.total_seconds()
    if isinstance(value, str | os.PathLike):
        return os.fspath(value)
    if isinstance(value, bool):
        return str(value).lower()
    if value is None:
        return "none"
    if key in ("time_limit", "stop_after", "save_every"):
        return f"{float(value):.3f}s"
    return f"{float(value) / 1024:.3f}K" if key in ("memory", "disk") and value != 0 else str(value)


def option_texts(options: Mapping[str, Option]) -> dict[str, str]:
    """Spell options as a configuration does: None is no limit, and a number is in seconds or bytes."""
    is_unset = ("scratch", "moves", "engine")
    return {key: _option_text(key, value) for key, value in options.items()
            if value is not None or key not in is_unset}
