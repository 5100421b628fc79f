"""What a page's questions and exercises need to know: `LabFacts` in static/js/types.d.ts."""

from ..course.config import Config
from ..draw.sheet import inline_colours
from ..lab.exercises import Exercise, Version
from .page import Page
from .styles import compact


def lab_facts(page: Page, config: Config, versions: dict[str, Version]) -> dict[str, object]:
    """Describe the course and this page's exercises. `versions` are the whole course's."""
    css = []
    if page.runs_code:
        css = [compact(inline_colours(page.course.figure_css, dark)) for dark in (False, True)]
    return {
        "id": config.id,
        "title": config.title,
        "seconds": config.seconds,
        "css": css,
        "versions": versions if page.has_marks else {},
        "exercises": [exercise_facts(exercise) for exercise in page.exercises.values()],
    }


def exercise_facts(exercise: Exercise) -> dict[str, object]:
    """What readers may know of an exercise."""
    facts: dict[str, object] = {
        "name": exercise.name,
        "title": exercise.title,
        "starter": exercise.starter,
        "check": exercise.check,
        "version": exercise.version,
        "points": exercise.points,
        "hasHidden": bool(exercise.hidden),
    }
    if exercise.shows_solution:
        facts["solution"] = exercise.solution
    return facts
