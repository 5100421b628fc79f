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

KINDS = ("starter", "solution", "check")
GRADE_COLUMNS = ("file", "name", "total", "remarks")


class Body(NamedTuple):
    text: str
    quotes: list[str]  # An exercise's hints, or a question's explanation
    code: dict[str, Token]  # The fenced blocks, by kind


def split_body(body: str) -> Body:
    lines, quotes, code = body.split("\n"), [], {}
    for token in parser().parse(body):
        kind = token.info.split()[-1] if token.type == "fence" and token.info.split() else ""
        if token.level or not token.map or not (kind in KINDS or token.type == "blockquote_open"):
            continue
        span = slice(*token.map)
        if kind in code:
            raise ValueError(f"there are two blocks marked {kind}")
        if kind:
            code[kind] = token
        else:
            quotes.append("\n".join(re.sub(r"^ *> ?", "", line) for line in lines[span]))
        lines[span] = [""] * len(lines[span])
    return Body("\n".join(lines), quotes, code)


def check_name(name: object, taken: Sequence[str]) -> None:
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


def is_finite_number(value: object) -> bool:
    return isinstance(value, Real) and not is_boolean(value) and math.isfinite(value)


def make_question(
    name: str, choices: Mapping[str, object] | None, answer: object, within: float | None
) -> Question:
    if within is not None and not is_finite_number(within):
        raise ValueError("within must be a number, in the answer's own unit")
    if isinstance(choices, Mapping) and answer is None:
        for text, holds in choices.items():
            if not (is_boolean(holds) or (isinstance(holds, Integral) and int(holds) in (0, 1))):
                raise ValueError(
                    f"the choice “{shorten(str(text))}” must be true or false, "
                    "with no quotes around it"
                )
        right = [text for text, holds in choices.items() if holds]
        if len(right) != 1 or len(choices) < 2:
            raise ValueError(
                f"exactly one of two or more choices must be true, and {len(right)} are"
            )
        return Question(name, tuple(map(str, choices)), str(right[0]), 0)
    if choices is not None or answer is None or not math.isfinite(number := float(str(answer))):
        raise ValueError('a question takes choices={"Yes": true, "No": false}, or answer=a number')
    return Question(name, (), number, abs(number) / 20 if within is None else abs(within))


def make_exercise(name: str, body: Body, earlier: tuple[str, ...], file: str) -> Exercise:
    for kind in (kind for kind in KINDS if kind not in body.code):
        raise ValueError(f"the exercise {name} needs a block that begins ```python {kind}")
    starter, solution, check = (body.code[kind].content for kind in KINDS)
    return Exercise(name, starter, solution, check, earlier, file)
