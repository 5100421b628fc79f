"""Getting the table that a widget is to show: a named one, or the reader's own file."""

from typing import TYPE_CHECKING

import numpy as np

from ..comparison.sources import Source, named_source, own_source
from ..engine.figure import Context, Work
from ..engine.settings import as_texts
from ..engine.words import InputError
from ..tables.options import Reading, options
from ..tables.table import Found, is_workbook
from .reading import refusal_slots

if TYPE_CHECKING:
    from .settings import Settings


def find_source(s: "Settings", context: Context) -> Work[Source | None]:
    """Each `need` has the browser fetch a download."""
    upload = context.upload
    if upload is None:
        context.kept.pop("own", None)
        if s.dataset in context.course.datasets:
            yield {"type": "need", "file": f"data-{s.dataset}"}
        return named_source(context.course, s)

    key = upload, (reading := options(Reading, as_texts(s)))
    if context.kept.get("own", (None,))[0] != key:
        yield {"type": "need", "file": "reader"}
        if is_workbook(upload.data):
            yield {"type": "need", "file": "workbook"}
        from ..tables.reader import read_table

        warm_up()
        found, words = Found(), context.course.words
        task = read_table(upload.data, reading, found)
        try:
            while not context.stopped:
                yield {"type": "progress", "done": next(task), "text": words("status.reading")}
            raise InputError("problem.stopped")
        except StopIteration as end:
            context.kept["own"] = key, own_source(end.value, upload.name)
        except InputError as error:
            error.slots = refusal_slots(upload.name, found, s, words)
            raise
    source: Source = context.kept["own"][1]
    return source


def warm_up() -> None:
    """A browser compiles a loop well only after its first use, so spend that on a small product.

    Otherwise a wide table's covariance takes 1 s and not 0.2.
    """
    X = np.ones((100, 100))
    for _ in range(3):
        X.T @ X
