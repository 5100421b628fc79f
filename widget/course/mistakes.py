"""Reading a course's files, and saying where a mistake in them is."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import chardet

from ..engine.words import InputError, shorten

UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16"]
KINDS = {
    bool: "true or false",
    int: "a whole number",
    str: "text in quotes",
    list: "a list",
    dict: "a table",
}


class Mistake(ValueError):
    """What is wrong with a value. `at` adds its key."""


@contextmanager
def at(key: object) -> Iterator[None]:
    try:
        yield
    except (InputError, Mistake, OSError, UnicodeError) as error:
        raise Mistake(f"{key}: {error}") from None


def read_text(path: Path) -> str:
    """UTF-8, or the UTF-16 that PowerShell's `>` writes."""
    data = path.read_bytes()
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=UNICODE, no_match_encoding=None
    )
    if found["encoding"] is None:
        raise Mistake("it must be saved as UTF-8.")
    return data.decode(found["encoding"]).lstrip("\ufeff").replace("\r\n", "\n")


def check_keys(table: Any, kinds: Mapping[str, type], required: tuple[str, ...] = ()) -> None:
    if not isinstance(table, dict):
        raise Mistake(f"it must be a table with the keys: {', '.join(kinds)}.")
    for key, value in table.items():
        if key not in kinds:
            raise Mistake(f"there is no key “{shorten(key)}”; the keys are: {', '.join(kinds)}.")
        if kinds[key] is not object and type(value) is not kinds[key]:
            raise Mistake(f"{key} must be {KINDS[kinds[key]]}.")
    for key in required:
        if key not in table:
            raise Mistake(f"the key {key} is missing.")
