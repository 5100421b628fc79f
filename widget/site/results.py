"""Results drawn at build time, by the engine that the browser runs."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import NamedTuple

from dimred.shapes import SHAPES

from ..comparison.settings import SHIPPED_MARK
from ..course.datasets import instructors_datasets
from ..engine.course import Course
from ..engine.figure import Context
from ..engine.messages import Drawn, State
from ..engine.registry import find_figure
from ..engine.respond import last_reply
from ..engine.schema import cache_key, schema_of
from ..errors import BuildError
from .build_cache import BuildCache


class Entry(NamedTuple):
    """One entry for the browser's cache of results."""

    figure: str
    state: State
    drawing: Drawn


class Results:
    """Draws each state of each figure once, however many pages ask for it."""

    def __init__(self, course: Course, pool: Executor | None) -> None:
        """With no pool, only `draw_now` draws. That is enough to read the lessons."""
        self._course = course
        self._own_cache = BuildCache(course)
        # Most of a course's results are of shipped data, so those outlast a change to its tables.
        own = instructors_datasets(course)
        shipped = {name: facts for name, facts in course.datasets.items() if name not in own}
        plain = course._replace(datasets=shipped, opening={}, single_file=False, figure_css="")
        replaces_shipped = any(name in SHAPES or SHIPPED_MARK + name in shipped for name in own)
        self._shipped_cache = self._own_cache if replaces_shipped else BuildCache(plain)
        self._own_names = {name.lower() for name in own}
        self._pool = pool
        self._futures: dict[str, Future[Entry]] = {}

    def cache_for(self, state: State) -> BuildCache:
        """Return the cache for anything that is computed from these settings."""
        if state.get("dataset", "").lower() in self._own_names:
            return self._own_cache
        return self._shipped_cache

    def draw_now(self, figure: str, state: State) -> Entry:
        """Return a figure's result, or raise BuildError if the settings cannot be drawn."""
        key, draw = self._task(figure, state)
        if key not in self._futures:
            self._futures[key] = completed(draw())
        return self._futures[key].result()

    def submit(self, figure: str, state: State) -> Future[Entry]:
        """Have another process draw a result, while this one gets on with the pages."""
        key, draw = self._task(figure, state)
        if key in self._futures:
            return self._futures[key]
        if self._pool is None:
            return Future()
        if self.cache_for(state).has(key):
            self._futures[key] = completed(draw())
        else:
            self._futures[key] = self._pool.submit(draw)
        return self._futures[key]

    def _task(self, figure: str, state: State) -> tuple[str, Callable[[], Entry]]:
        """Return a result's key, and a function that reads it from the cache or draws it."""
        course = self._course
        schema = schema_of(find_figure(course, figure).settings, course.figure_modules)
        state = cache_key(schema, state)
        key = repr((figure, state))
        draw = partial(draw_entry, course, figure, state)
        return key, partial(self.cache_for(state).get, key, draw)


def completed(entry: Entry) -> Future[Entry]:
    future: Future[Entry] = Future()
    future.set_result(entry)
    return future


def draw_entry(course: Course, figure: str, state: State) -> Entry:
    """Draw a figure. What a reader would be shown as a problem stops the build."""
    reply = last_reply(figure, state, Context(course))
    if reply["type"] != "result":
        raise BuildError(reply.get("text"))
    drawing = reply["drawing"]
    if drawing["problems"]:
        raise BuildError(drawing["problems"][0])
    drawing["train_ms"] = None  # A timing would make two builds differ.
    return Entry(figure, state, drawing)
