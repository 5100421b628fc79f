"""What a lesson needs of the page that it is written into. site/page.py provides it."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from markupsafe import Markup

from ..engine.course import Course
from ..engine.messages import State
from ..lab.exercises import Exercise, Question
from .buttons import TryButton

T = TypeVar("T")


class LessonPage(Protocol):
    """A page that collects a lesson's figures, buttons, questions and exercises."""

    course: Course
    questions: list[Question]
    exercises: dict[str, Exercise]
    runs_code: bool  # It has exercises, or sources that can be edited.

    @property
    def has_marks(self) -> bool:
        """Whether there is anything on the page to hand in."""

    def add_widget(self, state: State, tries: Sequence[TryButton]) -> Markup:
        """Add the main widget with the course's buttons, and return its markup."""

    def add_figure(self, name: str, state: State, title: str, id: str) -> Markup:
        """Add a figure, and return its markup."""

    def add_button(self, button: TryButton) -> None:
        """Have the page carry the drawing that a button leads to. Raise if there can be none."""

    def add_table_button(self, button: TryButton) -> None:
        """Have the page fetch the drawing that a button leads to, when it is pressed."""

    def render_part(self, part: str, /, **values: object) -> Markup:
        """Render the template parts/PART.html."""

    def cached(self, key: object, state: State, compute: Callable[[], T]) -> T:
        """Return what `compute` gives, from an earlier build if that had the same key and state."""
