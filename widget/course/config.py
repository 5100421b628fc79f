"""Reading course.toml. docs/configuration.md describes the format."""

from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from ..comparison.run import Run
from ..comparison.sources import named_source
from ..engine.course import Course
from ..engine.figure import Lesson
from ..engine.messages import State
from ..engine.registry import lessons
from ..engine.settings import given_state, read_settings
from ..engine.words import Words, shorten
from ..errors import BuildError
from ..explorer.settings import Settings
from ..lab.exercises import SECONDS
from ..standard import standard_course
from .buttons import TryButton
from .colours import colour_css
from .contents import choose_lessons, read_lessons
from .datasets import with_dataset
from .errors import ConfigError, error_context
from .files import check_keys, read_toml
from .strings import with_strings_file, words_of_language

FORMAT = 1
TOP_LEVEL_KEYS = {
    "format": int,
    "title": str,
    "language": str,
    "strings": str,
    "hide": list,
    "opening": dict,
    "colours": dict,
    "datasets": dict,
    "try": list,
    "lesson": list,
    "lessons": list,
    "install": str,
    "id": str,
    "solutions": bool,
    "seconds": int,
}
TRY_KEYS = {"title": str, "look": str, "settings": dict}
LONGEST_INSTALL = 300  # Characters: room for any address, in one comment line of a program


class Config(NamedTuple):
    """All that course.toml says: the course that the browser gets, and what only a build needs."""

    course: Course
    title: str = ""
    tries: tuple[TryButton, ...] = ()
    chosen: tuple[Lesson, ...] | None = None  # None for every lesson that the course has
    inputs: tuple[Path, ...] = ()  # The files that it names, besides lessons
    id: str = ""  # Under which students' work is saved, if not under the site's address
    solutions: bool = True
    seconds: float = SECONDS  # The limit on each try of an exercise, in the page and in grading
    file: Path | None = None  # The course.toml, whose folder is the course's

    @property
    def lessons(self) -> list[Lesson]:
        """The lessons that get a page, in reading order."""
        if self.chosen is None:
            return list(lessons(self.course).values())
        return list(self.chosen)

    @property
    def omitted_pages(self) -> set[str]:
        """The file names of the shipped pages that are left out."""
        shipped = {lesson.page for lesson in lessons(self.course).values()}
        return shipped - {lesson.page for lesson in self.lessons}


def read_config(path: Path | None) -> Config:
    """Read and check a course.toml. With no file, the course is the shipped one."""
    if path is None:
        return Config(standard_course())
    try:
        with error_context(path):
            return parse_config(read_toml(path), path)
    except ConfigError as error:
        raise BuildError(str(error)) from None


def course_of(config: str | PathLike[str] | None) -> Course:
    """Return the course that a configuration file describes, or with no file, the shipped one."""
    return read_config(None if config is None else Path(config)).course


def parse_config(document: dict[str, Any], path: Path) -> Config:
    folder = path.parent
    check_top_level(document)
    course = read_course(document, folder)
    tries = read_tries(document.get("try", []), course)
    chosen = choose_lessons(
        shipped=list(lessons(course).values()),
        added=read_lessons(document.get("lesson", []), folder),
        names=document.get("lessons"),
    )
    inputs = [Path(dataset.path) for dataset in course.datasets.values()]
    if "strings" in document:
        inputs.append(folder / document["strings"])
    return Config(
        course,
        title=document.get("title", ""),
        tries=tuple(tries),
        chosen=tuple(chosen),
        inputs=tuple(inputs),
        id=document.get("id", ""),
        solutions=document.get("solutions", True),
        seconds=document.get("seconds", SECONDS),
        file=path,
    )


def check_top_level(document: dict[str, Any]) -> None:
    if document.get("format") != FORMAT:
        found = f"is {document['format']!r}" if "format" in document else "is missing"
        raise ConfigError(
            f"format {found}; this release reads files that begin `format = {FORMAT}`."
        )
    for key, noun in (("try", "step"), ("lesson", "lesson")):
        if isinstance(document.get(key), dict):
            raise ConfigError(f"{key}: each {noun} begins [[{key}]], with double brackets.")
    check_keys(document, TOP_LEVEL_KEYS)
    if document.get("seconds", SECONDS) < 1:
        raise ConfigError("seconds must be 1 or more.")


def read_course(document: dict[str, Any], folder: Path) -> Course:
    """Return the shipped course with the file's strings, colours, data sets and opening."""
    course = standard_course(read_words(document, folder))
    with error_context("colours"):
        css = colour_css(document.get("colours", {}))
    for name, table in document.get("datasets", {}).items():
        with error_context(f"datasets.{shorten(name)}"):
            course = with_dataset(course, name, table, folder)
            checked_state({"dataset": name}, course)
    return course._replace(
        figure_css=course.figure_css + css,
        opening=read_opening(document, course),
        install=shorten(document.get("install", ""), LONGEST_INSTALL),
    )


def read_words(document: dict[str, Any], folder: Path) -> Words:
    words = words_of_language(document.get("language", "en"))
    if "strings" not in document:
        return words
    with error_context(f"strings: {document['strings']}"):
        return with_strings_file(words, folder / document["strings"])


def read_opening(document: dict[str, Any], course: Course) -> State:
    """Return the settings of [opening], with the top-level `hide` added to any `hide` there."""
    with error_context("opening"):
        opening = checked_state(document.get("opening", {}), course)
    if "hide" in document:
        hidden = given_state(Settings, {"hide": document["hide"]})["hide"]
        opening |= given_state(Settings, {"hide": f"{hidden},{opening.get('hide', '')}"})
    if Settings.dataset in course.datasets:
        # The default is now the course's data. Name it, since a lesson asks what the widget shows.
        opening.setdefault("dataset", Settings.dataset)
    return opening


def read_tries(tables: list[Any], course: Course) -> list[TryButton]:
    buttons = []
    for number, table in enumerate(tables, 1):
        with error_context(f"try number {number}"):
            check_keys(table, TRY_KEYS, required=("title",))
            state = checked_state(table.get("settings", {}), course)
        buttons.append(TryButton(table["title"], table.get("look", table["title"]), state))
    return buttons


def checked_state(given: dict[str, object], course: Course) -> State:
    """Return the main widget's settings as text, after checking that their data can be fitted."""
    settings = read_settings(Settings, given)
    Run(settings, named_source(course, settings)).comparison(settings, trained=False)
    return given_state(Settings, given)
