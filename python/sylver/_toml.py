"""Writes a configuration that was given as a dict. The library checks it, as it would a file."""

import json
import numbers
from collections.abc import Iterable, Mapping
from typing import Any

from ._core import Position, value_name_of
from ._options import is_given, option_text


def _quoted(text: str) -> str:
    # A string of JSON is one of TOML too.
    return json.dumps(text, ensure_ascii=False)


def _value(key: str, value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, numbers.Integral) and value_name_of(key) not in ("TIME", "SIZE"):
        return str(int(value))
    if isinstance(value, range) and key != "position":
        if value.step < 0 or not value:
            raise ValueError(f"{key}: {value} is empty or runs down")
        return _quoted(f"{value[0]}..{value[-1]} step {value.step}")
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Position):
        return f"[{', '.join(_value('position', item) for item in value)}]"
    return _quoted(option_text(key, value))


def _keys(section: Mapping[str, Any]) -> list[str]:
    return [f"{key if key.isidentifier() else _quoted(key)} = {_value(key, value)}"
            for key, value in section.items()
            if value is not None or (value_name_of(key) and is_given(key, value))]


def toml_of(configuration: Mapping[str, Any]) -> str:
    """Return the text. A dict within it is a section, and a list of dicts is one for each."""
    def is_list_of_sections(value: object) -> bool:
        return isinstance(value, list | tuple) and any(isinstance(item, Mapping) for item in value)

    plain = {key: value for key, value in configuration.items()
             if not isinstance(value, Mapping) and not is_list_of_sections(value)}
    lines = _keys(plain)
    for key, value in configuration.items():
        name = key if key.isidentifier() else _quoted(key)
        if isinstance(value, Mapping):
            lines += [f"[{name}]", *_keys(value)]
        for section in value if is_list_of_sections(value) else ():
            if not isinstance(section, Mapping):
                raise ValueError(f"{key}: {section!r} is no dict")
            lines += [f"[[{name}]]", *_keys(section)]
    return "\n".join(lines) + "\n"
