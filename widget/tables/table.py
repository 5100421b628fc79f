"""A table that has been read, and what was found on the way."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import isnan
from typing import Any, Literal, NamedTuple, cast

import numpy as np

from dimred.checks import Array, Indices

from ..engine.words import Note

MAX_BYTES = 50_000_000  # Of a file, and of a workbook once it is unpacked

Kind = Literal["number", "id", "text", "class"]  # A class is text that is known to sort rows.
TEXT_KINDS = ("text", "class")


class SecondTable(NamedTuple):
    """A table that stands under the one that was read."""

    start: int  # The line of its title, or else of its header
    header: int
    rows: str  # Its rows and all later ones, as `use` takes them, if it has the same header


@dataclass
class Found:
    """The reader's decisions so far. They outlive a refusal, so that each can be overruled."""

    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    encoding: str = ""
    decimal: str = ""
    header: list[int] = field(default_factory=list)
    outside: list[tuple[int, list[str]]] = field(default_factory=list)  # Some rows, as written
    # The rest are doubts, which become suggestions.
    spellings: dict[str, str] = field(default_factory=dict)  # Some words, by possible encoding
    possible_header: int | None = None
    second_table: SecondTable | None = None


class Table(NamedTuple):
    """Every row and column that was read. `select` says which of them are used."""

    names: list[str]
    kinds: list[Kind]
    values: Array  # (rows, columns), NaN wherever there is no number
    texts: dict[int, Sequence[str]]  # For the columns that are not all plain numbers
    lines: Indices  # Each row's number in its file
    totals: list[int]  # The lines that only sum up other rows
    bad: dict[int, list[int]]  # By column, the rows whose cell is neither a number nor missing
    notes: list[Note]
    found: Found
    row_names: int | None = None  # The column that is known to name the rows

    def is_text(self, column: int) -> bool:
        return self.kinds[column] in TEXT_KINDS

    def block(self, rows: Indices, columns: list[int]) -> Array:
        """A copy of the values in some rows and columns, stored column by column."""
        by_column = self.values.T
        if columns != list(range(len(by_column))):
            by_column = by_column[columns]
        return by_column.take(rows, axis=1).T

    def cells(self, column: int, rows: Indices) -> list[str]:
        """Some cells as text: a measurement as it was understood, anything else as written."""
        numbers = self.values[rows, column].tolist()
        if column not in self.texts:
            return ["" if isnan(value) else f"{value:.15g}" for value in numbers]
        texts = self.texts[column]
        if self.kinds[column] != "number":
            return [texts[i] for i in rows.tolist()]

        def spell(i: int, value: float) -> str:
            if isnan(value) or (value.is_integer() and texts[i].isdecimal()):
                return texts[i]
            return f"{value:.15g}"

        return list(map(spell, rows.tolist(), numbers))

    def to_json(self) -> bytes:
        """The table as a built site carries it, so that the browser needs no reader for it."""
        texts = {j: list(cells) for j, cells in self.texts.items()}
        fields = self._asdict() | {"found": vars(self.found), "texts": texts}
        return json.dumps(fields, default=np.ndarray.tolist, separators=(",", ":")).encode()

    @classmethod
    def from_json(cls, data: bytes) -> "Table":
        table = cls(**json.loads(data))
        found = Found(**cast(dict[str, Any], table.found))
        if found.second_table:
            found.second_table = SecondTable(*found.second_table)
        return table._replace(
            values=np.array(table.values, float),
            texts={int(j): cells for j, cells in table.texts.items()},
            lines=np.array(table.lines),
            bad={int(j): rows for j, rows in table.bad.items()},
            notes=[Note(*each) for each in table.notes],
            found=found,
        )


class Spelling(Sequence[str]):
    """A column's cells as text, each of which is looked up only when it is asked for."""

    def __init__(self, cell: Callable[[int], str], keys: Indices) -> None:
        self._cell = cell
        self._keys = keys  # For each row, what `cell` takes

    def __len__(self) -> int:
        return len(self._keys)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Spelling(self._cell, self._keys[index])
        return self._cell(int(self._keys[index]))


def unique(given: list[str]) -> list[str]:
    """A name for every column, and no two alike."""
    names: dict[str, None] = {}
    for j, name in enumerate(given, 1):
        name = name or f"column {j}"
        while name in names:
            name = f"{name} ({j})"
        names[name] = None
    return list(names)


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
