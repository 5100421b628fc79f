"""A course's questions and exercises, once its lessons have been read."""

from collections.abc import Mapping
from typing import NamedTuple

from .runner.harness import Job

ROUNDING = 1e-9  # Relative. With it 0.8 is within 0.1 of 0.7, which in floating point it is not.


class Question(NamedTuple):
    """A question whose answer is one of its choices, or a number."""

    name: str
    choices: tuple[str, ...]  # Empty if the answer is a number
    answer: str | float
    within: float  # How far off a number may be, in the answer's own unit

    def is_right(self, given: str) -> bool:
        if isinstance(self.answer, str):
            return given == self.answer
        low, high = self.bounds
        try:
            return low <= float(given) <= high
        except ValueError:
            return False

    @property
    def bounds(self) -> tuple[float, float]:
        """The least and the greatest number that count as right."""
        answer = float(self.answer)
        tolerance = self.within + ROUNDING * abs(answer)
        return answer - tolerance, answer + tolerance


class Exercise(NamedTuple):
    """Code for a student to write, and the check that marks it."""

    name: str
    starter: str
    solution: str
    check: str
    uses: tuple[str, ...]  # The exercises above it on its page, whose functions it may call
    file: str  # The lesson that it was written in

    def job(self, code: Mapping[str, str]) -> Job:
        """Say what to run for this exercise, given one author's code by exercise name."""
        uses = {name: code.get(name, "") for name in self.uses}
        return Job(code=code.get(self.name, ""), check=self.check, uses=uses)
