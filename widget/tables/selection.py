"""Which columns and rows of a table are used, and why the others are not."""

from typing import NamedTuple

import numpy as np

from dimred.checks import Array, Indices, Mask

from ..engine.lists import name_list, names_in
from ..engine.words import InputError, Note, listing, note, shorten
from .options import Choices, row_numbers
from .table import Table

MOST_CLASSES = 10


class Selection(NamedTuple):
    """It may hold too few columns or rows to fit: see `require`."""

    columns: list[int]
    rows: Indices
    names: int | None  # The column that names the rows
    unused: dict[int, str]  # Why each other column of numbers is left out
    aside: dict[int, str]  # Likewise each other row, by its place in the table
    gappy: list[str]  # The chosen columns that have missing values
    notes: list[Note]


def select(table: Table, choices: Choices) -> Selection:
    use = row_numbers(choices.use)
    aside: dict[int, str] = {}
    for why, lines in (("total", set(table.totals)), ("skip", row_numbers(choices.skip))):
        places = [i for i, n in enumerate(table.lines.tolist()) if n in lines] if lines else []
        aside |= {i: why for i in places if table.lines[i] not in use}
    rows = np.delete(np.arange(len(table.lines)), list(aside))
    names = find_names(table, choices.names, rows)
    chosen, insisted, unused = wanted_columns(table, choices, names)
    X = table.values[rows][:, chosen]

    def leave_out(reason: str, unusable: Mask) -> None:
        nonlocal X, chosen
        if unusable.any():
            unused.update(dict.fromkeys(chosen[unusable].tolist(), reason))
            X, chosen = X[:, ~unusable], chosen[~unusable]

    if len(rows) > 1:
        leave_out("empty", np.isnan(X).mean(axis=0) == 1)
        leave_out("constant", is_constant(X))  # First, so that a gap in one costs no row
        costly = np.isnan(X).mean(axis=0) > 0.5
        costly &= np.array([j not in insisted for j in chosen.tolist()], dtype=bool)
        if (~costly).sum() >= 2:
            leave_out("mostly_empty", costly)
    gaps = np.isnan(X)
    gappy, incomplete = chosen[gaps.any(axis=0)].tolist(), gaps.any(axis=1)
    aside |= dict.fromkeys(rows[incomplete].tolist(), "missing")
    notes = row_notes(table, aside, gappy)
    if incomplete.any() and (~incomplete).sum() >= 2:
        leave_out("constant", is_constant(X[~incomplete]))
    for why in dict.fromkeys(unused.values()):
        those = [table.names[j] for j in sorted(unused) if unused[j] == why]
        if those := [name for name in those if name != choices.class_column]:
            notes.append(note(f"data.{why}", names=listing(those)))
    gap_names = [table.names[j] for j in gappy]
    return Selection(chosen.tolist(), rows[~incomplete], names, unused, aside, gap_names, notes)


def require(table: Table, selection: Selection, choices: Choices) -> None:
    """Refuses a selection of fewer than two columns."""
    if (count := len(selection.columns)) >= 2:
        return
    if choices.omit and "unchosen" in selection.unused.values():
        raise InputError("problem.tick", count=count)
    why = listing([name for j, name in enumerate(table.names) if j not in selection.columns])
    at_fault = "columns" if choices.columns else None
    raise InputError("problem.few_columns", setting=at_fault, count=count, why=why or "–")


def wanted_columns(
    table: Table, choices: Choices, names: int | None
) -> tuple[Indices, set[int], dict[int, str]]:
    """The columns to try, those among them that were asked for by name, and why not the rest."""
    everything = {name: j for j, name in enumerate(table.names)}
    numeric = {name: j for name, j in everything.items() if not table.is_text(j)}
    listed = [find(name, numeric, "columns") for name in names_in(choices.columns)]
    also = [find(name, numeric, "also") for name in names_in(choices.also)]
    omitted = names_in(choices.omit)
    omit = {find(name, everything, "omit") for name in omitted if name != "*"}
    usual = [j for j in numeric.values() if table.kinds[j] == "number" and j != names]
    kept = [] if "*" in omitted else [j for j in listed or usual if j not in omit]
    chosen = dict.fromkeys(kept + also) if listed else dict.fromkeys(sorted(kept + also))
    unused = {
        j: "counter" if table.kinds[j] == "id" else "unchosen"
        for j in numeric.values()
        if j not in chosen and (j != names or table.kinds[j] == "id")
    }
    return np.array(list(chosen), dtype=np.intp), {*listed, *also}, unused


def is_constant(X: Array) -> Mask:
    """Up to rounding: a computer's, or that of shares which add up to 99.9, 100 and 100.1."""
    low, high = np.fmin.reduce(X), np.fmax.reduce(X)
    size, span = np.fmax(abs(low), abs(high)), high - low
    flat = span <= 1e-13 * size
    dust = size < 1e-13 * np.sort(size)[len(size) // 2 :][:1].sum()
    for j in np.flatnonzero(~flat & ((span <= 2.5e-3 * size) | dust))[:1000].tolist():
        values = set(X[X[:, j] == X[:, j], j].tolist())
        if dust[j]:
            flat[j] = 0 in values
        elif len(values) <= min(5, len(X) / 2) and any(value % 1 for value in values):
            whole = round(low[j] + span[j] / 2)
            flat[j] = low[j] <= whole <= high[j] or span[j] <= 1e-6 * size[j] < 1e-3
    return np.asarray(flat)


def row_notes(table: Table, aside: dict[int, str], gappy: list[int]) -> list[Note]:
    def lines(reason: str) -> list[int]:
        return [int(table.lines[i]) for i, why in sorted(aside.items()) if why == reason]

    notes = [
        note(f"data.{why}", rows=listing(lines(why), 8)) for why in ("total", "skip") if lines(why)
    ]
    if missing := lines("missing"):
        names = listing([table.names[j] for j in gappy])
        notes.append(
            note("data.missing", count=len(missing), names=names, rows=listing(missing, 8))
        )
    bad = sorted((i, j) for j in gappy for i in table.bad.get(j, ()) if aside[i] == "missing")
    # Each different word once, and then more of the same
    firsts = {table.texts[j][i]: (i, j) for i, j in reversed(bad)}
    for i, j in sorted(list(dict.fromkeys([*sorted(firsts.values()), *bad]))[:5]):
        cell = {"row": int(table.lines[i]), "value": shorten(table.texts[j][i])}
        notes.append(note("data.bad_cell", name=shorten(table.names[j]), **cell))
    return notes


def find_names(table: Table, name: str, rows: Indices) -> int | None:
    """Without a name, the first column of text, or else of IDs, that tells the rows apart."""
    if name:
        return find_or_none(table, name, "names")
    if table.row_names is not None:
        return table.row_names
    for kind in ("text", "id"):
        for j in (j for j, its in enumerate(table.kinds) if its == kind):
            if len(set(table.cells(j, rows[:2000])) - {""}) > 0.75 * len(rows[:2000]):
                return j
    return None


def find_label(table: Table, name: str, selection: Selection) -> int | None:
    """Without a name, a text column that sorts most rows into groups, and best of all into few."""
    if name:
        return find_or_none(table, name, "label")
    groupings, rows = [], selection.rows[:: 1 + len(selection.rows) // 5000]
    for j in table.texts:
        if table.is_text(j) and j != selection.names:
            filled = list(filter(None, table.cells(j, rows)))
            classes, typed = len(set(filled)), table.kinds[j] == "class"
            few = typed or classes <= max(min(MOST_CLASSES, 0.75 * len(filled)), len(filled) / 2)
            if 2 * len(filled) > len(rows) and classes > 1 and few:
                groupings.append((not typed, classes > MOST_CLASSES, j))
    return min(groupings)[-1] if groupings else None


def find_or_none(table: Table, name: str, setting: str) -> int | None:
    everything = {its: j for j, its in enumerate(table.names)}
    return None if name == "none" and name not in everything else find(name, everything, setting)


def find(name: str, among: dict[str, int], setting: str) -> int:
    if name not in among:
        allowed = listing([name_list([its]) for its in list(among)[:31]], 30)
        raise InputError(
            "problem.choice", setting=setting, name=setting, value=shorten(name), allowed=allowed
        )
    return among[name]
