"""A course's questions and exercises, once its lessons have been read."""

from collections.abc import Mapping
from typing import NamedTuple

from ..runtime.cache import digest
from .runner.jobs import Earlier, Job

SECONDS = 15  # Of processor time for each try, which is ample for training a small network
ROUNDING = 1e-9  # Relative. With it 0.8 is within 0.1 of 0.7, which in floating point it is not.

Version = dict[str, str]  # A digest of each part of a task that an instructor may change


def digest_of(*texts: str) -> str:
    return digest(text.encode(errors="replace") for text in texts)


class Question(NamedTuple):
    """A question whose answer is one of its choices, or a number."""

    name: str
    choices: tuple[str, ...]  # Empty if the answer is a number
    answer: tuple[str, ...] | float  # The right choices, of which any will do, or the number
    within: float  # How far off a number may be, in the answer's own unit
    points: float = 0
    text: str = ""  # What it asks, as Markdown

    def is_right(self, given: str) -> bool:
        if isinstance(self.answer, tuple):
            return given in self.answer
        low, high = self.bounds
        try:
            return low <= float(given) <= high
        except ValueError:
            return False

    @property
    def bounds(self) -> tuple[float, float]:
        """The least and the greatest number that count as right."""
        assert not isinstance(self.answer, tuple)
        tolerance = self.within + ROUNDING * abs(self.answer)
        return self.answer - tolerance, self.answer + tolerance

    @property
    def version(self) -> Version:
        if isinstance(self.answer, tuple):
            answer = self.answer
        else:  # Rounded, since two machines may compute its last digits differently
            answer = tuple(f"{bound:.4g}" for bound in self.bounds)
        return {"text": digest_of(self.text), "answer": digest_of(*answer)}


class Exercise(NamedTuple):
    """Code for a student to write, and the checks that mark it."""

    name: str
    starter: str
    solution: str
    check: str
    earlier: tuple["Exercise", ...] = ()  # Those above it on its page, whose names it may use
    file: str = ""  # The lesson that it was written in
    title: str = ""
    text: str = ""  # What it asks, as Markdown
    shows_solution: bool = True
    points: float = 1
    hidden: str = ""  # A further check, which no page has
    data: str = ""  # A digest of the course's own data sets that its check names

    @property
    def version(self) -> Version:
        """Nothing that is kept out of the site has a part in this, since pages carry it."""
        decides_marks = [self.check, self.data, self.solution if self.shows_solution else ""]
        return {
            "text": digest_of(self.text),
            "starter": digest_of(self.starter),
            "check": digest_of(*decides_marks),
        }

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

    def hidden_job(self, code: Mapping[str, str]) -> Job:
        """The job with the hidden check after the page's, whose names it may use."""
        return {**self.job(code), "check": f"{self.check}\n{self.hidden}"}
