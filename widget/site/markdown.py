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
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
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
    """`image` gives a picture's address, and `link` the attributes of a link within the site."""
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
            elif token.type == "link_open" and not is_elsewhere(str(token.attrs["href"])):
                token.attrs = {**link(str(token.attrs["href"]))}
    html: str = markdown.renderer.render(tokens, markdown.options, {})
    # What may scroll sideways must be within the keyboard's reach.
    html = re.sub(
        r'(?s)<div class="math inline">(.*?)</div>', r'<span class="math block">\1</span>', html
    )
    html = html.replace('class="math block"', 'class="math block" tabindex="0"')
    html = html.replace("<pre>", '<pre tabindex="0">').replace("</table>", "</table></div>")
    return html.replace("<table>", '<div class="table" tabindex="0"><table>')


def is_elsewhere(address: str) -> bool:
    return bool(urlsplit(address).scheme) or address.startswith("//")


def link_to(
    address: str, folder: Path, pages: Collection[str], absent: Collection[str]
) -> dict[str, str]:
    """A link to a page that is left out becomes text. A file beside the lesson goes inside."""
    parts = urlsplit(address)
    path, file = re.sub(r"\.md$", ".html", parts.path), folder / unquote(parts.path)
    if path in absent:
        return {}
    if path != parts.path and unquote(path).removeprefix("./") not in pages:
        raise TextError(f"{file.name} is no lesson of this course. Add a [[lesson]].", file.name)
    if path.endswith(".html") or not (
        file.is_file() and file.resolve().is_relative_to(folder.resolve())
    ):
        return {"href": parts._replace(path=path).geturl()}
    content = b64encode(file.read_bytes()).decode()
    return {"href": f"data:application/octet-stream;base64,{content}", "download": file.name}


def image_file(address: str, folder: Path) -> Path:
    if is_elsewhere(address):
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
