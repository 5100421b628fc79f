"""Text to paste into a course page."""

import re
from collections.abc import Mapping
from urllib.parse import urlencode

from ..draw.markup import tag
from ..engine.words import InputError, Words, shorten

TARGETS = (
    *("iframe", "link", "element", "html", "mkdocs", "sphinx"),
    *("quarto", "revealjs", "canvas", "moodle", "jupyter"),
)
# A browser takes example.org/x for a folder.
BARE_HOST = re.compile(r"(?i)([\w-]+\.)+(?!html?$)[a-z]{2,}(/|$)")


def snippet(
    target: str,
    url: str,
    state: Mapping[str, str],
    words: Words,
    single_file: bool = False,
    page: str = "embed.html",
) -> str:
    """`url` is the site's folder, or a page in it. `state` holds the settings, as text."""
    page, folder = locate(url, page)
    link = page + ("#" + fragment(state) if state else "")
    if target == "link":
        return link
    if target == "element":
        script = tag("script", type="module", src=folder + "dimred-widget.js")
        fallback = tag("a", words("widget.title"), href=link)  # It shows if the script cannot run.
        return f"{script}\n{tag('dimred-widget', fallback, **state)}"
    if target == "jupyter":
        arguments = "".join(f", {name}={text!r}" for name, text in state.items())
        return f"import dimred_widget\ndimred_widget.live({page!r}{arguments})"

    frame = tag(
        "iframe",
        src=link,
        title=words("widget.title"),
        width="100%",
        height=600 if target == "revealjs" else height(state),
        style="border: 0",
        data_external="1" if target == "quarto" else None,  # Or Quarto tries to inline the page.
    )
    # An LMS strips scripts, a slide has its own size, and a single file has no neighbours.
    fits = target not in ("canvas", "moodle", "revealjs") and not single_file
    script = tag(
        "script", src=folder + "fit.js", defer="", data_external="1" if target == "quarto" else None
    )
    html = (
        f"{frame}\n{script}" if fits else str.__str__(frame)
    )  # Not markup: a page must show it as text.
    wrappers = {
        "sphinx": ".. raw:: html\n\n   " + html.replace("\n", "\n   "),
        "quarto": f"```{{=html}}\n{html}\n```",
        "revealjs": f"<section>\n{html}\n</section>",
        "mkdocs": f"<div>\n{html}\n</div>",
    }
    return wrappers.get(target, html)


def locate(url: str, page: str) -> tuple[str, str]:
    """The widget's page, and the folder that holds it."""
    url = url.strip().partition("#")[0]
    scheme = re.match(r"[^/?]*:", url)
    known = scheme is None or scheme[0].lower() in ("http:", "https:", "file:")
    if not url or not known or not url.isprintable() or BARE_HOST.match(url):
        raise InputError("problem.url", value=shorten(url))
    path, mark, query = url.replace(" ", "%20").partition("?")
    if not path.endswith((".html", ".htm")):
        path = path.rstrip("/") + "/" + page
    folder, slash, name = path.rpartition("/")
    folder += slash
    return folder + (page if name == "index.html" else name) + mark + query, folder or "./"


def fragment(state: Mapping[str, str]) -> str:
    return urlencode(state, safe=",:;")


def height(state: Mapping[str, str]) -> int:
    """Enough for a text column of 700 px or more, if the host cannot fit the frame itself."""
    table = state.get("dataset", "parabola") != "parabola"
    return 640 + 200 * table + 360 * bool(state.get("panels"))
