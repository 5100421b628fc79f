"""Hiding a lesson's maths, code and comments from Jinja, which would read their braces.

A character is masked by swapping it for one from Unicode's private use area. Every line keeps its
number, so that an error can name it.
"""

import re
from pathlib import Path

from .errors import error_at_line
from .formulas import formula_at
from .markdown import parser

MASKS = {"{": "\ue000", "$": "\ue001", "`": "\ue002", "<": "\ue003", "\\": "\ue004"}
MASKED_BRACE = MASKS["{"]

COMMENT = r"(?s:<!--.*?-->|\{#-?\s.*?#\})"  # HTML's, or Jinja's. "{#anchor}" is text.
SPAN = re.compile(
    r"(?s)(?P<jinja>\{\{.*?\}\}|\{%.*?%\})"
    rf"|(?P<comment>{COMMENT})"
    r"|(?P<unclosed>(?<!\\)<!--)"
    r"|(?P<ticks>`+)(?:(?!\n\n).)+?(?P=ticks)"  # Inline code
    r"|(?P<opening>\\[^{]|\$)"  # Of a formula, or else an escape, which opens nothing
)
# The one kind of expression that works inside maths, such as {{ r.k | plain }}
NUMBER_IN_MATHS = re.compile(r"(\{\{ [^{}]+\| *(?:two|four|plain|thousands|times) \}\})")
# Any other, such as {{ r.k }} or {{ share | percent }}, which LaTeX would print letter by letter
OTHER_EXPRESSION = re.compile(r"\{\{ [^{}\\]*(?:[a-z)\]]\.[a-z]|\| *[a-z]{3})[^{}\\]* \}\}")


def mask(text: str, file: Path) -> str:
    """Return a lesson's text without its comments, and with the braces in maths and code masked."""
    text = mask_code_blocks(text)
    source = ""
    position = 0
    while span := SPAN.search(text, position):
        source += text[position : span.start()]
        if span["opening"] and (formula := formula_at(text, span.start())):
            position = formula.end
            source += mask_maths(text[span.start() : position], file, line_at(text, span.start()))
        else:
            position = span.end()
            source += mask_span(span, file)
    source += text[position:]
    for character in "$`<\\":
        source = source.replace(MASKS[character], character)
    return source


def unmask(text: str) -> str:
    """Put the masked braces back."""
    plain = str.__str__(text)  # Jinja may hand over Markup, which would escape what is added to it.
    return plain.replace(MASKED_BRACE, "{")


def mask_code_blocks(text: str) -> str:
    """Mask the braces in blocks of code, and the signs that could pair with one outside."""
    lines = text.split("\n")
    masks = str.maketrans(MASKS)
    for token in parser().parse(text):
        if token.type in ("fence", "code_block") and token.map:
            for index in range(*token.map):
                lines[index] = lines[index].translate(masks)
    return "\n".join(lines)


def mask_span(span: re.Match[str], file: Path) -> str:
    """Return what Jinja is to see of one match of `SPAN`."""
    text = span[0]
    if span["jinja"]:
        return text
    if span["comment"]:
        return "{{ ''" + "\n" * text.count("\n") + "}}"  # As many lines, which print nothing
    if span["unclosed"]:
        message = "this comment has no --> to end it, so it would be published."
        raise error_at_line(file, line_at(span.string, span.start()), message)
    return text.replace("{", MASKED_BRACE)


def mask_maths(formula: str, file: Path, first_line: int) -> str:
    """Mask a formula's braces, apart from those of the numbers that Jinja is to fill in."""
    for expression in OTHER_EXPRESSION.finditer(formula):
        if not NUMBER_IN_MATHS.fullmatch(expression[0]):
            raise error_at_line(
                file,
                first_line + formula.count("\n", 0, expression.start()),
                f"{expression[0]} would not be filled in. In a formula, an expression ends in one "
                "of the filters plain, two, four, thousands and times.",
            )
    pieces = NUMBER_IN_MATHS.split(formula)  # LaTeX and expressions, in turn
    pieces[::2] = [latex.replace("{", MASKED_BRACE) for latex in pieces[::2]]
    return "".join(pieces)


def line_at(text: str, index: int) -> int:
    """Return the line, counted from 1, of the character at an index."""
    return text.count("\n", 0, index) + 1
