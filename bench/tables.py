"""Tables to time: clean ones, and untidy ones as people really save them."""

from pathlib import Path

import numpy as np
from openpyxl import Workbook

from dimred.checks import Array

GAPS_PER_ROW = 0.05


def write_table(folder: Path, rows: int, columns: int, kind: str) -> Path:
    """Write a table that lies on a curved 3-D surface. `kind` is csv, xlsx or untidy."""
    rng = np.random.default_rng(rows)
    X = np.sin(rng.normal(size=(rows, 3)) @ rng.normal(size=(3, columns))).round(5)
    names = [f"c{j}" for j in range(columns)]
    suffix = "xlsx" if kind == "xlsx" else "csv"
    file = folder / f"{rows}-{kind}.{suffix}"
    if kind == "csv":
        np.savetxt(file, X, "%.5f", ",", header=",".join(names), comments="")
    elif kind == "untidy":
        file.write_text(untidy_text(X, names, rng), "cp1252")
    else:
        book = Workbook()
        for row in [names, *X.tolist()]:
            book.worksheets[0].append(row)
        book.save(file)
    return file


def untidy_text(X: Array, names: list[str], rng: np.random.Generator) -> str:
    """A German spreadsheet's export: a title, rows' names, a class, gaps and decimal commas."""
    cells = np.char.replace(np.char.mod("%.4f", 50 + 20 * X), ".", ",").astype(object)
    gaps = rng.random(cells.shape) < GAPS_PER_ROW / len(names)
    cells[gaps] = rng.choice(["", "NA", "k. A."], gaps.sum())
    head = ["Messreihe", "", ";".join(["Name", "Gruppe", *names])]
    lines = (f"Probe {i};{'ÄÖÜ'[i % 3]};{';'.join(row)}" for i, row in enumerate(cells))
    return "\r\n".join([*head, *lines])
