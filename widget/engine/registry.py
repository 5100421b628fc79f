"""The lessons, figures and methods that a course has.

A course lists modules, and each exports a `LESSON`, a `METHOD`, or both, with `STRINGS` if it is
not shipped. Navigation, packs, the trace, snippets and flags all follow from that list.
"""

from importlib import import_module
from typing import Any

from .course import Course
from .figure import Figure, Lesson
from .words import Words

CORE_PACK = "core"  # The download that every page with a figure starts from


def extended(course: Course, *modules: str) -> Course:
    """The course with the lessons, methods and strings of more modules."""
    lesson_modules, method_modules = [*course.lessons], [*course.methods]
    figure_modules, packs = dict(course.figure_modules), dict(course.packs)
    strings = dict(course.words.strings)
    for name in modules:
        module = import_module(name)
        strings = getattr(module, "STRINGS", {}) | strings
        if hasattr(module, "METHOD"):
            method_modules.append(name)
        if hasattr(module, "LESSON"):
            lesson_modules.append(name)
            for figure in module.LESSON.figures:
                figure_modules[figure.name] = name
                packs[figure.name] = CORE_PACK if module.LESSON.in_core else lesson_pack(name)
    return course._replace(
        figure_modules=figure_modules,
        packs=packs,
        lessons=tuple(lesson_modules),
        methods=tuple(method_modules),
        words=Words(strings),
    )


def lesson_pack(module: str) -> str:
    """The name of the download that holds the code of a lesson's module."""
    return "lesson-" + module.rpartition(".")[2].replace("_", "-")


def lessons(course: Course) -> dict[str, Lesson]:
    """The lessons that have modules, by those modules' names."""
    return {module: import_module(module).LESSON for module in course.lessons}


def lesson_of(course: Course, figure: str) -> Lesson:
    """The lesson that a figure belongs to."""
    lesson: Lesson = import_module(course.figure_modules[figure]).LESSON
    return lesson


def find_figure(course: Course, name: str) -> Figure[Any]:
    return next(figure for figure in lesson_of(course, name).figures if figure.name == name)
