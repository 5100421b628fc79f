"""The table as it was read, with a control to overrule each of the reader's decisions."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from markupsafe import Markup

from ..comparison.sources import Source
from ..draw.markup import join, tag
from ..engine.settings import to_text
from ..engine.words import Words, shorten
from ..tables.options import ENCODINGS, Choices, options, row_numbers
from ..tables.selection import find_label, find_or_none, select
from ..tables.table import Found
from .choosers import Roles, column_boxes, column_options, roles, tick

if TYPE_CHECKING:
    from .settings import Settings

FIRST_ROWS, ROWS_ASIDE, COLUMNS = 5, 12, 30


def table_slots(source: Source, s: "Settings", words: Words) -> dict[str, str]:
    table, given = source.table, source.settings(s)
    selection = select(table, options(Choices, given))
    r = roles(table, selection, find_label(table, given.get("label", ""), selection), s.find)
    names = column_options(r, selection.names, words("option.label.none"))
    labels = column_options(r, r.label, words("option.label.none"))
    fields = [
        field("names", tag("select", names, name="names", data_key="names"), words),
        field("label_column", tag("select", labels, name="label", data_key="label"), words),
    ]
    colour = find_or_none(table, given["colour"], "colour") if "colour" in given else r.label
    if source.own:
        fields[:0] = file_fields(table.found, s, words)
    return {
        "columns": column_boxes(r, words),
        "colours": column_options(r, colour, words("option.label.none")),
        "reading": join([preview(r, source.own, s, words), tag("div", *fields, class_="fields")]),
    }


def refusal_slots(name: str, found: Found, s: "Settings", words: Words) -> dict[str, str]:
    """What was seen of a file before it was refused."""
    if not (found.encoding or found.sheets):
        return {}
    rows = [
        row_of(line, cells[:COLUMNS], line not in row_numbers(s.skip), "", words)
        for line, cells in found.outside
    ]
    top = scrolling(words("reading.refused", name=shorten(name)), "", rows) if rows else ""
    fields = tag("div", *file_fields(found, s, words), class_="fields")
    return {"columns": "", "reading": join([top, fields])}


def field(name: str, control: Markup, words: Words) -> Markup:
    return tag("label", tag("span", words(f"control.{name}")), control, class_="field")


def file_fields(found: Found, s: "Settings", words: Words) -> list[Markup]:
    def menu(name: str, choices: Iterable[tuple[str, str]], guess: str) -> Markup:
        now, texts = to_text(getattr(s, name)), dict(choices)
        auto = words("reading.auto") if now else words("reading.found", value=texts.get(guess, "–"))
        items = (
            tag("option", text, value=value, selected="" if value == now else None)
            for value, text in {"": auto, **texts}.items()
        )
        return field(name, tag("select", *items, name=name, data_key=name), words)

    def named(name: str, *values: str) -> list[tuple[str, str]]:
        return [(value, words(f"option.{name}.{value}")) for value in values]

    guess = words("reading.found", value=to_text(found.header) or "none")
    header = tag(
        "input", type="text", name="header", value=s.header, placeholder=guess, data_key="header"
    )
    sheets = [(name.strip(), shorten(name)) for name in found.sheets]
    return [
        *[menu("sheet", sheets, found.sheet.strip())] * (len(sheets) > 1),
        field("header", header, words),
        menu("transpose", named("transpose", "no", "yes"), "no" if found.decimal else ""),
        menu("decimal", named("decimal", "point", "comma"), found.decimal),
        *[menu("encoding", ((e, e) for e in ENCODINGS), found.encoding)] * bool(found.encoding),
    ]


def preview(r: Roles, own: bool, s: "Settings", words: Words) -> Markup:
    """The first rows and those left out, under each column's name and role."""
    table, aside, shown = r.table, r.selection.aside, r.listed[:COLUMNS]
    deliberate = sorted(aside, key=lambda i: (aside[i] == "missing", i))[:ROWS_ASIDE]
    restored = np.flatnonzero((table.lines[:, None] == sorted(row_numbers(s.use))[:20]).any(axis=1))
    places = np.array(sorted({*r.selection.rows[:FIRST_ROWS], *deliberate, *restored}), dtype=int)
    rows = {}
    for i, *cells in zip(places.tolist(), *(table.cells(j, places) for j in shown), strict=True):
        line, why = int(table.lines[i]), aside.get(i, "")
        rows[line] = row_of(line, cells, None if why == "missing" else not why, why, words)
    for line, cells in table.found.outside if own else ():
        if [line] == table.found.header:
            continue
        why = "header" if line in table.found.header else "no_data"
        why = "skip" if line in row_numbers(s.skip) else why
        cells = [cells[j] if j < len(cells) else "" for j in shown]
        rows[line] = row_of(line, cells, None if why == "header" else False, why, words)

    heads = (
        tag("th", name, role, scope="col", data_role=r.of(j))
        for j, name in r.short_names(shown, 24).items()
        for role in [tag("small", words(f"role.{r.of(j)}"))]
    )
    head = tag("thead", tag("tr", tag("th", words("reading.row"), scope="col"), *heads))
    caption = words("reading.caption", rows=f"{len(r.selection.rows):,}")
    return scrolling(caption, head, [rows[line] for line in sorted(rows)])


def row_of(line: int, cells: list[str], used: bool | None, why: str, words: Words) -> Markup:
    """`used` is None for a row that no tick could bring back."""
    said = words("reading.use", row=line)
    box = "" if used is None else tick("use", str(line), used, ("use", "skip"), aria_label=said)
    reason = tag("small", words(f"aside.{why}")) if why else ""
    head = tag("th", tag("label", box, str(line), reason), scope="row")
    texts = (tag("td", shorten(cell, 20)) for cell in cells)
    return tag("tr", head, *texts, data_aside=why or None)


def scrolling(caption: str, head: str, rows: list[Markup]) -> Markup:
    table = tag("table", head, tag("tbody", *rows))
    told = {"tabindex": 0, "role": "group", "aria_label": caption, "data_key": "preview"}
    return join([tag("p", caption, class_="help"), tag("div", table, class_="preview", **told)])
