"""Where a formula begins and ends in a lesson's text. Jinja's mask and Markdown both ask here."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .macros import DEFINING_COMMANDS, end_of_definition

IN_PARAGRAPH = r"(?:(?!\n[ \t>]*\n)(?:\\.|[^\\]))"  # A character or an escape, but no blank line
DOUBLE_DOLLARS = re.compile(r"(?s)\$\$(.+?)\$\$")
DOLLARS = re.compile(rf"(?s)\$((?:(?!\$){IN_PARAGRAPH})+)\$")
PARENTHESES = re.compile(rf"(?s)\\\(({IN_PARAGRAPH}+?)\\\)")
BRACKETS = re.compile(rf"(?s)\\\[({IN_PARAGRAPH}+?)\\\]")
ENVIRONMENT = re.compile(r"(?s)\\begin\{([a-zA-Z]+\*?)\}.*?\\end\{\1\}")
REFERENCE = re.compile(r"\\(eq)?ref\{([^{}]*)\}")
DEFINITION = re.compile(rf"\\(?:{'|'.join(DEFINING_COMMANDS)})\*?\s*(?=[{{\\])")

# What a formula may begin with, or else code or an escape, in which none begins
OPENING = re.compile(r"(?s)(?P<ticks>`+)(?:(?!\n\n).)+?(?P=ticks)|\\.|\$")
EXPRESSION = re.compile(r"(?s)\{\{.*?\}\}|\{%.*?%\}")
LATEX_SIGN = re.compile(r"\\[a-zA-Z]|(?<!\\)[_^]")
RELATION = re.compile(r"[=+<>]")
# Three letters that can be spoken, which "mnk" and "XWV" cannot, or a Chinese character
WORD = re.compile(r"(?=[a-z]{0,2}[aeiou])[a-z]{3}|[\u4e00-\u9fff]")
COMMAND_OR_GROUP = re.compile(r"\\[a-zA-Z]+|\{[^{}]*\}")


class Formula(NamedTuple):
    """A piece of LaTeX, and its place in a text. The place includes any delimiters."""

    latex: str
    kind: Literal["inline", "display", "bare"]  # A definition or a reference stands bare.
    start: int
    end: int


def formulas_in(text: str) -> Iterator[Formula]:
    """Yield the formulas of a text that has no blocks of code."""
    position = 0
    while opening := OPENING.search(text, position):
        position = opening.end()
        if formula := formula_at(text, opening.start()):
            yield formula
            position = formula.end


def formula_at(text: str, start: int) -> Formula | None:
    """Return the formula that begins at an index, if one does."""
    if match := DOUBLE_DOLLARS.match(text, start):
        return Formula(match[1], "display", *match.span())
    if (match := DOLLARS.match(text, start)) and are_dollars_maths(match):
        return Formula(match[1], "inline", *match.span())
    if (match := PARENTHESES.match(text, start)) and are_parentheses_maths(match):
        return Formula(match[1], "inline", *match.span())
    if (match := BRACKETS.match(text, start)) and are_brackets_maths(match):
        return Formula(match[1], "display", *match.span())
    if match := ENVIRONMENT.match(text, start):
        return Formula(match[0], "display", *match.span())
    if match := REFERENCE.match(text, start):
        return Formula(match[0], "bare", *match.span())
    if DEFINITION.match(text, start) and (end := end_of_definition(text, start)):
        return Formula(text[start:end], "bare", start, end)
    return None


def are_dollars_maths(match: re.Match[str]) -> bool:
    r"""Tell "$x$", "$ x $" and "2$\times$3" from "$5 or $6"."""
    latex = match[1]
    before, after = neighbours(match)
    is_padded = latex != latex.strip()
    if not (is_padded or before.isdigit() or after.isdigit()):
        return True
    outside_commands = COMMAND_OR_GROUP.sub(" ", EXPRESSION.sub("", latex))
    if latex[0].isdigit() or WORD.search(outside_commands):
        return False
    if LATEX_SIGN.search(EXPRESSION.sub("", latex)):
        return True
    if before.isdigit() or after.isalnum() or re.search(r"[a-z]{2}", outside_commands):
        return False
    return bool(re.search(r"[a-zA-Z]", outside_commands)) and not re.match(r"\s*\d", latex)


def are_parentheses_maths(match: re.Match[str]) -> bool:
    r"""Tell "\(x\)" from Markdown's escapes, as in "\(see above\)" and "file\(s\)"."""
    latex = EXPRESSION.sub("", match[1])
    if LATEX_SIGN.search(latex):
        return True
    before, _ = neighbours(match)
    return not (WORD.search(latex) or (before.isascii() and before.isalpha()))


def are_brackets_maths(match: re.Match[str]) -> bool:
    r"""Tell "\[x = 1\]" from Markdown's escapes, as in "\[1\]" and "\[sic\]"."""
    latex = EXPRESSION.sub("", match[1])
    if LATEX_SIGN.search(latex):
        return True
    if "\n" in latex and not latex.partition("\n")[0].strip():  # \[ ends its line.
        return True
    if RELATION.search(latex):
        return stands_alone(match) or not WORD.search(latex)
    return stands_alone(match) and not WORD.search(latex) and not latex.isdigit()


def neighbours(match: re.Match[str]) -> tuple[str, str]:
    """Return the characters before and after a match, each of which may be empty."""
    return match.string[: match.start()][-1:], match.string[match.end() :][:1]


def stands_alone(match: re.Match[str]) -> bool:
    """Tell whether a match has its lines to itself."""
    before = match.string[: match.start()].rpartition("\n")[2]
    after = match.string[match.end() :].partition("\n")[0]
    return not (before.strip(" \t>") or after.strip())
