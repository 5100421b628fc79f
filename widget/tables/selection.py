"""Which columns and rows of a table are used, and why the others are not."""

import csv
from typing import NamedTuple

import numpy as np

from dimred.checks import Indices

from ..words import InputError, Note, listing, note, shorten
from .table import Column, Table

MOST_CLASSES = 10


class Selection(NamedTuple):
    columns: list[int]
    rows: Indices
    label: int | None
    gappy: list[str]  # The chosen columns that have missing values
    notes: list[Note]


def quote(name: str) -> str:
    """A name as it is written in the `columns` setting, which is one line of CSV."""
    return '"' + name.replace('"', '""') + '"' if "," in name or '"' in name else name


def can_label(column: Column) -> bool:
    values = column.texts if column.numbers is None else column.numbers[column.numbers > -np.inf]
    return column.numbers is None or len(set(values[:2000])) <= MOST_CLASSES  # type: ignore[index]


def select(table: Table, columns: str, label: str) -> Selection:
    """`columns` and `label` are the settings: names, or empty to let the table decide."""
    everything = list(enumerate(table.columns))
    numeric = {c.name: j for j, c in everything if c.numbers is not None}
    label_at, notes = find_label(table, label), []

    if columns:
        names = next(csv.reader([" ".join(columns.split())], skipinitialspace=True))
        chosen = list(dict.fromkeys(find(n.strip(), numeric, "columns") for n in names))
    else:
        chosen = [j for j in numeric.values() if j != label_at and not table.columns[j].counter]
    for j, column in everything:
        if column.typo and (j in chosen or column.numbers is None):
            cell = {"name": column.name, "row": column.typo[0], "value": shorten(column.typo[1])}
            if j in chosen:
                raise InputError("problem.typo", setting=None, **cell)
            notes.append(note("data.mixed", **cell))

    left_out = {
        "counter": [c.name for j, c in everything if c.counter and j not in chosen],
        "text": [c.name for j, c in everything if c.numbers is None and j != label_at],
        "unchosen": [
            name
            for name, j in numeric.items()
            if j not in chosen and j != label_at and not table.columns[j].counter
        ],
    }

    def leave_out(reason: str, unusable: list[bool]) -> None:
        names = [table.columns[j].name for j, bad in zip(chosen, unusable, strict=True) if bad]
        left_out[reason] = left_out.get(reason, []) + names
        chosen[:] = [j for j, bad in zip(chosen, unusable, strict=True) if not bad]
        if len(chosen) < 2:
            why = listing([name for names in left_out.values() for name in names]) or "–"
            at_fault = "columns" if columns else None
            raise InputError("problem.few_columns", setting=at_fault, count=len(chosen), why=why)

    leave_out("empty", [bool(np.isnan(table.matrix([j])).all()) for j in chosen])
    # Constant columns go first, so that a gap in one of them costs no row.
    X = table.matrix(chosen)
    leave_out("constant", (np.fmin.reduce(X) == np.fmax.reduce(X)).tolist())
    X = table.matrix(chosen)
    mostly_empty = np.isnan(X).mean(axis=0) > 0.5
    if not columns and 2 <= (~mostly_empty).sum() < len(chosen):  # One would cost most rows.
        leave_out("mostly_empty", mostly_empty.tolist())
        X = X[:, ~mostly_empty]
    missing = np.isnan(X)
    gappy = [table.columns[chosen[j]].name for j in np.flatnonzero(missing.any(axis=0))]
    incomplete = missing.any(axis=1)
    if incomplete.any():
        lines = table.lines[incomplete].tolist()
        notes.append(
            note("data.missing", count=len(lines), names=listing(gappy), rows=listing(lines, 8))
        )
        if len(X) - len(lines) >= 2:
            leave_out("constant", (np.ptp(X[~incomplete], axis=0) == 0).tolist())

    notes += [note(f"data.{why}", names=listing(names)) for why, names in left_out.items() if names]
    if label_at is not None:
        notes.insert(0, note("data.label", name=table.columns[label_at].name))
    return Selection(chosen, np.flatnonzero(~incomplete), label_at, gappy, notes)


def find_label(table: Table, name: str) -> int | None:
    """Without a name, a text column that sorts most rows into groups, and best of all into few."""
    everything = {c.name: j for j, c in enumerate(table.columns)}
    if name:
        return (
            None if name == "none" and name not in everything else find(name, everything, "label")
        )
    groupings = []
    for j, column in enumerate(table.columns):
        filled = list(filter(None, column.texts or ()))
        classes = len(set(filled))
        if 2 * len(filled) > len(table.lines) and classes <= max(MOST_CLASSES, len(filled) / 2):
            groupings.append((classes > MOST_CLASSES, j))
    return min(groupings)[1] if groupings else None


def find(name: str, among: dict[str, int], setting: str) -> int:
    if name not in among:
        allowed = listing(list(among), 30)
        raise InputError(
            "problem.choice", setting=setting, name=setting, value=shorten(name), allowed=allowed
        )
    return among[name]
