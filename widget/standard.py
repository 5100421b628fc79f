"""The course as it ships. Not used in the browser, which is handed its course."""

import tomllib

from .assets import STATIC
from .engine.course import Course, DataSet
from .engine.registry import extended
from .engine.words import Words, english
from .lessons import SHIPPED


def standard_course(words: Words | None = None) -> Course:
    words = words or english()
    sets = tomllib.loads((STATIC / "data" / "sets.toml").read_text("utf-8"))
    datasets = {
        name: DataSet(
            str(STATIC / "data" / f"{name}.csv"),
            words(f"option.dataset.{name}"),
            words(f"about.{name}"),
            **facts,
        )
        for name, facts in sets.items()
    }
    css = (STATIC / "css" / "figure.css").read_text("utf-8")
    return extended(Course(words, css, datasets), *SHIPPED)
