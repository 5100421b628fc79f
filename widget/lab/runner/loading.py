"""`load`, which gives students' code and checks the course's data sets."""

import json
from typing import NamedTuple
from zipimport import zipimporter

import numpy as np

from dimred.checks import Array

ARCHIVE = "/datasets.zip"  # From widget/lab/datasets.py
INDEX = "names"  # Its list of the data sets
ALIASES = "aliases"  # Its further names for them, which reach the shipped ones in any course


class DataSet(NamedTuple):
    """A table of numbers, its columns' names, and each row's label if it has labels."""

    X: Array
    columns: list[str]
    labels: Array | None


def load(name: str) -> DataSet:
    """Give a new copy of a data set: `X` in its own units, `columns` and `labels`."""
    archive = zipimporter(ARCHIVE)  # Unlike zipfile, it is already imported.
    names = json.loads(archive.get_data(INDEX))
    name = json.loads(archive.get_data(ALIASES)).get(name, name)
    if name not in names:
        raise ValueError(f"There is no data set {name!r}. Choose from: {', '.join(names)}.")
    facts = json.loads(archive.get_data(f"{name}.json"))
    values = np.frombuffer(archive.get_data(f"{name}.f64"), "<f8")
    X = values.reshape(-1, len(facts["columns"])).copy()
    labels = None if facts["labels"] is None else np.array(facts["labels"])
    return DataSet(X, facts["columns"], labels)
