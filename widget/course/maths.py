"""A lesson's LaTeX, as MathML that browsers show by themselves."""

import re
import unicodedata
from html import escape, unescape

from latex2mathml.converter import convert

from .errors import TextError


def to_mathml(latex: str, options: dict[str, bool]) -> str:
    """Convert one formula. `options` comes from markdown-it's dollarmath plugin."""
    first_line = latex.strip().partition("\n")[0]
    # The converter knows these two environments only as align*.
    latex = re.sub(r"(\\(?:begin|end))\{(aligned|gathered)\}", r"\1{align*}", latex)
    try:
        markup = convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception as error:  # It has a dozen kinds, with no common base.
        raise TextError(
            f"this formula cannot be read ({type(error).__name__}). Check its braces and LaTeX.",
            first_line,
        ) from None
    check_converted(markup, first_line)
    return with_styled_letters(with_text_escaped(markup))


def check_converted(markup: str, near: str) -> None:
    """Refuse LaTeX that the converter did not understand, and so passed on as it was."""
    if unknown := re.search(r">(\\[a-zA-Z]+)<", markup):
        raise TextError(f"{unknown[1]} is not among the standard LaTeX commands for maths.", near)
    if "<mi>&</mi>" in markup:
        raise TextError(
            "& belongs inside aligned, cases or a matrix. Write \\& for the sign.", near
        )


def with_text_escaped(markup: str) -> str:
    r"""Escape the content of each \text{…}, which the converter leaves as raw HTML."""
    return re.sub(r"(?s)(?<=<mtext>).*?(?=</mtext>)", lambda m: escape(unescape(m[0])), markup)


def with_styled_letters(markup: str) -> str:
    """Use Unicode's bold and other letters in place of `mathvariant`, which MathML Core ignores."""

    def restyle(element: re.Match[str]) -> str:
        letters = (styled_letter(each, element["style"]) for each in unescape(element["text"]))
        return ">" + escape("".join(letters))

    return re.sub(r' mathvariant="(?!normal)(?P<style>[\w-]+)">(?P<text>[^<]*)', restyle, markup)


def styled_letter(letter: str, style: str) -> str:
    """Return a letter in a style such as "bold-italic", or unchanged if Unicode has none."""
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    try:
        return unicodedata.lookup(f"MATHEMATICAL {style.replace('bold-', 'bold ')} {name}")
    except KeyError:
        return letter
