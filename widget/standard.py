"""The course as it ships. Not used in the browser, which is handed its course."""

import tomllib

from .assets import STATIC
from .engine.course import Course, DataSet
from .engine.registry import extended
from .engine.words import Words, english
from .lessons import SHIPPED


def standard_course(words: Words | None = None) -> Course:
    """The shipped lessons and data sets, in English unless other `words` are given."""
    words = words or english()
    figure_css = (STATIC / "css" / "figure.css").read_text("utf-8")
    return extended(Course(words, figure_css, shipped_datasets(words)), *SHIPPED)


def shipped_datasets(words: Words) -> dict[str, DataSet]:
    """The tables that static/data/sets.toml lists, by name."""
    listed = tomllib.loads((STATIC / "data" / "sets.toml").read_text("utf-8"))
    return {
        name: DataSet(
            path=str(STATIC / "data" / f"{name}.csv"),
            title=words(f"option.dataset.{name}"),
            about=words(f"about.{name}"),
            **facts,
        )
        for name, facts in listed.items()
    }
