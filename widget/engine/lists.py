"""A list of names in a setting is one line of CSV."""

import csv
from collections.abc import Iterable


def names_in(text: str) -> list[str]:
    """The names in a line of CSV, without blank ones."""
    cells = next(csv.reader([" ".join(text.split())], skipinitialspace=True), [])
    return [name for cell in cells if (name := cell.strip())]


def name_list(names: Iterable[str]) -> str:
    """The names as a line of CSV."""
    return ",".join(map(quoted, names))


def quoted(name: str) -> str:
    if "," in name or '"' in name:
        return '"' + name.replace('"', '""') + '"'
    return name
