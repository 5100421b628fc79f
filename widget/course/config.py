"""A course's configuration file. docs/configuration.md describes the format."""

import re
import tomllib
from os import PathLike
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from dimred.shapes import SHAPES
from dimred.solids import SOLIDS

from ..assets import TEMPLATES
from ..comparison.run import Run
from ..comparison.settings import OF_THE_TABLE
from ..comparison.sources import named_source
from ..engine.course import Course, DataSet
from ..engine.figure import Lesson
from ..engine.registry import lessons
from ..engine.settings import Choice, given_state, read_settings
from ..engine.words import Words, english, flatten, shipped, shorten
from ..errors import BuildError
from ..explorer.settings import Settings
from ..standard import standard_course
from .buttons import TryButton
from .contents import in_order, own_lessons
from .mistakes import Mistake, at, check_keys, read_text

FORMAT = 1
TOP = {"format": int, "title": str, "language": str, "strings": str, "hide": list}
TOP |= {"opening": dict, "colours": dict, "datasets": dict, "try": list}
TOP |= {"lesson": list, "lessons": list, "install": str, "id": str, "solutions": bool}
FACTS = dict.fromkeys(("file", "title", "about", "credit"), str)
STAND_INS = [name for name in (*OF_THE_TABLE, "scale", "log") if name not in ("k", "find")]
TRY = {"title": str, "look": str, "settings": dict}
COLOURS = ("pca", "autoencoder", "points", "accent")
# Strings of format 1 for messages that the product no longer gives. A file may still hold them.
RETIRED = {"verdict.sampling", "problem.typo", "data.skipped", "widget.real_data"}
RETIRED |= {"data.from_pca", "data.full_marks"}


class Config(NamedTuple):
    course: Course
    title: str = ""
    tries: tuple[TryButton, ...] = ()
    chosen: tuple[Lesson, ...] | None = None  # None for every lesson that the course has
    inputs: tuple[Path, ...] = ()  # The files that it names, besides lessons
    id: str = ""  # Under which students' work is saved, if not under the site's address
    solutions: bool = True
    file: Path | None = None  # The course.toml, whose folder is the course's

    @property
    def lessons(self) -> list[Lesson]:
        return list(lessons(self.course).values() if self.chosen is None else self.chosen)

    @property
    def absent(self) -> set[str]:
        """The shipped pages that are left out."""
        return {each.page for each in lessons(self.course).values()} - {
            each.page for each in self.lessons
        }


def read_config(path: Path | None) -> Config:
    if path is None:
        return Config(standard_course())
    try:
        with at(path):
            return parse(read_toml(path), path.parent)._replace(file=path)
    except Mistake as mistake:
        raise BuildError(str(mistake)) from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise Mistake(f'{error}. Text goes in straight "quotes", and paths use /.') from None


def parse(file: dict[str, Any], folder: Path) -> Config:
    if file.get("format") != FORMAT:
        found = f"is {file['format']!r}" if "format" in file else "is missing"
        raise Mistake(f"format {found}; this release reads files that begin `format = {FORMAT}`.")
    for key, each in (("try", "step"), ("lesson", "lesson")):
        if isinstance(file.get(key), dict):
            raise Mistake(f"{key}: each {each} begins [[{key}]], with double brackets.")
    check_keys(file, TOP)
    course = standard_course(read_words(file, folder))
    with at("colours"):
        css = course.figure_css + colour_css(file.get("colours", {}))
    datasets = dict(course.datasets)
    course = course._replace(figure_css=css, datasets=datasets)
    for name, table in file.get("datasets", {}).items():
        with at(f"datasets.{shorten(name)}"):
            datasets[name] = read_dataset(name, table, folder, course)
            checked_state({"dataset": name}, course)

    hide = given_state(Settings, {"hide": file["hide"]}) if "hide" in file else {}
    with at("opening"):
        opening = checked_state(file.get("opening", {}), course)
    if hide:
        opening |= given_state(Settings, {"hide": f"{hide['hide']},{opening.get('hide', '')}"})
    tries = []
    for number, table in enumerate(file.get("try", ()), 1):
        with at(f"try number {number}"):
            check_keys(table, TRY, required=("title",))
            state = checked_state(table.get("settings", {}), course)
            tries.append(TryButton(table["title"], table.get("look", table["title"]), state))
    own = own_lessons(file.get("lesson", []), folder)
    chosen = in_order(list(lessons(course).values()), own, file.get("lessons"))
    course = course._replace(opening=opening, install=shorten(file.get("install", ""), 300))
    inputs = [Path(facts.path) for facts in datasets.values()] + [folder / file.get("strings", "")]
    config = Config(course, file.get("title", ""), tuple(tries), tuple(chosen), tuple(inputs))
    return config._replace(id=file.get("id", ""), solutions=file.get("solutions", True))


def checked_state(settings: dict[str, object], course: Course) -> dict[str, str]:
    """The settings as text, once it is known that their data can be fitted."""
    s = read_settings(Settings, settings)
    Run(s, named_source(course, s)).comparison(s, trained=False)
    return given_state(Settings, settings)


def read_dataset(name: str, table: Any, folder: Path, course: Course) -> DataSet:
    taken = {*SHAPES, *course.datasets} - {*SOLIDS}  # Format 1 lets a course use those names.
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", name) or name in taken:
        raise Mistake("a name must be new, and made of small letters, digits, - and _.")
    check_keys(table, FACTS | dict.fromkeys(STAND_INS, object), required=("file",))
    facts: dict[str, Any] = {"title": name} | {key: table[key] for key in FACTS if key in table}
    settings = given_state(Settings, {key: table[key] for key in STAND_INS if key in table})
    facts |= {
        "file": Path(table["file"]).name,
        "settings": {k: v for k, v in settings.items() if v},
    }
    return DataSet(str(folder / table["file"]), **facts)


def colour_css(colours: dict[str, Any]) -> str:
    """Each is one colour, or a pair for the light and the dark theme."""
    check_keys(colours, dict.fromkeys(COLOURS, object))
    lines = []
    for name, value in colours.items():
        pair = value if isinstance(value, list) else [value, value]
        if len(pair) != 2 or not all(re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", str(c)) for c in pair):
            raise Mistake(f'{name} must be a colour such as "#1659b5", or a list of two.')
        lines.append(f"--{name}: light-dark({pair[0]}, {pair[1]});")
    return f".dimred {{ {' '.join(lines)} }}\n" if lines else ""


def read_words(file: dict[str, Any], folder: Path) -> Words:
    """A shipped language, with the instructor's own strings laid over it."""
    languages = tuple(sorted(path.stem for path in (TEMPLATES / "strings").glob("*.toml")))
    language = re.sub("(?i)-(cn|hans)$", "", file.get("language", "en"))
    words = shipped(str(Choice(languages).read("language", language)))
    if "strings" not in file:
        return words
    with at(f"strings: {file['strings']}"):
        given = flatten(read_toml(folder / file["strings"]))
        own = {key: text for key, text in given.items() if key not in RETIRED}
        for key, text in own.items():
            check_string(key, text)
    return Words({**words.strings, **own})


def check_string(key: str, text: Any) -> None:
    strings = english().strings
    if key not in strings:
        raise Mistake(f"there is no string “{shorten(key)}”; `dimred-widget strings` lists them.")
    allowed = re.findall(r"\{\w+\}", strings[key])
    try:
        fields = [field for _, *field in Formatter().parse(text) if field[0] is not None]
        usable = all(f"{{{name}}}" in allowed and not any(rest) for name, *rest in fields)
    except (TypeError, ValueError):
        usable = False
    if not usable:
        raise Mistake(
            f"{key} must be text whose placeholders are among: {' '.join(allowed) or 'none'}."
        )


def course_of(config: str | PathLike[str] | None) -> Course:
    """The course that a configuration file describes, or with no file, the shipped one."""
    return read_config(None if config is None else Path(config)).course
