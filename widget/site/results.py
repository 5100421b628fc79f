"""Results drawn at build time, by the engine that the browser runs."""

from concurrent.futures import Executor, Future
from functools import partial

from ..engine.course import Course
from ..engine.figure import Context
from ..engine.messages import Drawn, State
from ..engine.registry import find_figure
from ..engine.respond import last_reply
from ..engine.schema import cache_key, schema_of
from ..errors import BuildError
from .memo import Memo

Entry = tuple[str, State, Drawn]  # A figure, its settings and their result


class Results:
    """What goes into the browser's cache."""

    def __init__(self, course: Course, pool: Executor | None) -> None:
        """With no pool, only what is wanted now is drawn."""
        self._course, self._pool = course, pool
        self.memo = Memo(course)
        self._ordered: dict[str, Future[Entry]] = {}

    def order(self, figure: str, state: State, now: bool = False) -> Future[Entry]:
        """Unless it is wanted now, another core draws it while this one gets on with the pages."""
        course = self._course
        state = cache_key(
            schema_of(find_figure(course, figure).settings, course.figure_modules), state
        )
        key = repr((figure, state))
        if key in self._ordered:
            return self._ordered[key]
        work = partial(self.memo.get, key, partial(draw_entry, course, figure, state))
        if now or (self._pool and self.memo.has(key)):
            order: Future[Entry] = Future()
            order.set_result(work())
        elif self._pool is None:
            return Future()
        else:
            order = self._pool.submit(work)
        self._ordered[key] = order
        return order


def draw_entry(course: Course, figure: str, state: State) -> Entry:
    last = last_reply(figure, state, Context(course))
    if last["type"] != "result":
        raise BuildError(last.get("text"))
    drawing = last["drawing"]
    if drawing["problems"]:
        raise BuildError(drawing["problems"][0])
    drawing["train_ms"] = None  # A timing would make two builds differ.
    return figure, state, drawing
