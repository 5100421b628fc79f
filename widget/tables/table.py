"""A table that has been read: named columns of numbers or of text."""

import json
from typing import NamedTuple

import numpy as np

from dimred.checks import Array, Indices

from ..words import Note

MAX_BYTES, MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 50_000_000, 200_000, 1_024, 10_000_000


class Column(NamedTuple):
    name: str
    numbers: Array | None  # NaN where a value is missing; None for text
    texts: list[str] | None = None
    typo: tuple[int, str] | None = None  # The first row, and cell, that is unlike the rest
    counter: bool = False  # It only numbers or identifies the rows.

    def labels(self) -> list[str]:
        if self.numbers is None:
            return self.texts or []
        return ["" if v != v else f"{v:.12g}" for v in self.numbers.tolist()]


class Table(NamedTuple):
    columns: list[Column]
    lines: Indices  # Each row's number in its file
    notes: list[Note]

    def matrix(self, columns: list[int]) -> Array:
        return np.array([self.columns[j].numbers for j in columns]).T

    def to_json(self) -> bytes:
        return json.dumps(self, default=np.ndarray.tolist, separators=(",", ":")).encode()

    @classmethod
    def from_json(cls, data: bytes) -> "Table":
        columns, lines, notes = json.loads(data)
        return cls(
            [Column(name, v and np.array(v, dtype=float), *rest) for name, v, *rest in columns],
            np.array(lines),
            [Note(*n) for n in notes],
        )
