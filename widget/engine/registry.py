"""The lessons, figures and methods that a course has.

A course lists modules, and each exports a `LESSON`, a `METHOD`, or both, with `STRINGS` if it is
not shipped. Navigation, packs, the trace, snippets and flags all follow from that list.
"""

from importlib import import_module
from typing import Any

from .course import Course
from .figure import Figure, Lesson
from .words import Words


def extended(course: Course, *modules: str) -> Course:
    homes, methods, strings = dict(course.homes), [*course.methods], dict(course.words.strings)
    texts = [*course.lessons]
    for name in modules:
        module = import_module(name)
        strings = getattr(module, "STRINGS", {}) | strings
        methods += [name] * hasattr(module, "METHOD")
        if hasattr(module, "LESSON"):
            texts.append(name)
            homes |= {figure.name: name for figure in module.LESSON.figures}
    return course._replace(
        homes=homes, lessons=tuple(texts), methods=tuple(methods), words=Words(strings)
    )


def lessons(course: Course) -> dict[str, Lesson]:
    """By module."""
    return {module: import_module(module).LESSON for module in course.lessons}


def lesson_of(course: Course, figure: str) -> Lesson:
    lesson: Lesson = import_module(course.homes[figure]).LESSON
    return lesson


def find_figure(course: Course, name: str) -> Figure[Any]:
    return next(figure for figure in lesson_of(course, name).figures if figure.name == name)


def pack_of(course: Course, figure: str) -> str:
    """The download that holds a figure's code."""
    module = course.homes[figure]
    return (
        "core"
        if module == course.homes["compare"]
        else "lesson-" + module.rpartition(".")[2].replace("_", "-")
    )
