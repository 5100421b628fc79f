"""Finding the table that a `dataset` setting names."""

from functools import lru_cache
from pathlib import Path

from dimred.shapes import SHAPES

from ..course import Course, DataSet
from ..rules import Choice
from ..tables.table import Table
from ..words import shorten
from .data import Source


def dataset_name(course: Course, text: str) -> str:
    return str(Choice((*SHAPES, *course.datasets)).read("dataset", text))


def named_source(course: Course, name: str) -> Source | None:
    """None for a shape."""
    facts = course.datasets.get(dataset_name(course, name))
    if facts is None:
        return None
    path = Path(facts.path)
    return Source(_load(path, path.stat().st_mtime_ns), facts)


def own_source(table: Table, name: str) -> Source:
    return Source(table, DataSet(name, shorten(name, 60), file=name), own=True)


@lru_cache(maxsize=8)
def _load(path: Path, version: int) -> Table:
    if path.suffix == ".table":
        return Table.from_json(path.read_bytes())
    from ..tables.reader import read_file  # The browser never needs the reader for these.

    return read_file(path)
