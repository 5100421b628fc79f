"""Finding and reading the table that the settings name."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from dimred.shapes import SHAPES

from ..engine.course import Course, DataSet
from ..engine.settings import Choice, as_texts
from ..engine.words import InputError, shorten
from ..tables.options import Reading, options
from ..tables.table import Table
from .settings import OF_THE_FILE, Settings


class Source(NamedTuple):
    """A table, and what is known about it."""

    table: Table
    facts: DataSet
    own: bool = False  # The reader's own, which no link can name

    def settings(self, s: Settings) -> dict[str, str]:
        """The settings as text, with the data set's own in place of those left empty."""
        given = {name: text for name, text in as_texts(s).items() if text}
        usual = self.facts.settings
        merged = {**usual, **given, "class_column": usual.get("label", "")}
        # These lists add to the data set's. But `columns` says afresh which columns are wanted.
        for name in ("skip", "use") if "columns" in given else ("skip", "use", "omit"):
            merged[name] = ",".join(filter(None, (usual.get(name), given.get(name))))
        if "columns" in given:
            merged["omit"] = given.get("omit", "")
        return merged


def dataset_name(course: Course, text: str) -> str:
    return str(Choice((*{**SHAPES, **course.datasets},)).read("dataset", text))


def named_source(course: Course, s: Settings) -> Source | None:
    """None for a shape."""
    facts = course.datasets.get(dataset_name(course, s.dataset))
    if facts is None:
        return None
    refuse_file_settings(s)
    if s.dataset in course.tables:
        return Source(course.tables[s.dataset], facts)
    path, reading = Path(facts.path), options(Reading, facts.settings)
    return Source(_load(path, reading, path.stat().st_mtime_ns), facts)


def own_source(table: Table, name: str) -> Source:
    return Source(table, DataSet(name, shorten(name, 60), file=name), own=True)


def refuse_file_settings(s: Settings, allowed: str = "") -> None:
    for name in OF_THE_FILE:
        if getattr(s, name) and name != allowed:
            raise InputError("problem.no_file", setting=name, name=name)


@lru_cache(maxsize=8)
def _load(path: Path, reading: Reading, version: int) -> Table:
    if path.suffix == ".table":
        return Table.from_json(path.read_bytes())
    from ..tables.reader import read_file  # The browser never needs the reader for these.

    return read_file(path, reading)
