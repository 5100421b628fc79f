"""The [datasets] tables of course.toml."""

import re
from pathlib import Path
from typing import Any

from dimred.shapes import SHAPES
from dimred.solids import SOLIDS

from ..comparison.settings import OF_THE_TABLE
from ..engine.course import Course, DataSet
from ..engine.settings import given_state
from ..explorer.settings import Settings
from .errors import ConfigError
from .files import check_keys

TEXT_KEYS = ("file", "title", "about", "credit")
# The settings for which a data set may give its own defaults
SETTING_KEYS = [name for name in (*OF_THE_TABLE, "scale", "log") if name not in ("k", "find")]
DATASET_KEYS = dict.fromkeys(TEXT_KEYS, str) | dict.fromkeys(SETTING_KEYS, object)


def with_dataset(course: Course, name: str, table: Any, folder: Path) -> Course:
    """Return the course with the data set that one [datasets.NAME] table describes."""
    taken = {*SHAPES, *course.datasets} - {*SOLIDS}  # Format 1 lets a course use those names.
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", name) or name in taken:
        raise ConfigError("a name must be new, and made of small letters, digits, - and _.")
    return course._replace(datasets={**course.datasets, name: read_dataset(name, table, folder)})


def read_dataset(name: str, table: Any, folder: Path) -> DataSet:
    check_keys(table, DATASET_KEYS, required=("file",))
    settings = given_state(Settings, {key: table[key] for key in SETTING_KEYS if key in table})
    return DataSet(
        path=str(folder / table["file"]),
        title=table.get("title", name),
        about=table.get("about", ""),
        credit=table.get("credit", ""),
        settings={key: text for key, text in settings.items() if text},
        file=Path(table["file"]).name,
    )


def instructors_datasets(course: Course) -> list[str]:
    """Return the names of the data sets that course.toml adds."""
    return [name for name, dataset in course.datasets.items() if dataset.file]
