"""A course's data sets, in the form that `load` in runner/loading.py reads."""

import json

import numpy as np

from dimred.checks import Array, Indices
from dimred.shapes import SHAPES

from ..comparison.data import shape_data
from ..comparison.settings import SHIPPED_MARK, Settings
from ..comparison.sources import Source, named_source, shipped_name
from ..engine.course import Course
from ..runtime.archives import QUICK, pack
from ..runtime.cache import digest
from ..tables.options import Choices, options
from ..tables.selection import find_label, select
from ..tables.table import Table
from .runner.loading import ALIASES, INDEX, DataSet


def datasets_pack(course: Course) -> bytes:
    """Pack every shape and table of a course."""
    names = [*(shipped_name(course, shape) for shape in SHAPES), *course.datasets]
    shipped = [*SHAPES, *(name for name, facts in course.datasets.items() if not facts.file)]
    plain_names = [name.removeprefix(SHIPPED_MARK) for name in shipped]
    aliases = {SHIPPED_MARK + name: shipped_name(course, name) for name in plain_names}
    files = {INDEX: json.dumps(names).encode(), ALIASES: json.dumps(aliases).encode()}
    for name in names:
        files |= dataset_files(course, name)
    return pack(files, QUICK)


def digest_of_data_named_in(code: str, course: Course) -> str:
    """A digest of those of the course's own data sets whose names the code has in quotes."""
    parts: list[bytes] = []
    for name, facts in course.datasets.items():
        if facts.file and (f'"{name}"' in code or f"'{name}'" in code):
            parts += dataset_files(course, name).values()
    return digest(parts)


def dataset_files(course: Course, name: str) -> dict[str, bytes]:
    settings = Settings(dataset=name)
    source = named_source(course, settings)
    X, columns, labels = table_rows(source, settings) if source else shape_rows(settings)
    facts = {"columns": columns, "labels": None if labels is None else labels.tolist()}
    return {f"{name}.json": json.dumps(facts).encode(), f"{name}.f64": X.astype("<f8").tobytes()}


def shape_rows(settings: Settings) -> DataSet:
    data = shape_data(settings)
    return DataSet(data.original[: len(data.train)], data.columns, None)


def table_rows(source: Source, settings: Settings) -> DataSet:
    """The rows and columns that the widget uses, in the file's order and units. A gap is NaN."""
    table, choices = source.table, options(Choices, source.settings(settings))
    selection = select(table, choices)
    X = table.values[selection.rows][:, selection.columns]
    label = find_label(table, choices.label, selection)
    labels = None if label is None else labels_in(table, label, selection.rows)
    return DataSet(X, [table.names[j] for j in selection.columns], labels)


def labels_in(table: Table, column: int, rows: Indices) -> Array:
    """A column's cells: as integers or floats if it holds only numbers, and otherwise as text."""
    numbers: Array = table.values[rows, column]
    if table.kinds[column] == "text" or np.isnan(numbers).any():
        return np.array(table.cells(column, rows))
    return numbers.astype(int) if (numbers == numbers.round()).all() else numbers
