"""The controls that depend on the table: which columns are used, and for what."""

from typing import NamedTuple

from markupsafe import Markup

from ..draw.markup import join, tag
from ..engine.lists import name_list
from ..engine.words import Words, shorten_all
from ..tables.selection import Selection
from ..tables.table import Table

LISTED = 70  # More columns than this are reached by searching.


class Roles(NamedTuple):
    table: Table
    selection: Selection
    label: int | None
    listed: list[int]  # The columns on show
    matching: int  # How many the search found

    def short_names(self, columns: list[int], length: int) -> dict[int, str]:
        names = shorten_all([self.table.names[j] for j in columns], length)
        return dict(zip(columns, names, strict=True))

    def of(self, column: int) -> str:
        """A key under `role` in the strings."""
        if column == self.selection.names:
            return "names"
        if not self.table.is_text(column) and column not in self.selection.unused:
            return "measurement"
        if column == self.label:
            return "label"
        return self.selection.unused.get(column, "text")


def roles(table: Table, selection: Selection, label: int | None, find: str) -> Roles:
    matching = [j for j, name in enumerate(table.names) if find.casefold() in name.casefold()]
    return Roles(table, selection, label, matching[:LISTED], len(matching))


def tick(name: str, value: str, on: bool, lists: tuple[str, str], **more: object) -> Markup:
    """A box that moves its value between two settings: one for ticked, and one for unticked."""
    told = {"data_in": lists[0], "data_out": lists[1], "data_key": f"{name}-{value}"}
    checked = "" if on else None
    return tag("input", type="checkbox", name=name, value=value, checked=checked, **told, **more)


def column_boxes(r: Roles, words: Words) -> Markup:
    def box(j: int) -> Markup:
        name, role = r.table.names[j], r.of(j)
        unusable = "" if r.selection.unused.get(j) in ("constant", "empty") else None
        on = j not in r.selection.unused and j in chosen
        control = tick("columns", name_list([name]), on, ("also", "omit"), disabled=unusable)
        why = "" if on or role == "unchosen" else tag("small", words(f"role.{role}"))
        return tag("label", control, short[j], why)

    short = r.short_names(r.listed, 40)
    chosen, everything = set(r.selection.columns), len(r.table.names)
    legend = words("reading.columns", count=f"{len(chosen):,}", total=f"{everything:,}")
    boxes = tag("div", *(box(j) for j in r.listed if not r.table.is_text(j)), class_="ticks")
    more = words("reading.listed", count=len(r.listed), total=f"{r.matching:,}")
    buttons = (
        tag("button", words(f"reading.{key}"), type="button", data_omit=omit, data_key=key)
        for key, omit in (("usual", ""), ("none", "*"))
    )
    return tag(
        "fieldset",
        tag("legend", legend),
        boxes,
        tag("p", more, class_="help", data_many="") if everything > LISTED else "",
        tag("div", *buttons, class_="row") if everything > 8 else "",
    )


def column_options(r: Roles, chosen: int | None, nothing: str) -> Markup:
    """For a menu of columns: the text, the ones on show, and the one now chosen."""

    def option(j: int | None, value: str, text: str) -> Markup:
        return tag("option", text, value=value, selected="" if j == chosen else None)

    texts = [j for j in r.table.texts if r.table.is_text(j)][:LISTED]
    offered = sorted({*texts, *r.listed, *([] if chosen is None else [chosen])})
    named = (option(j, r.table.names[j], text) for j, text in r.short_names(offered, 40).items())
    return join([option(None, "none", nothing), *named])
