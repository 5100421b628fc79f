"""A course's questions and exercises, once its lessons have been read."""

from collections.abc import Mapping
from typing import NamedTuple

from ..runtime.cache import digest
from .runner.jobs import Earlier, Job

SECONDS = 15  # Of processor time for each try, which is ample for training a small network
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
    earlier: tuple["Exercise", ...] = ()  # Those above it on its page, whose names it may use
    file: str = ""  # The lesson that it was written in
    title: str = ""
    text: str = ""  # What it asks, as Markdown
    shows_solution: bool = True

    @property
    def version(self) -> dict[str, str]:
        """A digest of each part that an instructor may change. Solutions help to decide marks."""
        parts = {"text": [self.text], "starter": [self.starter], "check": [self.check]}
        if self.shows_solution:
            parts["check"].append(self.solution)
        return {part: digest(text.encode() for text in texts) for part, texts in parts.items()}

    def job(self, code: Mapping[str, str]) -> Job:
        """Say what to run for this exercise, given one author's code by exercise name."""
        earlier = {
            each.name: Earlier(
                code=code.get(each.name, each.starter), starter=each.starter, solution=each.solution
            )
            for each in self.earlier
        }
        own = code.get(self.name, self.starter)
        return Job(code=own, check=self.check, starter=self.starter, earlier=earlier)
