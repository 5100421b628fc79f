"""Getting the table that a widget is to show: a named one, or the reader's own file."""

from collections.abc import Generator

from ..comparison.settings import Settings
from ..comparison.sources import Source, named_source, own_source
from ..figure import Message, Session
from ..rules import texts
from ..tables.options import Reading, options
from ..tables.table import Found, is_workbook
from ..words import InputError
from .reading import refusal_slots


def find_source(s: Settings, session: Session) -> Generator[Message, None, Source | None]:
    """Each `need` has the browser fetch a download."""
    upload = session.upload
    if upload is None:
        session.kept.pop("own", None)
        if s.dataset in session.course.datasets:
            yield {"need": f"data-{s.dataset}"}
        return named_source(session.course, s)

    key = upload, (reading := options(Reading, texts(s)))
    if session.kept.get("own", (None,))[0] != key:
        yield {"need": "reader"}
        if is_workbook(upload.data):
            yield {"need": "workbook"}
        from ..tables.reader import read_table

        found = Found()
        task = read_table(upload.data, reading, found)
        try:
            while not session.stopped:
                yield {"progress": next(task), "reading": True}
            raise InputError("problem.stopped")
        except StopIteration as end:
            session.kept["own"] = key, own_source(end.value, upload.name)
        except InputError as error:
            error.slots = refusal_slots(upload.name, found, s, session.course.words)
            raise
    source: Source = session.kept["own"][1]
    return source
