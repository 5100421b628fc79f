"""Suggestions about a table: doubts that are put to the user, while the data is kept whole."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dimred.checks import Array

from ..engine.lists import name_list, names_in
from ..engine.words import Note, listing, note, percent, shorten
from ..tables import doubts, gaps
from ..tables.selection import Selection
from ..tables.table import Found, Table
from .settings import Settings
from .sources import Source

MOST_SUGGESTIONS = 3  # More would go unread.
MOST_ENCODINGS = 5  # Each is a button.


class Offer(NamedTuple):
    """One way to accept a suggestion."""

    label: Note
    settings: dict[str, str]  # Each holds the whole new value, with what the user had already set.


class Suggestion(NamedTuple):
    """A doubt, and the changes of settings that would settle it."""

    text: Note
    offers: list[Offer]  # The likeliest first


def suggest(
    settings: Settings, source: Source, selection: Selection, label: int | None, log: bool
) -> list[Suggestion]:
    """The most pressing suggestions for a table, as it is now selected."""
    table = source.table
    suggestions = list(about_file(table.found, settings)) if source.is_upload else []
    suggestions += about_gaps(source, selection, settings)
    X = table.block(selection.rows, selection.columns)
    if np.isnan(X).any():
        X = gaps.filled(X, gaps.column_middles(X))
    suggestions += about_rows(np.log1p(X) if log else X, X, source, selection, settings)
    suggestions += about_columns(X, source, selection, label, settings)
    return suggestions[:MOST_SUGGESTIONS]


def about_file(found: Found, settings: Settings) -> Iterator[Suggestion]:
    """Doubts that only reading the file again can settle."""
    if second := found.second_table:
        offers = [Offer(note("suggest.read_second"), {"header": str(second.header)})]
        if second.rows:
            offers.append(
                Offer(note("suggest.read_both"), {"use": extend_list(settings.use, second.rows)})
            )
        yield Suggestion(note("suggest.second_table", row=second.start), offers)
    if found.spellings:
        yield about_encoding(found)
    if found.possible_header:
        row = found.possible_header
        yield Suggestion(note("suggest.header", row=row), [header_offer(row)])


def about_encoding(found: Found) -> Suggestion:
    """Offer the other encodings that could be right, with how each spells the file's words."""
    spellings = list(found.spellings.items())[:MOST_ENCODINGS]
    offers = [
        Offer(note("suggest.read_as", name=name), {"encoding": name}) for name, _ in spellings
    ]
    listed = "; ".join(f"{name}: “{words}”" for name, words in spellings)
    return Suggestion(note("suggest.encoding", name=found.encoding, spellings=listed), offers)


def header_offer(row: int) -> Offer:
    return Offer(note("suggest.make_header", row=row), {"header": str(row)})


def about_gaps(source: Source, selection: Selection, settings: Settings) -> Iterator[Suggestion]:
    """Two ways to keep more rows, where gaps cost many and nobody has said what to do with them."""
    table, given = source.table, source.settings(settings)
    lost = [i for i, reason in selection.aside.items() if reason == "missing"]
    if not lost or given.get("gaps"):
        return
    missing = np.isnan(table.block(np.append(selection.rows, lost), selection.columns))
    missing = missing[~missing.all(axis=1)]  # Nothing brings back a row with no value.
    if not gaps.costs_many_rows(missing):
        return
    total = f"{len(missing):,}"
    text = note("suggest.gaps", count=f"{missing.any(axis=1).sum():,}", total=total)
    yield Suggestion(text, [Offer(note("suggest.fill"), {"gaps": "mean"})])

    sparse = gaps.sparse_columns(missing)
    names = [table.names[selection.columns[j]] for j in sparse]
    if names and set(names).isdisjoint(names_in(given.get("also", ""))):  # `also` beats `omit`.
        complete = ~np.delete(missing, sparse, axis=1).any(axis=1)
        text = note(
            "suggest.sparse",
            columns=len(names),
            names=listing(names),
            count=f"{complete.sum():,}",
            total=total,
        )
        omit = extend_list(settings.omit, name_list(names))
        yield Suggestion(text, [Offer(note("suggest.omit_sparse"), {"omit": omit})])


def about_rows(
    fitted: Array, X: Array, source: Source, selection: Selection, settings: Settings
) -> Iterator[Suggestion]:
    """Doubts about single rows. `fitted` is X after any logarithm."""
    table = source.table
    lines = table.lines[selection.rows].tolist()
    settled = set(table.totals)  # Rows to raise no doubt about. A total in use was asked for.
    if source.is_upload and table.found.possible_header:
        settled.add(table.found.possible_header)  # `about_file` has raised it.

    def skip_offer(row: int) -> Offer:
        return Offer(note("suggest.skip", row=row), {"skip": extend_list(settings.skip, str(row))})

    if lines[0] not in settled and doubts.starts_with_full_marks(X, lacks_id(table, selection)):
        settled.add(lines[0])
        yield Suggestion(note("suggest.full_marks", row=lines[0]), [skip_offer(lines[0])])

    dominant = doubts.dominant_row(fitted)
    if dominant is not None and lines[dominant.position] not in settled:
        row = lines[dominant.position]
        offers = [skip_offer(row)]
        is_first = row == table.lines[0]
        if source.is_upload and table.found.decimal and is_first and not table.found.header:
            offers.append(header_offer(row))
        name = row_name(table, selection, dominant.position)
        yield Suggestion(note("suggest.dominant", row=name, share=percent(dominant.share)), offers)


def lacks_id(table: Table, selection: Selection) -> bool:
    """Whether the first row in use has a gap in a column of IDs that every other row fills."""
    ids = [j for j, kind in enumerate(table.kinds) if kind == "id"]
    gaps = np.isnan(table.values[:, ids][selection.rows])
    return bool((gaps[0] & ~gaps[1:].any(axis=0)).any())


def row_name(table: Table, selection: Selection, index: int) -> str:
    """A row's number, and its name if it has one."""
    rows = selection.rows[index : index + 1]
    name = "" if selection.names is None else table.cells(selection.names, rows)[0]
    line = table.lines[rows[0]]
    return f"{line} ({shorten(name)})" if name else str(line)


def about_columns(
    X: Array, source: Source, selection: Selection, label: int | None, settings: Settings
) -> Iterator[Suggestion]:
    """Doubts about columns that nobody asked for by name."""
    if X.shape[1] <= 2:
        return  # Neither can be spared.
    names = [source.table.names[j] for j in selection.columns]
    given = source.settings(settings)
    asked_for = {*names_in(given.get("columns", "")), *names_in(given.get("also", ""))}

    def omit_offer(name: str) -> Offer:
        omit = extend_list(settings.omit, name_list([name]))
        return Offer(note("suggest.omit", name=shorten(name)), {"omit": omit})

    for name in [names[j] for j in doubts.class_code_columns(X, names)]:
        if name not in asked_for:
            offers = [omit_offer(name)]
            if not given.get("label"):  # A label that was only found can give way.
                make_label = Offer(note("suggest.make_label", name=shorten(name)), {"label": name})
                offers = [make_label, *offers] if label is None else [*offers, make_label]
            yield Suggestion(note("suggest.class_codes", name=shorten(name)), offers)
    for name in [names[j] for j in doubts.index_columns(X)]:
        if name not in asked_for:
            yield Suggestion(note("suggest.index", name=shorten(name)), [omit_offer(name)])


def extend_list(items: str, more: str) -> str:
    """A setting's list, with more at its end."""
    return f"{items},{more}" if items else more
