"""The limits that make a runaway expression a mistake with a line, and not a build that hangs."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .errors import LessonError

MOST_STEPS = 300_000  # Turns of loops and calls, in one lesson
MOST_OWN_CALLS = 2000  # Of this program's functions, each of which may draw or train
DEEPEST_CALLS = 60  # Well within Python's own limit, with room left to draw a figure
LONGEST = 1_000_000  # Characters of a text, or items of a list, that an expression makes
MOST_DIGITS = 300  # Of a whole number, so that it can still be written as a decimal


class Budget:
    """Counts the work that one lesson asks for."""

    def __init__(self) -> None:
        self._steps = 0
        self._own_calls = 0
        self._depth = 0

    def take_steps(self, count: int) -> None:
        self._steps += count
        if self._steps > MOST_STEPS:
            raise LessonError(f"a lesson's loops and calls may take {MOST_STEPS:,} turns in all.")

    def take_own_call(self) -> None:
        self._own_calls += 1
        if self._own_calls > MOST_OWN_CALLS:
            raise LessonError(
                f"a lesson may ask for {MOST_OWN_CALLS:,} figures, buttons and results in all."
            )

    @contextmanager
    def inside_call(self) -> Iterator[None]:
        self.take_steps(1)
        if self._depth >= DEEPEST_CALLS:
            raise LessonError(
                f"this calls itself without end. Calls may go {DEEPEST_CALLS} deep, so stop it "
                "with an {% if %}."
            )
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1


def check_before_operation(operator: str, left: Any, right: Any) -> None:
    """Refuse a power or a repetition whose result would take too long to make."""
    if operator == "**" and isinstance(left, int) and isinstance(right, int) and left:
        check_digits(right * math.log10(abs(left)))
    if operator == "*":
        for items, times in ((left, right), (right, left)):
            if isinstance(items, str | list | tuple) and hasattr(times, "__index__"):
                check_length(len(items) * int(times))


def check_size(value: object) -> None:
    if isinstance(value, int) and value:
        check_digits(math.log10(abs(value)))
    elif isinstance(value, str | list | tuple):
        check_length(len(value))


def check_digits(digits: float) -> None:
    if digits > MOST_DIGITS:
        raise LessonError(f"this number is too large. It may have {MOST_DIGITS} digits.")


def check_length(length: int) -> None:
    if length > LONGEST:
        raise LessonError(f"this is too long. A text or list may have a length of {LONGEST:,}.")
