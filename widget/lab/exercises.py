"""A course's questions and exercises, once its lessons have been read."""

from collections.abc import Mapping
from typing import NamedTuple

from .runner.harness import Job


class Question(NamedTuple):
    name: str
    choices: tuple[str, ...]  # None for a number
    answer: str | float
    within: float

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
        slack = self.within + 1e-9 * abs(float(self.answer))
        return float(self.answer) - slack, float(self.answer) + slack


class Exercise(NamedTuple):
    name: str
    starter: str
    solution: str
    check: str
    uses: tuple[str, ...]  # Those above it on its page, whose functions it may call
    file: str  # Where it was written

    def job(self, code: Mapping[str, str]) -> Job:
        """`code` is one author's, by exercise."""
        uses = {name: code.get(name, "") for name in self.uses}
        return Job(code=code.get(self.name, ""), check=self.check, uses=uses)
