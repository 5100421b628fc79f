"""Which columns and rows of a table are used, and why the others are not."""

from typing import NamedTuple

import numpy as np

from dimred.checks import Array, Indices, Mask

from ..engine.lists import name_list, names_in
from ..engine.words import InputError, Note, listing, not_a_choice, note, shorten
from .options import Choices, row_numbers
from .table import TEXT_KINDS, Table

MOST_CLASSES = 10  # Each can have a colour and a symbol of its own.
MOSTLY_DISTINCT = 0.75  # With more different values than this share of its rows, a column is names.
SAMPLE_ROWS = 5000  # Enough to tell names from classes
LISTED_ROWS, LISTED_CELLS, LISTED_COLUMNS = 8, 5, 30  # In one message
SAME = 1e-13  # Two floats that are this close, relative to their size, differ only by rounding.


class Selection(NamedTuple):
    """The columns and rows of a table that are used. They may be too few to fit: see `require`."""

    columns: list[int]
    rows: Indices
    names: int | None  # The column that names the rows
    unused: dict[int, str]  # Why each other column of numbers is left out
    aside: dict[int, str]  # Likewise each other row, by its place in the table
    gappy: list[str]  # The chosen columns that have missing values
    notes: list[Note]


def select(table: Table, choices: Choices) -> Selection:
    """Apply the user's choices, then leave out the columns and rows that cannot be fitted."""
    aside = rows_set_aside(table, choices)
    rows = np.delete(np.arange(len(table.lines)), list(aside))
    names = find_names(table, choices.names, rows)
    columns, insisted, unused = wanted_columns(table, choices, names)
    X = table.block(rows, columns)
    unused |= unusable_columns(X, columns, insisted)
    gaps = np.isnan(X)[:, np.array([j not in unused for j in columns], bool)]
    columns = [j for j in columns if j not in unused]
    gappy = [columns[i] for i in np.flatnonzero(gaps.any(axis=0))]
    lost = gaps.any(axis=1)
    fills = choices.gaps == "mean"
    if fills:
        lost &= gaps.all(axis=1)
    aside |= dict.fromkeys(rows[lost].tolist(), "missing")
    rows = rows[~lost]
    if lost.any() and len(rows) >= 2:
        constant = is_constant(table.block(rows, columns))
        unused |= {columns[i]: "constant" for i in np.flatnonzero(constant)}
        columns = [j for j in columns if j not in unused]
    notes = [*row_notes(table, aside, gappy, fills), *column_notes(table, unused)]
    return Selection(columns, rows, names, unused, aside, [table.names[j] for j in gappy], notes)


def rows_set_aside(table: Table, choices: Choices) -> dict[int, str]:
    """The totals and the skipped rows, by their positions, with the reason for each."""
    reasons = dict.fromkeys(table.totals, "total") | dict.fromkeys(
        row_numbers(choices.skip), "skip"
    )
    for line in row_numbers(choices.use):
        reasons.pop(line, None)
    if not reasons:
        return {}
    return {i: reasons[line] for i, line in enumerate(table.lines.tolist()) if line in reasons}


def unusable_columns(X: Array, columns: list[int], insisted: set[int]) -> dict[int, str]:
    """Those of the columns, whose values are X, that are empty, constant or mostly empty."""
    if len(X) < 2:
        return {}
    reasons, sparse = {}, []
    shares_missing, constant = np.isnan(X).mean(axis=0).tolist(), is_constant(X).tolist()
    for j, missing, is_flat in zip(columns, shares_missing, constant, strict=True):
        if missing == 1:
            reasons[j] = "empty"
        elif is_flat:
            reasons[j] = "constant"
        elif missing > 0.5 and j not in insisted:
            sparse.append(j)
    if len(columns) - len(reasons) - len(sparse) >= 2:
        reasons |= dict.fromkeys(sparse, "mostly_empty")
    return reasons


def column_notes(table: Table, unused: dict[int, str]) -> list[Note]:
    """One note for each reason for leaving columns out. The label has a note of its own."""
    notes = []
    for reason in dict.fromkeys(unused.values()):
        if reason != "label":
            names = [table.names[j] for j in sorted(unused) if unused[j] == reason]
            notes.append(note(f"data.{reason}", names=listing(names)))
    return notes


def require(table: Table, selection: Selection, choices: Choices) -> None:
    """Refuse a selection of fewer than two columns."""
    count = len(selection.columns)
    if count >= 2:
        return
    if choices.omit and "unchosen" in selection.unused.values():
        raise InputError("problem.tick", count=count)
    left_out = listing([name for j, name in enumerate(table.names) if j not in selection.columns])
    at_fault = "columns" if choices.columns else None
    raise InputError("problem.few_columns", setting=at_fault, count=count, why=left_out or "–")


def wanted_columns(
    table: Table, choices: Choices, names: int | None
) -> tuple[list[int], set[int], dict[int, str]]:
    """The columns to try, those among them that were asked for by name, and why not the rest."""
    everything = {name: j for j, name in enumerate(table.names)}
    numeric = {name: j for name, j in everything.items() if table.kinds[j] not in TEXT_KINDS}
    listed = [find(name, numeric, "columns") for name in names_in(choices.columns)]
    also = [find(name, numeric, "also") for name in names_in(choices.also)]
    omitted = names_in(choices.omit)
    omit = {find(name, everything, "omit") for name in omitted if name != "*"}
    labels = {find_or_none(table, n, "label") for n in (choices.label, choices.class_column) if n}

    usual = [j for j in numeric.values() if table.kinds[j] == "number"]
    usual = [j for j in usual if j != names and j not in labels]
    kept = [] if "*" in omitted else [j for j in listed or usual if j not in omit]
    chosen = dict.fromkeys(kept + also if listed else sorted(kept + also))

    unused = {}
    for j in numeric.values():
        if j in chosen:
            continue
        if j in labels:
            unused[j] = "label"
        elif table.kinds[j] == "id":
            unused[j] = "counter"
        elif j != names:
            unused[j] = "unchosen"
    return list(chosen), {*listed, *also}, unused


def is_constant(X: Array) -> Mask:
    """Which columns hold one value, up to a computer's rounding: 0.3 and 0.1 + 0.2 are one."""
    low, high = np.fmin.reduce(X), np.fmax.reduce(X)
    return np.asarray(high - low <= SAME * np.fmax(abs(low), abs(high)))


def row_notes(table: Table, aside: dict[int, str], gappy: list[int], fills: bool) -> list[Note]:
    """One note for each reason for leaving rows out, and one for each of the first bad cells."""
    lines: dict[str, list[int]] = {"total": [], "skip": [], "missing": []}
    for i, reason in sorted(aside.items()):
        lines[reason].append(int(table.lines[i]))
    notes = [
        note(f"data.{reason}", rows=listing(lines[reason], LISTED_ROWS))
        for reason in ("total", "skip")
        if lines[reason]
    ]
    if missing := lines["missing"]:
        names, rows = listing([table.names[j] for j in gappy]), listing(missing, LISTED_ROWS)
        key = "data.all_missing" if fills else "data.missing"
        notes.append(note(key, count=len(missing), names=names, rows=rows))
    bad = sorted(
        (i, j) for j in gappy for i in table.bad.get(j, ()) if aside.get(i) in (None, "missing")
    )
    return notes + bad_cell_notes(table, bad)


def bad_cell_notes(table: Table, bad: list[tuple[int, int]]) -> list[Note]:
    """Name a few of the bad cells: each different word once, and then more of the same."""
    first_of_word = {table.texts[j][i]: (i, j) for i, j in reversed(bad)}
    listed = list(dict.fromkeys([*sorted(first_of_word.values()), *bad]))[:LISTED_CELLS]
    return [
        note(
            "data.bad_cell",
            name=shorten(table.names[j]),
            row=int(table.lines[i]),
            value=shorten(table.texts[j][i]),
        )
        for i, j in sorted(listed)
    ]


def find_names(table: Table, name: str, rows: Indices) -> int | None:
    """The column that names the rows: as given, or the first text or IDs that tell them apart."""
    if name:
        return find_or_none(table, name, "names")
    if table.row_names is not None:
        return table.row_names
    sample = rows[:SAMPLE_ROWS]
    texts = [j for j, kind in enumerate(table.kinds) if kind == "text"]
    ids = [j for j, kind in enumerate(table.kinds) if kind == "id"]
    for j in texts + ids:
        if len(set(table.cells(j, sample)) - {""}) > MOSTLY_DISTINCT * len(sample):
            return j
    return None


def find_label(table: Table, name: str, selection: Selection) -> int | None:
    """The column of classes: as given, or text that sorts the rows into groups, best into few."""
    if name:
        return find_or_none(table, name, "label")
    sample = selection.rows[:: 1 + len(selection.rows) // SAMPLE_ROWS]
    texts = [j for j in table.texts if table.is_text(j) and j != selection.names]
    classes = {j: count_classes(table, j, sample) for j in texts}
    groupings = [j for j in texts if classes[j] > 1]

    def rank(j: int) -> tuple[bool, bool]:
        return table.kinds[j] != "class", classes[j] > MOST_CLASSES

    return min(groupings, key=rank, default=None)


def count_classes(table: Table, column: int, rows: Indices) -> int:
    """How many groups a text column sorts the rows into, or 0 if it is mostly blank or names."""
    filled = [cell for cell in table.cells(column, rows) if cell]
    if 2 * len(filled) <= len(rows):
        return 0
    count = len(set(filled))
    are_few = count <= min(MOST_CLASSES, MOSTLY_DISTINCT * len(filled))
    repeat = 2 * count <= len(filled)
    return count if table.kinds[column] == "class" or are_few or repeat else 0


def find_or_none(table: Table, name: str, setting: str) -> int | None:
    """The column that a setting names, or None for `none`."""
    everything = {each: j for j, each in enumerate(table.names)}
    if name == "none" and name not in everything:
        return None
    return find(name, everything, setting)


def find(name: str, among: dict[str, int], setting: str) -> int:
    if name not in among:
        first = list(among)[: LISTED_COLUMNS + 1]
        allowed = listing([name_list([each]) for each in first], LISTED_COLUMNS)
        raise not_a_choice(setting, name, allowed)
    return among[name]
