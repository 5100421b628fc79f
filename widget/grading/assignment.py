"""What is being graded: the exercises and questions of one page, or of a whole course."""

from pathlib import Path
from typing import NamedTuple

from ..course.config import Config
from ..errors import BuildError
from ..lab.exercises import Exercise, Question
from ..site.drafts import draft_pages
from ..site.templating import templates_for


class Assignment(NamedTuple):
    title: str
    exercises: list[Exercise]
    questions: list[Question]
    course_title: str
    course_tasks: frozenset[str]  # The names of all the course's exercises and questions

    @property
    def points(self) -> float:
        tasks: list[Exercise | Question] = [*self.exercises, *self.questions]
        return sum(task.points for task in tasks)


def read_assignment(config: Config, lesson_name: str | None) -> Assignment:
    """Read the course's lessons, and take the tasks of the one that is named, or of all."""
    drafts = draft_pages(config, config.course, templates_for(config.course), pool=None, inputs=[])
    pages = {lesson.name: drafts[lesson.page] for lesson in config.lessons}
    pages = {name: draft for name, draft in pages.items() if draft.page.tasks}
    if not pages:
        raise BuildError("This course has no exercises or questions to grade.")
    course_tasks = frozenset(task.name for draft in pages.values() for task in draft.page.tasks)

    chosen, title = list(pages.values()), config.title
    if lesson_name is not None:
        draft = pages.get(lesson_name) or pages.get(Path(lesson_name).stem)
        if draft is None:
            hint = "" if config.file else " A lesson of your own needs its --config."
            raise BuildError(
                f"No lesson named “{lesson_name}” has exercises or questions. "
                f"These do: {', '.join(pages)}.{hint}"
            )
        chosen, title = [draft], draft.title
    exercises = [each for draft in chosen for each in draft.page.exercises.values()]
    questions = [each for draft in chosen for each in draft.page.questions]
    return Assignment(title, exercises, questions, config.title, course_tasks)
