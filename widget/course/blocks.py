"""Questions and exercises, as a lesson's Markdown gives them. docs/lab.md describes the blocks."""

import math
import re
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np
from markdown_it.token import Token

from ..engine.words import shorten
from ..lab.exercises import Exercise, Question
from .markdown import parser

CODE_KINDS = ("starter", "solution", "check")
GRADE_COLUMNS = ("file", "name", "total", "remarks")  # Each task is a column beside these.
TOLERANCE_DIVISOR = 20  # Without `within`, a number is right if it is within a twentieth.


class Body(NamedTuple):
    """The Markdown inside a question or exercise, taken apart."""

    text: str
    quotes: list[str]  # An exercise's hints, or a question's explanation
    code: dict[str, Token]  # The fenced blocks, by kind


def split_body(markdown: str) -> Body:
    """Take the outermost quotations and marked blocks of code out of a task's text."""
    lines = markdown.split("\n")
    quotes: list[str] = []
    code: dict[str, Token] = {}
    for token in parser().parse(markdown):
        if token.level > 0 or not token.map:
            continue
        start, end = token.map
        if kind := code_kind(token):
            if kind in code:
                raise ValueError(f"there are two blocks marked {kind}")
            code[kind] = token
        elif token.type == "blockquote_open":
            quotes.append("\n".join(re.sub(r"^ *> ?", "", line) for line in lines[start:end]))
        else:
            continue
        lines[start:end] = [""] * (end - start)  # Blank, so that later tokens' lines stay right
    return Body("\n".join(lines), quotes, code)


def code_kind(token: Token) -> str | None:
    """Return "starter" for a block that begins ```python starter, and so on, or else None."""
    words = token.info.split()
    if token.type == "fence" and words and words[-1] in CODE_KINDS:
        return words[-1]
    return None


def check_name(name: object, taken: Sequence[str]) -> None:
    """Refuse a name that a question or exercise cannot have."""
    if not re.fullmatch(r"[A-Za-z][\w-]*", str(name), re.ASCII) or name in GRADE_COLUMNS:
        raise ValueError(
            f"“{shorten(str(name))}” cannot be a name. Use letters, digits, - and _, "
            f"and none of: {', '.join(GRADE_COLUMNS)}"
        )
    if name in taken:
        raise ValueError(f"“{name}” already names a question or exercise of this course")


def is_boolean(value: object) -> bool:
    """Tell whether a value is true or false itself. Any text, even "no", would count as true."""
    return isinstance(value, bool | np.bool_)  # A comparison of NumPy's numbers gives the second.


def is_zero_or_one(value: object) -> bool:
    return isinstance(value, Integral) and int(value) in (0, 1)


def is_finite_number(value: object) -> bool:
    return isinstance(value, Real) and not is_boolean(value) and math.isfinite(value)


def make_question(
    name: str, choices: Mapping[str, object] | None, answer: object, within: float | None
) -> Question:
    """Make a question that has either choices or a number for its answer."""
    if within is not None and not is_finite_number(within):
        raise ValueError("within must be a number, in the answer's own unit")
    if isinstance(choices, Mapping) and answer is None:
        return Question(name, tuple(map(str, choices)), right_choice(choices), within=0)
    if choices is None and answer is not None:
        number = float(str(answer))
        if math.isfinite(number):
            tolerance = number / TOLERANCE_DIVISOR if within is None else within
            return Question(name, choices=(), answer=number, within=abs(tolerance))
    raise ValueError('a question takes choices={"Yes": true, "No": false}, or answer=a number')


def right_choice(choices: Mapping[str, object]) -> str:
    """Return the one choice that is marked as true."""
    for text, is_right in choices.items():
        if not (is_boolean(is_right) or is_zero_or_one(is_right)):
            raise ValueError(
                f"the choice “{shorten(str(text))}” must be true or false, with no quotes around it"
            )
    right = [text for text, is_right in choices.items() if is_right]
    if len(right) != 1 or len(choices) < 2:
        raise ValueError(f"exactly one of two or more choices must be true, and {len(right)} are")
    return str(right[0])


def make_exercise(name: str, body: Body, earlier: tuple[Exercise, ...], file: str) -> Exercise:
    """Make an exercise. `earlier` holds those above it, whose functions it may call."""
    for kind in CODE_KINDS:
        if kind not in body.code:
            raise ValueError(f"the exercise {name} needs a block that begins ```python {kind}")
    starter, solution, check = (body.code[kind].content for kind in CODE_KINDS)
    return Exercise(name, starter, solution, check, earlier, file, text=body.text.strip())
