"""Tables to time: clean ones, and untidy ones as people really save them."""

from pathlib import Path

import numpy as np
from openpyxl import Workbook


def write_table(folder: Path, rows: int, columns: int, kind: str) -> Path:
    """`kind` is csv, xlsx or untidy: a title, names, a class, gaps and decimal commas."""
    rng = np.random.default_rng(rows)
    X = np.sin(rng.normal(size=(rows, 3)) @ rng.normal(size=(3, columns))).round(5)
    names, file = [f"c{j}" for j in range(columns)], folder / f"{rows}-{kind}.csv"
    if kind == "csv":
        np.savetxt(file, X, "%.5f", ",", header=",".join(names), comments="")
    elif kind == "untidy":
        cells = np.char.replace(np.char.mod("%.4f", 50 + 20 * X), ".", ",").astype(object)
        gaps = rng.random(X.shape) < 0.05 / columns
        cells[gaps] = rng.choice(["", "NA", "k. A."], gaps.sum())
        lines = (f"Probe {i};{'ÄÖÜ'[i % 3]};{';'.join(row)}" for i, row in enumerate(cells))
        head = ["Messreihe", "", ";".join(["Name", "Gruppe", *names])]
        file.write_text("\r\n".join([*head, *lines]), "cp1252")
    else:
        book = Workbook()
        for row in [names, *X.tolist()]:
            book.worksheets[0].append(row)
        book.save(file := file.with_suffix(".xlsx"))
    return file
