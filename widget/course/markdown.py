"""Markdown to HTML, with maths, highlighted code and images. All else in it stays text."""

import re
from difflib import SequenceMatcher
from html import escape
from typing import Protocol
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.footnote import footnote_plugin
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from .errors import AddressError, TextError
from .headings import heading_ids_plugin
from .maths_plugin import maths_plugin

SECRET_BLOCKS = {"solution": "A solution", "hidden": "A hidden check"}
# How alike a word must be to one of those to count as it. One or two slips of spelling are enough.
ALIKE = 0.8
# Pygments' spans for names, operators, punctuation and spaces, which our style sheet leaves plain
UNCOLOURED_SPAN = re.compile(r'<span class="(?:n|nb|nn|bp|o|p|w)">([^<]*)</span>')


class Addresses(Protocol):
    """Decides what the addresses in a text become. Either method may raise AddressError."""

    def image(self, address: str) -> str:
        """Return an image's `src`."""

    def link(self, address: str) -> dict[str, str]:
        """Return a link's attributes."""


class TokenError(TextError):
    """A mistake in an image, a link or a fenced block, whose token leads to its line."""

    def __init__(self, message: str, token: Token) -> None:
        file_name = unquote(address_of(token)).rpartition("/")[2]
        super().__init__(message, near=token.info or file_name)
        self.token = token


class Parser(MarkdownIt):
    """A Markdown parser that also takes file: addresses for links."""

    def validateLink(self, url: str) -> bool:
        """Read a file: address as one, so that it is refused and not published as text."""
        return url.lower().startswith("file:") or super().validateLink(url)


def parser() -> MarkdownIt:
    """Return a parser for the Markdown that lessons are written in."""
    options = {"html": False, "highlight": lambda code, language, _: highlighted(code, language)}
    markdown = Parser("commonmark", options).enable(["table", "strikethrough"])
    markdown.use(anchors_plugin, min_level=2, max_level=3)
    markdown.use(heading_ids_plugin)
    markdown.use(footnote_plugin)
    markdown.use(maths_plugin)
    return markdown


def to_html(text: str, addresses: Addresses) -> str:
    """Render Markdown whose expressions are already filled in. `typeset` finishes its maths."""
    markdown = parser()
    blocks = markdown.parse(text)
    for block in blocks:
        if block.type == "fence":
            refuse_secret(block)
        elif block.type in ("th_open", "td_open"):
            align_by_class(block)
        for token in block.children or ():
            resolve_address(token, addresses)
    return with_scrolling_boxes(markdown.renderer.render(blocks, markdown.options, {}))


def refuse_secret(fence: Token) -> None:
    """Refuse a block that is marked as a solution or as hidden, since no exercise has taken it."""
    for kind, what in SECRET_BLOCKS.items():
        if is_marked_as(kind, fence.info):
            raise TokenError(
                f"the block marked “{fence.info.strip()}” would be published as text. {what} "
                f"begins exactly ```python {kind}, directly inside an exercise and not in a list "
                "or quotation. To show this code to everyone, begin it ```python.",
                fence,
            )


def is_marked_as(kind: str, info: str) -> bool:
    """Tell whether a fence's first line has this word, in any case or with a slip of spelling."""
    for word in re.findall(r"[a-z]+", info.lower()):
        likeness = SequenceMatcher(None, word, kind).ratio()
        # The first letter keeps out "resolution", "evolution" and "ridden".
        if word[0] == kind[0] and likeness >= ALIKE:
            return True
    return False


def align_by_class(cell: Token) -> None:
    """Turn a table cell's alignment into a class, since a host's policy may bar inline styles."""
    if style := cell.attrs.pop("style", ""):
        cell.attrSet("class", str(style).replace("text-align:", "align-"))


def resolve_address(token: Token, addresses: Addresses) -> None:
    """Replace the address of an image or a link by what the page is to hold."""
    try:
        if token.type == "image":
            token.attrSet("src", addresses.image(address_of(token)))
        elif token.type == "link_open":
            attributes = addresses.link(address_of(token))
            del token.attrs["href"]
            token.attrs.update(attributes)
    except AddressError as error:
        raise TokenError(str(error), token) from None


def address_of(token: Token) -> str:
    return str(token.attrs.get("src" if token.type == "image" else "href", ""))


def with_scrolling_boxes(html: str) -> str:
    """Let the keyboard reach whatever may scroll sideways: code and tables."""
    html = html.replace("<pre>", '<pre tabindex="0">')
    html = html.replace("<table>", '<div class="table" tabindex="0"><table>')
    return html.replace("</table>", "</table></div>")


def highlighted(code: str, language: str) -> str:
    """Return code as HTML, coloured if the language is known."""
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        return escape(code)
    return UNCOLOURED_SPAN.sub(r"\1", highlight(code, lexer, HtmlFormatter(nowrap=True)))
