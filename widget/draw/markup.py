"""HTML and SVG from Python. Any plain string is escaped, so a user's text stays text."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

MOST_ROWS_IN_VIEW = 16  # A longer table would push the rest of its figure off the screen.


def join(parts: Iterable[str]) -> Markup:
    """Put parts together, escaping each that is not already markup."""
    return Markup("".join([escape(part) for part in parts]))


def tag(name: str, /, *children: str, **attributes: object) -> Markup:
    """An element with its children and attributes.

    `class_` is written class, and `data_x` is written data-x. None leaves an attribute out.
    """
    written = "".join(
        [
            f' {key.rstrip("_").replace("_", "-")}="{escape(value)}"'
            for key, value in attributes.items()
            if value is not None
        ]
    )
    if name in ("img", "input"):
        return Markup(f"<{name}{written}>")
    return Markup(f"<{name}{written}>{join(children) if children else ''}</{name}>")


def table(caption: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> Markup:
    """An HTML table. Each row starts with its heading, and a cell may be a finished <td>."""

    def cell(content: str) -> str:
        finished = isinstance(content, Markup) and content.startswith("<td")
        return content if finished else tag("td", content)

    top = (tag("th", name, scope="col") if name else tag("td") for name in head)
    body = (tag("tr", tag("th", name, scope="row"), *map(cell, cells)) for name, *cells in rows)
    return tag("table", tag("caption", caption), tag("thead", tag("tr", *top)), tag("tbody", *body))


def captioned(caption: str, *content: str) -> Markup:
    return tag("figure", tag("figcaption", caption), *content)


def scrolling(content: str, rows: int) -> Markup:
    """A table in a box that scrolls: down only if it is long, and across if there is no room."""
    classes = "values long" if rows > MOST_ROWS_IN_VIEW else "values"
    return tag("div", content, class_=classes, tabindex=0)
