"""Markdown to HTML, with maths, highlighted code and images. All else in it stays text."""

import re
import unicodedata
from base64 import b64encode
from collections.abc import Callable, Collection
from html import escape, unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

IMAGES = {
    "png": "png",
    "jpg": "jpeg",
    "jpeg": "jpeg",
    "gif": "gif",
    "webp": "webp",
    "svg": "svg+xml",
}


class TextError(ValueError):
    """A mistake in a lesson, and a piece of the text by which to find its line."""

    def __init__(self, message: str, near: str) -> None:
        super().__init__(message)
        self.near = near


def parser() -> MarkdownIt:
    options = {"html": False, "highlight": lambda code, language, _: highlighted(code, language)}
    markdown = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    markdown.use(anchors_plugin, min_level=2, max_level=3)
    # So that "$5 or $6" is no formula
    return markdown.use(
        dollarmath_plugin,
        renderer=mathml,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )


def to_html(text: str, image: Callable[[str], str], absent: Collection[str] = ()) -> str:
    """`image` gives a picture's address. Links to the `absent` pages become plain text."""
    markdown = parser()
    tokens = markdown.parse(text)
    for block in tokens:
        if block.type in ("th_open", "td_open") and (style := block.attrs.pop("style", "")):
            block.attrSet(
                "class", str(style).replace("text-align:", "align-")
            )  # A policy may bar styles.
        for token in block.children or ():
            if token.type == "image":
                token.attrSet("src", image(str(token.attrs["src"])))
            elif token.type == "link_open":
                relink(token, absent)
    html: str = markdown.renderer.render(tokens, markdown.options, {})
    # What may scroll sideways must be within the keyboard's reach.
    html = html.replace("<pre>", '<pre tabindex="0">').replace("</table>", "</table></div>")
    return html.replace("<table>", '<div class="table" tabindex="0"><table>')


def relink(token: Token, absent: Collection[str]) -> None:
    address = urlsplit(str(token.attrs["href"]))
    if not (address.scheme or address.netloc):
        path = re.sub(r"\.md$", ".html", address.path)
        token.attrs = {} if path in absent else {"href": address._replace(path=path).geturl()}


def image_file(address: str, folder: Path) -> Path:
    if urlsplit(address).scheme or address.startswith("//"):
        told = "an image must be a file beside the lesson, since the page contacts no other site."
        raise TextError(told, address)
    file = folder / unquote(address)
    if file.suffix[1:].lower() not in IMAGES:
        raise TextError(f"an image must be one of: {', '.join(IMAGES)}.", unquote(address))
    return file


def image_address(file: Path) -> str:
    try:
        data = b64encode(file.read_bytes()).decode()
    except OSError:
        raise TextError(f"there is no image {file}.", file.name) from None
    return f"data:image/{IMAGES[file.suffix[1:].lower()]};base64,{data}"


def highlighted(code: str, language: str) -> str:
    try:
        return str(highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True)))
    except ClassNotFound:
        return escape(code)


def mathml(latex: str, options: dict[str, bool]) -> str:
    near = latex.strip().partition("\n")[0]
    try:
        markup = convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception as error:  # It has a dozen kinds, with no common base.
        told = f"this formula cannot be read ({type(error).__name__}). Check its braces and LaTeX."
        raise TextError(told, near) from None
    if unknown := re.search(r">(\\[a-zA-Z]+)<", markup):
        raise TextError(f"{unknown[1]} is not among the standard LaTeX commands for maths.", near)
    markup = re.sub(
        r"(?s)(<mtext>)(.*?)(?=</mtext>)", lambda m: m[1] + escape(unescape(m[2])), markup
    )
    return re.sub(r' mathvariant="(?!normal)([\w-]+)">([^<]*)', styled, markup)


def styled(found: re.Match[str]) -> str:
    """MathML Core ignores `mathvariant`, and wants Unicode's own bold and other letters."""

    def letter(plain: str) -> str:
        name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(plain, ""))
        try:
            return unicodedata.lookup(f"MATHEMATICAL {found[1].replace('bold-', 'bold ')} {name}")
        except KeyError:
            return plain

    return ">" + escape("".join(map(letter, unescape(found[2]))))
