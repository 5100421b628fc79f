"""Reading a course's text and TOML files, and checking the keys of a TOML table."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import chardet

from ..engine.words import shorten
from .errors import ConfigError

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16"]
TYPE_NAMES = {
    bool: "true or false",
    int: "a whole number",
    str: "text in quotes",
    list: "a list",
    dict: "a table",
}


def read_text(path: Path) -> str:
    """Read a file that is in UTF-8, or in the UTF-16 that PowerShell's `>` writes."""
    data = path.read_bytes()
    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, no_match_encoding=None
    )["encoding"]
    if encoding is None:
        raise ConfigError("it must be saved as UTF-8.")
    return data.decode(encoding).lstrip("\ufeff").replace("\r\n", "\n")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(f'{error}. Text goes in straight "quotes", and paths use /.') from None


def check_keys(table: Any, types: Mapping[str, type], required: tuple[str, ...] = ()) -> None:
    """Refuse a key that is unknown, missing or of the wrong type. `object` allows any type."""
    allowed = ", ".join(types)
    if not isinstance(table, dict):
        raise ConfigError(f"it must be a table with the keys: {allowed}.")
    for key, value in table.items():
        if key not in types:
            raise ConfigError(f"there is no key “{shorten(key)}”; the keys are: {allowed}.")
        if types[key] is not object and type(value) is not types[key]:
            raise ConfigError(f"{key} must be {TYPE_NAMES[types[key]]}.")
    for key in required:
        if key not in table:
            raise ConfigError(f"the key {key} is missing.")
