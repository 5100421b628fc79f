"""Markdown to HTML, with maths, highlighted code and images. All else in it stays text."""

import re
import unicodedata
from collections.abc import Callable
from difflib import SequenceMatcher
from html import escape, unescape
from urllib.parse import unquote

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound


class TextError(ValueError):
    """A mistake in a lesson, and a piece of the text by which to find its line."""

    def __init__(self, message: str, near: str) -> None:
        super().__init__(message)
        self.near = near


class AddressError(ValueError):
    """An image or a link cannot have its address."""


class TokenError(TextError):
    """A mistake in an image, a link or a fenced block, whose token leads to its line."""

    def __init__(self, message: str, token: Token) -> None:
        super().__init__(message, token.info or unquote(address_of(token)).rpartition("/")[2])
        self.token = token


class Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Read a file: address as one, so that it is refused and not published as text."""
        return url.lower().startswith("file:") or super().validateLink(url)


def parser() -> MarkdownIt:
    options = {"html": False, "highlight": lambda code, language, _: highlighted(code, language)}
    markdown = Parser("commonmark", options).enable(["table", "strikethrough"])
    markdown.use(anchors_plugin, min_level=2, max_level=3).use(footnote_plugin)
    # So that "$5 or $6" is no formula
    return markdown.use(
        dollarmath_plugin,
        renderer=mathml,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )


def to_html(text: str, image: Callable[[str], str], link: Callable[[str], dict[str, str]]) -> str:
    """`image` gives a picture's address, and `link` a link's attributes."""
    markdown = parser()
    tokens = markdown.parse(text)
    for block in tokens:
        if block.type == "fence" and is_marked_as_solution(block.info):
            raise TokenError(
                f"the block marked “{block.info.strip()}” would be published as text. A solution "
                "begins exactly ```python solution, directly inside an exercise and not in a list "
                "or quotation. To show this code to everyone, begin it ```python.",
                block,
            )
        if block.type in ("th_open", "td_open") and (style := block.attrs.pop("style", "")):
            block.attrSet(
                "class", str(style).replace("text-align:", "align-")
            )  # A policy may bar styles.
        for token in block.children or ():
            try:
                if token.type == "image":
                    token.attrSet("src", image(address_of(token)))
                elif token.type == "link_open":
                    attributes = link(address_of(token))
                    del token.attrs["href"]
                    token.attrs.update(attributes)
            except AddressError as error:
                raise TokenError(str(error), token) from None
    html: str = markdown.renderer.render(tokens, markdown.options, {})
    # What may scroll sideways must be within the keyboard's reach.
    html = re.sub(
        r'(?s)<div class="math inline">(.*?)</div>', r'<span class="math block">\1</span>', html
    )
    html = html.replace('class="math block"', 'class="math block" tabindex="0"')
    html = html.replace("<pre>", '<pre tabindex="0">').replace("</table>", "</table></div>")
    return html.replace("<table>", '<div class="table" tabindex="0"><table>')


def address_of(token: Token) -> str:
    return str(token.attrs.get("src" if token.type == "image" else "href", ""))


def is_marked_as_solution(info: str) -> bool:
    """Tell whether a fence's first line says "solution", in any case or with a slip of spelling."""
    for word in re.findall(r"[a-z]+", info.lower()):
        # The first letter keeps out "resolution" and "evolution".
        if word.startswith("s") and SequenceMatcher(None, word, "solution").ratio() >= 0.8:
            return True
    return False


def highlighted(code: str, language: str) -> str:
    try:
        html = str(highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True)))
    except ClassNotFound:
        return escape(code)
    return re.sub(r'<span class="(?:n|nb|nn|bp|o|p|w)">([^<]*)</span>', r"\1", html)  # Uncoloured


def mathml(latex: str, options: dict[str, bool]) -> str:
    near = latex.strip().partition("\n")[0]
    latex = re.sub(r"(\\(?:begin|end))\{(aligned|gathered)\}", r"\1{align*}", latex)
    try:
        markup = convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception as error:  # It has a dozen kinds, with no common base.
        told = f"this formula cannot be read ({type(error).__name__}). Check its braces and LaTeX."
        raise TextError(told, near) from None
    if unknown := re.search(r">(\\[a-zA-Z]+)<", markup):
        raise TextError(f"{unknown[1]} is not among the standard LaTeX commands for maths.", near)
    if "<mi>&</mi>" in markup:
        raise TextError(
            "& belongs inside aligned, cases or a matrix. Write \\& for the sign.", near
        )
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
