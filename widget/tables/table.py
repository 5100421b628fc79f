"""A table that has been read, what was found on the way, and the limits on its size."""

import json
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from dimred.checks import Array, Indices

from ..engine.words import InputError, Note

MAX_BYTES, MAX_SHORT_SIDE, MAX_LONG_SIDE, MAX_CELLS = 50_000_000, 1_024, 200_000, 10_000_000

Kind = Literal["number", "id", "text", "class"]  # A class is text that is known to sort rows.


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
    names: list[str]
    kinds: list[Kind]
    values: Array  # (rows, columns), NaN wherever there is no number
    texts: dict[int, list[str]]  # For the columns that are not all plain numbers
    lines: Indices  # Each row's number in its file
    totals: list[int]  # The lines that only sum up other rows
    bad: dict[int, list[int]]  # By column, the rows whose cell is neither a number nor missing
    notes: list[Note]
    found: Found
    row_names: int | None = None  # The column that is known to name the rows

    def is_text(self, column: int) -> bool:
        return self.kinds[column] in ("text", "class")

    def cells(self, column: int, rows: Indices) -> list[str]:
        """As text: a measurement as it was understood, and anything else as it was written."""
        written, numbers = self.texts.get(column), self.values[rows, column].tolist()
        if written is None:
            return ["" if v != v else f"{v:.15g}" for v in numbers]
        measured = self.kinds[column] == "number"
        return [
            f"{v:.15g}" if measured and v == v and not written[i].isdecimal() else written[i]
            for i, v in zip(rows.tolist(), numbers, strict=True)
        ]

    def to_json(self) -> bytes:
        fields = self._replace(found=vars(self.found))  # type: ignore[arg-type]
        return json.dumps(fields, default=np.ndarray.tolist, separators=(",", ":")).encode()

    @classmethod
    def from_json(cls, data: bytes) -> "Table":
        names, kinds, values, texts, lines, totals, bad, notes, found, named = json.loads(data)
        texts, bad = ({int(j): cells for j, cells in each.items()} for each in (texts, bad))
        values, lines, notes = np.array(values, float), np.array(lines), [Note(*n) for n in notes]
        found = Found(**found)
        if found.second_table:
            found.second_table = SecondTable(*found.second_table)
        return cls(names, kinds, values, texts, lines, totals, bad, notes, found, named)


def check_size(rows: int, columns: int, raw: bool = False) -> None:
    """A raw size includes titles, names and notes, so it is refused only if clearly too large."""
    rows, columns = max(rows - 100 * raw, 0), max(columns - 20 * raw, raw)
    if rows > MAX_LONG_SIDE:
        raise InputError("problem.rows", limit=f"{MAX_LONG_SIDE:,}")
    if columns > MAX_LONG_SIDE:
        raise InputError("problem.columns", limit=f"{MAX_LONG_SIDE:,}")
    if min(rows, columns) > MAX_SHORT_SIDE:
        raise InputError("problem.sides", limit=f"{MAX_SHORT_SIDE:,}")
    if rows * columns > MAX_CELLS:
        raise InputError("problem.cells", limit=f"{MAX_CELLS:,}")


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
