"""HTML and SVG from Python. Any plain string is escaped, so a user's text stays text."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape


def join(parts: Iterable[str]) -> Markup:
    return Markup("".join([escape(part) for part in parts]))


def tag(name: str, /, *children: str, **attributes: object) -> Markup:
    """`class_` is written class, and `data_x` is written data-x. None leaves an attribute out."""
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
    """Each row starts with its heading. A cell may be given as a finished <td>."""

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
    return tag("div", content, class_="values long" if rows > 16 else "values", tabindex=0)
