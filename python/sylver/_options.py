"""What the functions take: positions, file names, and search options."""

import datetime
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import SupportsFloat, SupportsIndex

from . import _core

PositionLike = _core.Position | str | SupportsIndex | Iterable[SupportsIndex]
FileName = str | os.PathLike[str]
FileNames = FileName | Iterable[FileName] | None
Progress = Callable[[str, float | None], object]
Option = str | SupportsFloat | datetime.timedelta | os.PathLike[str] | Progress | None

PROGRAM_FOLDER = Path(__file__).resolve().parent / "bin"
_core.embed(PROGRAM_FOLDER, True)


def listed(names: FileNames) -> list[FileName]:
    """Return none, one or several file names as a list."""
    if names is None:
        return []
    return [names] if isinstance(names, str | os.PathLike) else list(names)


def option_text(key: str, value: object) -> str:
    """Spell a value as a configuration does: None is no limit, and a number is in seconds or bytes."""
    if isinstance(value, datetime.timedelta):
        value = value.total_seconds()
    if isinstance(value, str | os.PathLike):
        return str(os.fspath(value))
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    unit = _core.value_name_of(key)
    if isinstance(value, SupportsFloat) and unit == "TIME":
        return f"{float(value):.3f}s"
    if isinstance(value, SupportsFloat) and unit == "SIZE" and value != 0:
        return f"{float(value) / 1024:.3f}K"
    return str(value)


def is_given(key: str, value: object) -> bool:
    """Say whether an option has a value. For one that is no limit, None leaves the default."""
    return value is not None or _core.value_name_of(key) in ("N", "TIME", "SIZE", "")


def option_texts(options: Mapping[str, object]) -> dict[str, str]:
    """Spell the options that are given."""
    return {key: option_text(key, value) for key, value in options.items() if is_given(key, value)}


def call_with(options: Mapping[str, Option], is_for_verify: bool = False) -> _core.Call:
    """Check the options of one call."""
    others = dict(options)
    progress = others.pop("progress", None)
    if progress is not None and not callable(progress):
        raise TypeError("progress is a function of an activity and a share")
    return _core.Call(option_texts(others), progress, is_for_verify)
