"""The table that a figure of this lesson shows: a shipped one, or one of the course's own."""

from typing import Any

from ...comparison.data import Data, table_data, with_colour
from ...comparison.settings import Settings
from ...comparison.sources import named_source, shipped_name
from ...engine.course import Course
from ...engine.settings import Choice, Text, setting
from ...engine.words import Words


def dataset_setting(clears: tuple[str, ...]) -> Any:
    """Declare `dataset`. A lesson sets it and no link holds it, as each figure has its own."""
    return setting("", Text(), "passing", clears=clears)


def table_name(course: Course, dataset: str, default: str) -> str:
    """The course's name for a data set, or if that is empty, for the shipped table `default`."""
    if not dataset:
        return shipped_name(course, default)
    return str(Choice(tuple(course.datasets)).read("dataset", dataset))


def read_table(course: Course, name: str) -> Data:
    """All the rows of a data set, read as the course configures it."""
    settings = Settings(dataset=name, holdout=0)
    source = named_source(course, settings)
    assert source is not None
    return with_colour(table_data(settings, source), settings)


def describe(data: Data, words: Words) -> str:
    """Sentences that say which rows and columns PCA was given, in what units, and from where."""
    assert data.source is not None
    n, d = data.train.shape
    sentences = [words("whole.size", rows=f"{n:,}", columns=f"{d:,}")]
    if data.log:
        sentences.append(words("data.log"))
    sentences += [words(f"whole.{data.scale}"), data.source.facts.credit]
    return " ".join(filter(None, sentences))
