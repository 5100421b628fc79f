"""HTML and SVG from Python. Any plain string is escaped, so a user's text stays text."""

from collections.abc import Iterable, Sequence
from html import escape


class Html(str):
    """Markup that is already safe."""

    def __html__(self) -> str:  # Jinja asks for this,
        return self

    def _repr_html_(self) -> str:  # and Jupyter for this.
        return self


def join(parts: Iterable[str]) -> Html:
    return Html("".join(p if isinstance(p, Html) else escape(p, quote=False) for p in parts))


def tag(name: str, /, *children: str, **attributes: object) -> Html:
    """`class_` is written class, and `data_x` is written data-x. None leaves an attribute out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    if name in ("img", "input"):
        return Html(f"<{name}{written}>")
    return Html(f"<{name}{written}>{join(children)}</{name}>")


def table(caption: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> Html:
    """Each row starts with its heading. A cell may be given as a finished <td>."""

    def cell(content: str) -> str:
        finished = isinstance(content, Html) and content.startswith("<td")
        return content if finished else tag("td", content)

    top = (tag("th", name, scope="col") if name else tag("td") for name in head)
    body = (tag("tr", tag("th", name, scope="row"), *map(cell, cells)) for name, *cells in rows)
    return tag("table", tag("caption", caption), tag("thead", tag("tr", *top)), tag("tbody", *body))


def captioned(caption: str, *content: str) -> Html:
    return tag("figure", tag("figcaption", caption), *content)


def percent(share: float) -> str:
    """One decimal, or as many as it takes not to round up to 100%."""
    digits = 1 if share < 0.9995 or share > 0.9999995 else 2 if share < 0.99995 else 4
    return f"{share:.{digits}%}"
