"""Getting the table that a widget is to show: a named one, or a file that the reader uploaded."""

from typing import NamedTuple

import numpy as np

from ..comparison.sources import Source, named_source, uploaded_source
from ..engine.figure import Context, Upload, Work
from ..engine.lists import name_list, names_in
from ..engine.settings import OutdatedError, as_texts
from ..engine.words import InputError
from ..tables.options import Reading, options
from ..tables.table import Found, is_workbook
from .settings import Settings
from .table_controls import refusal_slots


class ParsedUpload(NamedTuple):
    """The file that a widget read last, kept so that it need not be read again."""

    upload: Upload
    reading: Reading
    source: Source
    positions: dict[str, int]  # Of its columns, by their names in every encoding tried so far


def find_source(settings: Settings, context: Context) -> Work[Source | None]:
    """Find the table to show, or None for a shape. Each `need` has the browser fetch a file."""
    upload = context.upload
    if upload is None:
        context.kept.pop("upload", None)
        if settings.dataset in context.course.datasets:
            yield {"type": "need", "file": f"data-{settings.dataset}"}
        return named_source(context.course, settings)

    reading = options(Reading, as_texts(settings))
    last: ParsedUpload | None = context.kept.get("upload")
    if not last or last.upload != upload or last.reading != reading:
        source = yield from read_upload(upload, reading, settings, context)
        names = source.table.names
        positions = {name: j for j, name in enumerate(names)}
        if last and last.upload == upload and len(last.source.table.names) == len(names):
            positions = last.positions | positions
        last = context.kept["upload"] = ParsedUpload(upload, reading, source, positions)
    if changes := respelt_choices(settings, last):
        raise OutdatedError(changes)
    return last.source


def respelt_choices(settings: Settings, parsed: ParsedUpload) -> dict[str, str]:
    """The settings that name columns as another encoding spelt them, in the present spelling."""
    names = parsed.source.table.names
    respelt = {old: names[j] for old, j in parsed.positions.items() if old != names[j]}
    changes = {}
    for setting in ("names", "label", "colour"):
        if (name := getattr(settings, setting)) in respelt:
            changes[setting] = respelt[name]
    for setting in ("columns", "omit", "also"):
        listed = names_in(getattr(settings, setting))
        if any(name in respelt for name in listed):
            changes[setting] = name_list(respelt.get(name, name) for name in listed)
    return changes


def read_upload(
    upload: Upload, reading: Reading, settings: Settings, context: Context
) -> Work[Source]:
    """Read a file as a table. A refusal carries the controls that may put it right."""
    yield {"type": "need", "file": "reader"}
    if is_workbook(upload.data):
        yield {"type": "need", "file": "workbook"}
    from ..tables.reader import read_table  # The browser has it only now.

    warm_up_matrix_product()
    words = context.course.words
    found = Found()
    work = read_table(upload.data, reading, found)
    try:
        while not context.stopped:
            yield {"type": "progress", "done": next(work), "text": words("status.reading")}
        raise InputError("problem.stopped")
    except StopIteration as end:
        return uploaded_source(end.value, upload.name)
    except InputError as error:
        error.slots = refusal_slots(upload.name, found, settings, words)
        raise


def warm_up_matrix_product() -> None:
    """Run a few small products, since a browser compiles a loop well only after its first use.

    Otherwise a wide table's covariance takes 1 s and not 0.2.
    """
    X = np.ones((100, 100))
    for _ in range(3):
        X.T @ X
