"""The controls that choose which of a table's columns are used, and for what."""

from typing import NamedTuple

from markupsafe import Markup

from ..draw.markup import join, tag
from ..engine.lists import name_list
from ..engine.words import Words, shorten_all
from ..tables.selection import Selection
from ..tables.table import Table

MOST_LISTED = 70  # More columns than this are reached by searching.
FEW_COLUMNS = 8  # So few are quick to tick one by one, and need no buttons.
NAME_LENGTH = 40  # Characters of a column's name


class Columns(NamedTuple):
    """A table's columns as the controls list them, and what each is used for."""

    table: Table
    selection: Selection
    label: int | None
    matching: list[int]  # The columns that the reader's search finds

    @property
    def listed(self) -> list[int]:
        """The columns on show."""
        return self.matching[:MOST_LISTED]

    def short_names(self, columns: list[int], length: int) -> dict[int, str]:
        names = shorten_all([self.table.names[j] for j in columns], length)
        return dict(zip(columns, names, strict=True))

    def role(self, column: int) -> str:
        """What a column is used for, or why it is not, as a key under `role` in the strings."""
        if column == self.selection.names:
            return "names"
        if not self.table.is_text(column) and column not in self.selection.unused:
            return "measurement"
        if column == self.label:
            return "label"
        return self.selection.unused.get(column, "text")


def matching_columns(table: Table, search: str) -> list[int]:
    """The columns whose names hold the text, in any case."""
    return [j for j, name in enumerate(table.names) if search.casefold() in name.casefold()]


def list_checkbox(
    name: str, value: str, checked: bool, *, ticked: str, unticked: str, **attributes: object
) -> Markup:
    """A checkbox that moves its value between the settings named `ticked` and `unticked`."""
    return tag(
        "input",
        type="checkbox",
        name=name,
        value=value,
        checked="" if checked else None,
        data_in=ticked,
        data_out=unticked,
        data_key=f"{name}-{value}",
        **attributes,
    )


def column_checkboxes(columns: Columns, words: Words) -> Markup:
    """A group with a checkbox for each listed column of numbers."""
    total = len(columns.table.names)
    used_count = len(columns.selection.columns)
    legend = words("reading.columns", count=f"{used_count:,}", total=f"{total:,}")
    boxes = [
        column_checkbox(columns, j, short_name, words)
        for j, short_name in columns.short_names(columns.listed, NAME_LENGTH).items()
        if not columns.table.is_text(j)
    ]
    parts = [tag("legend", legend), tag("div", *boxes, class_="ticks")]
    if total > MOST_LISTED:
        text = words(
            "reading.listed", count=len(columns.listed), total=f"{len(columns.matching):,}"
        )
        parts.append(tag("p", text, class_="help", data_many=""))
    if total > FEW_COLUMNS:
        usual = tag("button", words("reading.usual"), type="button", data_omit="", data_key="usual")
        none = tag("button", words("reading.none"), type="button", data_omit="*", data_key="none")
        parts.append(tag("div", usual, none, class_="row"))
    return tag("fieldset", *parts)


def column_checkbox(columns: Columns, j: int, short_name: str, words: Words) -> Markup:
    """Column j's checkbox and name, with the reason if it was left out unasked."""
    selection = columns.selection
    used = j in selection.columns and j not in selection.unused
    unusable = selection.unused.get(j) in ("constant", "empty")
    checkbox = list_checkbox(
        "columns",
        name_list([columns.table.names[j]]),
        used,
        ticked="also",
        unticked="omit",
        disabled="" if unusable else None,
    )
    role = columns.role(j)
    if used or role == "unchosen":
        return tag("label", checkbox, short_name)
    return tag("label", checkbox, short_name, tag("small", words(f"role.{role}")))


def column_options(columns: Columns, chosen: int | None, words: Words) -> Markup:
    """The options of a menu of columns: none, the text, those on show, and the one now chosen."""
    table = columns.table
    text_columns = [j for j in table.texts if table.is_text(j)]
    offered = {*text_columns[:MOST_LISTED], *columns.listed}
    if chosen is not None:
        offered.add(chosen)
    options = [option("none", words("option.label.none"), chosen is None)]
    for j, short_name in columns.short_names(sorted(offered), NAME_LENGTH).items():
        options.append(option(table.names[j], short_name, j == chosen))
    return join(options)


def option(value: str, text: str, selected: bool) -> Markup:
    return tag("option", text, value=value, selected="" if selected else None)
