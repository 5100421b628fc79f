"""The controls with which a user overrules each decision about how a table is read."""

from collections.abc import Mapping

from markupsafe import Markup

from ..comparison.settings import GAPS
from ..comparison.sources import Source
from ..draw.markup import join, tag
from ..engine.messages import Slots
from ..engine.settings import to_text
from ..engine.words import Words, shorten
from ..tables.options import ENCODINGS, Choices, options
from ..tables.selection import find_label, find_or_none, select
from ..tables.table import Found
from .column_controls import Columns, column_checkboxes, column_options, matching_columns, option
from .settings import Settings
from .table_preview import refused_preview, table_preview


def table_slots(source: Source, settings: Settings, words: Words) -> Slots:
    """A preview of the table as it was read, and the controls that depend on it, by slot."""
    table = source.table
    given = source.settings(settings)
    selection = select(table, options(Choices, given))
    label = find_label(table, given.get("label", ""), selection)
    colour = find_or_none(table, given["colour"], "colour") if "colour" in given else label
    columns = Columns(table, selection, label, matching_columns(table, settings.find))

    fields = file_fields(table.found, settings, words) if source.is_upload else []
    fields += [
        field("names", menu("names", column_options(columns, selection.names, words)), words),
        field("label_column", menu("label", column_options(columns, label, words)), words),
    ]
    preview = table_preview(columns, source.is_upload, settings, words)
    return {
        "columns": column_checkboxes(columns, words),
        "gaps": gaps_field(given.get("gaps", "drop"), words),
        "colours": column_options(columns, colour, words),
        "reading": join([preview, tag("div", *fields, class_="fields")]),
    }


def refusal_slots(file_name: str, found: Found, settings: Settings, words: Words) -> Slots:
    """What was seen of a file before it was refused, and the controls that may put it right."""
    if not found.encoding and not found.sheets:  # It could not even be opened.
        return {}
    preview = refused_preview(file_name, found, settings, words)
    fields = tag("div", *file_fields(found, settings, words), class_="fields")
    return {"columns": "", "gaps": "", "reading": join([preview, fields])}


def gaps_field(current: str, words: Words) -> Markup:
    """The menu of what to do with a row that has a missing value."""
    items = (option(each, words(f"option.gaps.{each}"), each == current) for each in GAPS.options)
    return field("gaps", menu("gaps", join(items)), words)


def file_fields(found: Found, settings: Settings, words: Words) -> list[Markup]:
    """The controls for a file's sheet, header, orientation, decimal mark and encoding."""

    def choice(name: str, texts: Mapping[str, str], detected: str) -> Markup:
        current = to_text(getattr(settings, name))
        return field(name, menu(name, file_options(texts, current, detected, words)), words)

    def translated(name: str, *values: str) -> dict[str, str]:
        return {value: words(f"option.{name}.{value}") for value in values}

    fields = []
    if len(found.sheets) > 1:
        sheets = {name.strip(): shorten(name) for name in found.sheets}
        fields.append(choice("sheet", sheets, found.sheet.strip()))
    fields += [
        header_field(found, settings, words),
        choice("transpose", translated("transpose", "no", "yes"), "no" if found.decimal else ""),
        choice("decimal", translated("decimal", "point", "comma"), found.decimal),
    ]
    if found.encoding:
        fields.append(choice("encoding", {name: name for name in ENCODINGS}, found.encoding))
    return fields


def file_options(texts: Mapping[str, str], current: str, detected: str, words: Words) -> Markup:
    """A menu's options: "automatic", and then `texts` by value.

    While the choice is automatic, that option says what was detected.
    """
    if current:
        automatic = words("reading.auto")
    else:
        automatic = words("reading.found", value=texts.get(detected, "–"))
    choices = {"": automatic, **texts}
    return join(option(value, text, value == current) for value, text in choices.items())


def header_field(found: Found, settings: Settings, words: Words) -> Markup:
    detected = words("reading.found", value=to_text(found.header) or "none")
    control = tag(
        "input",
        type="text",
        name="header",
        value=settings.header,
        placeholder=detected,
        data_key="header",
    )
    return field("header", control, words)


def menu(name: str, items: Markup) -> Markup:
    return tag("select", items, name=name, data_key=name)


def field(name: str, control: Markup, words: Words) -> Markup:
    """A control with its label, which is `control.NAME` in the strings."""
    return tag("label", tag("span", words(f"control.{name}")), control, class_="field")
