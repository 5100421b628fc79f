"""Text to paste into a course page, to link to a figure or embed it."""

import re
from collections.abc import Mapping
from urllib.parse import urlencode

from ..draw.markup import tag
from ..engine.words import InputError, Words, shorten

TARGETS = (
    "iframe",
    "link",
    "element",
    "html",
    "mkdocs",
    "sphinx",
    "quarto",
    "revealjs",
    "canvas",
    "moodle",
    "jupyter",
)
# Here fit.js cannot size the frame: an LMS strips scripts, and a slide has a size of its own.
FIXED_HEIGHT_TARGETS = ("canvas", "moodle", "revealjs")
# These show a snippet at an address of their own, beside which the site cannot be kept.
PUBLISHED_ONLY_TARGETS = ("canvas", "moodle", "jupyter")
# An address with no scheme, such as example.org/x, which a browser would take for a folder
BARE_HOST = re.compile(r"(?i)([\w-]+\.)+(?!html?$)[a-z]{2,}(/|$)")

# In pixels. They are enough for a text column that is at least 700 pixels wide.
WIDGET_HEIGHT = 640
OTHER_DATA_HEIGHT = 200
PANEL_HEIGHT = 360
SLIDE_HEIGHT = 600


def snippet(
    target: str,
    url: str,
    state: Mapping[str, str],
    words: Words,
    single_file: bool = False,
    page: str = "embed.html",
) -> str:
    """Write the text that shows a figure in one of the `TARGETS`.

    `url` is the site's folder, or a page in it. `state` holds the settings, as text.
    """
    address, folder = locate(url, page)
    link = address
    if state:
        link += "#" + urlencode(state, safe=",:;")
    if target == "link":
        return link
    if target == "element":
        script = tag("script", type="module", src=folder + "dimred-widget.js")
        fallback = tag("a", words("widget.title"), href=link)  # It shows if the script cannot run.
        return f"{script}\n{tag('dimred-widget', fallback, **state)}"
    if target == "jupyter":
        arguments = "".join(f", {name}={text!r}" for name, text in state.items())
        return f"import dimred_widget\ndimred_widget.live({address!r}{arguments})"

    external = "1" if target == "quarto" else None  # Or Quarto tries to inline what is linked.
    frame = tag(
        "iframe",
        src=link,
        title=words("widget.title"),
        width="100%",
        height=frame_height(target, state),
        style="border: 0",
        data_external=external,
    )
    lines = [frame]
    if target not in FIXED_HEIGHT_TARGETS and not single_file:  # A single file has no fit.js.
        lines.append(tag("script", src=folder + "fit.js", defer="", data_external=external))
    # A plain string and not Markup, since a page must show the snippet as text
    html = str.__str__("\n".join(lines))
    return as_raw_html(target, html)


def as_raw_html(target: str, html: str) -> str:
    """Wrap HTML so that the target passes it through unchanged."""
    if target == "sphinx":
        return ".. raw:: html\n\n   " + html.replace("\n", "\n   ")
    if target == "quarto":
        return f"```{{=html}}\n{html}\n```"
    if target == "revealjs":
        return f"<section>\n{html}\n</section>"
    if target == "mkdocs":
        return f"<div>\n{html}\n</div>"
    return html


def frame_height(target: str, state: Mapping[str, str]) -> int:
    """The frame's height in pixels, for when nothing fits it to its content."""
    if target == "revealjs":
        return SLIDE_HEIGHT
    height = WIDGET_HEIGHT
    if state.get("dataset", "parabola") != "parabola":
        height += OTHER_DATA_HEIGHT
    if state.get("panels"):
        height += PANEL_HEIGHT
    return height


def locate(url: str, page: str) -> tuple[str, str]:
    """Give the address of the figure's page, and of the folder that holds it.

    If `url` names a folder or its index.html, the figure is on `page` in that folder.
    """
    url = url.strip().partition("#")[0]
    if not is_usable_address(url):
        raise InputError("problem.url", value=shorten(url))
    path, question_mark, query = url.replace(" ", "%20").partition("?")
    if not path.endswith((".html", ".htm")):
        path = path.rstrip("/") + "/" + page
    folder, slash, name = path.rpartition("/")
    folder += slash
    if name == "index.html":
        name = page
    return folder + name + question_mark + query, folder or "./"


def is_on_the_web(url: str) -> bool:
    """Whether an address names a web server, and so means the same in any page."""
    return url.strip().lower().startswith(("https://", "http://", "//"))


def is_usable_address(url: str) -> bool:
    """Whether it is a relative address, or one on the web or on disk."""
    if not url or not url.isprintable() or BARE_HOST.match(url):
        return False
    scheme = re.match(r"[^/?]*:", url)
    return scheme is None or scheme[0].lower() in ("http:", "https:", "file:")
