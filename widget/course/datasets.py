"""The [datasets] tables of course.toml.

A course's data set takes the name of a shipped shape or table. The shipped one stays, under a name
that no course can take, and the shipped lessons go on using it.
"""

import re
from pathlib import Path
from typing import Any

from ..comparison.settings import OF_THE_TABLE, SHIPPED_MARK
from ..comparison.sources import shipped_name
from ..engine.course import Course, DataSet
from ..engine.messages import State
from ..engine.settings import given_state
from ..explorer.settings import Settings
from .errors import ConfigError
from .files import check_keys

TEXT_KEYS = ("file", "title", "about", "credit")
# The settings for which a data set may give its own defaults
SETTING_KEYS = [
    name for name in (*OF_THE_TABLE, "scale", "log", "gaps") if name not in ("k", "find")
]
DATASET_KEYS = dict.fromkeys(TEXT_KEYS, str) | dict.fromkeys(SETTING_KEYS, object)


def with_dataset(course: Course, name: str, table: Any, folder: Path) -> Course:
    """Return the course with the data set that one [datasets.NAME] table describes."""
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
        raise ConfigError(
            "a name must begin with a letter, and be made of small letters, digits, - and _."
        )
    datasets = dict(course.datasets)
    if name in datasets:
        datasets[SHIPPED_MARK + name] = datasets.pop(name)
    datasets[name] = read_dataset(name, table, folder)
    return course._replace(datasets=datasets)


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


def shipped_datasets(course: Course) -> dict[str, DataSet]:
    """Return the shipped tables by their plain names, whichever of those the course has taken."""
    return {
        name.removeprefix(SHIPPED_MARK): dataset
        for name, dataset in course.datasets.items()
        if not dataset.file
    }


def with_shipped_data(course: Course, state: State) -> State:
    """Return the main widget's settings, with `dataset` naming the shipped data of that name."""
    name = state.get("dataset") or Settings.dataset
    if name in instructors_datasets(course):
        return state | {"dataset": shipped_name(course, name)}
    return state
