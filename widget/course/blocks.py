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
from .fragments import without_placeholders
from .markdown import SECRET_BLOCKS, is_marked_as, parser

NEEDED_CODE = ("starter", "solution", "check")
CODE_KINDS = (*NEEDED_CODE, "hidden")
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
    if token.type != "fence" or not words or words[-1] not in CODE_KINDS:
        return None
    # As "hidden check", it would be taken for the check that the page has.
    if any(is_marked_as(secret, " ".join(words[:-1])) for secret in SECRET_BLOCKS):
        return None
    return words[-1]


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


def read_points(points: object) -> float:
    if not is_finite_number(points) or float(str(points)) < 0:
        raise ValueError("points must be a number, 0 or more, with no quotes around it")
    return float(str(points))


def make_question(
    name: str,
    choices: Mapping[str, object] | None,
    answer: object,
    within: float | None,
    unit: str,
) -> Question:
    """Make a question that has either choices or a number for its answer."""
    if within is not None and not is_finite_number(within):
        raise ValueError("within must be a number, in the answer's own unit")
    if isinstance(choices, Mapping) and answer is None:
        return Question(name, tuple(map(str, choices)), right_choices(choices), within=0)
    if choices is None and answer is not None:
        number = read_answer(str(answer), unit)
        if math.isfinite(number):
            tolerance = number / TOLERANCE_DIVISOR if within is None else within
            return Question(name, choices=(), answer=number, within=abs(tolerance))
    raise ValueError('a question takes choices={"Yes": true, "No": false}, or answer=a number')


def read_answer(answer: str, unit: str) -> float:
    """Read a number. A share is easily given where a percentage is meant, so one must say which."""
    is_percentage = str(unit).strip() in ("%", "\N{FULLWIDTH PERCENT SIGN}")
    try:
        number = float(answer.removesuffix("%") if is_percentage else answer)
    except ValueError:
        raise ValueError(f"answer must be one number, and is “{shorten(answer)}”") from None
    if is_percentage and 0 < abs(number) < 1 and not answer.endswith("%"):
        raise ValueError(
            f'with unit="%", the answer {number:.3g} would mark {100 * number:.3g} wrong. '
            f'Multiply it by 100. If you do mean under 1%, write answer="{number:.3g}%"'
        )
    return number


def right_choices(choices: Mapping[str, object]) -> tuple[str, ...]:
    """Return the choices that are marked as true."""
    for text, is_right in choices.items():
        if not (is_boolean(is_right) or is_zero_or_one(is_right)):
            raise ValueError(
                f"the choice “{shorten(str(text))}” must be true or false, with no quotes around it"
            )
    right = tuple(str(text) for text, is_right in choices.items() if is_right)
    if not right or len(choices) < 2:
        raise ValueError("a question needs two or more choices, and at least one that is true")
    return right


def make_exercise(name: str, body: Body, earlier: tuple[Exercise, ...], file: str) -> Exercise:
    """Make an exercise. `earlier` holds those above it, whose functions it may call."""
    for kind in NEEDED_CODE:
        if kind not in body.code:
            raise ValueError(f"the exercise {name} needs a block that begins ```python {kind}")
    starter, solution, check = (body.code[kind].content for kind in NEEDED_CODE)
    hidden = body.code["hidden"].content if "hidden" in body.code else ""
    text = without_placeholders(body.text)
    return Exercise(name, starter, solution, check, earlier, file, text=text, hidden=hidden)
