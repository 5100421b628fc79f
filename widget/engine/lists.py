"""A list of names in a setting is one line of CSV."""

import csv
from collections.abc import Iterable


def names_in(text: str) -> list[str]:
    cells = next(csv.reader([" ".join(text.split())], skipinitialspace=True), [])
    return [name for cell in cells if (name := cell.strip())]


def name_list(names: Iterable[str]) -> str:
    return ",".join('"' + n.replace('"', '""') + '"' if "," in n or '"' in n else n for n in names)
