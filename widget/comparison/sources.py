"""Finding and reading the table that the settings name."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from dimred.shapes import SHAPES

from ..engine.course import Course, DataSet
from ..engine.settings import Choice, as_texts
from ..engine.words import InputError, named, shorten
from ..tables.options import Reading, options
from ..tables.table import Table
from .settings import OF_THE_FILE, SHIPPED_MARK, Settings

LONGEST_TITLE = 60  # Characters of a file's name, so that it fits on one line


class Source(NamedTuple):
    """A table, and what is known about it."""

    table: Table
    facts: DataSet
    is_upload: bool = False  # Whether the user supplied it, so that no link can name it
    prepared: dict[str, Any] | None = None  # What data.py last worked out from an upload

    def settings(self, s: Settings) -> dict[str, str]:
        """The settings as text, with the data set's defaults in place of those left empty."""
        given = {name: text for name, text in as_texts(s).items() if text}
        defaults = self.facts.settings
        merged = {**defaults, **given, "class_column": defaults.get("label", "")}
        for name in ("skip", "use", "omit"):  # These lists add to the data set's.
            merged[name] = ",".join(filter(None, (defaults.get(name), given.get(name))))
        if "columns" in given:  # It says afresh which columns are wanted.
            merged["omit"] = given.get("omit", "")
        return merged


def shipped_name(course: Course, name: str) -> str:
    """The name that a shipped shape or table has in a course, whose own may have taken it."""
    is_replaced = name in course.datasets and course.datasets[name].file != ""
    return SHIPPED_MARK + name if is_replaced else name


def dataset_name(course: Course, text: str) -> str:
    """The shape or data set that the text names. Any other text raises InputError."""
    names = (*(shipped_name(course, shape) for shape in SHAPES), *course.datasets)
    return str(Choice(names).read("dataset", text))


def named_source(course: Course, s: Settings) -> Source | None:
    """The table that the `dataset` setting names, or None if it names a shape."""
    facts = course.datasets.get(dataset_name(course, s.dataset))
    if facts is None:
        return None
    refuse_file_settings(s)
    if s.dataset in course.tables:
        return Source(course.tables[s.dataset], facts)
    path = Path(facts.path)
    reading = options(Reading, facts.settings)
    return Source(_load(path, reading, path.stat().st_mtime_ns), facts)


def uploaded_source(table: Table, name: str) -> Source:
    """The source for a table that the user supplied."""
    facts = DataSet(name, shorten(name, LONGEST_TITLE), file=name)
    return Source(table, facts, is_upload=True, prepared={})


def refuse_file_settings(s: Settings, allowed: str = "") -> None:
    """Raise InputError for a setting about how to read a file, where no file is to be read."""
    for name in OF_THE_FILE:
        if getattr(s, name) and name != allowed:
            raise InputError("problem.no_file", setting=name, name=named(name))


@lru_cache(maxsize=8)
def _load(path: Path, reading: Reading, modified: int) -> Table:
    """Read a data set's file. `modified` is only a key to the cache, so that an edit is seen."""
    if path.suffix == ".table":
        return Table.from_json(path.read_bytes())
    from ..tables.reader import read_file  # The browser never needs the reader for these.

    return read_file(path, reading)
