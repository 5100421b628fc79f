"""The figures that a lesson's buttons can set, and the settings that each button gives."""

from typing import NamedTuple

from ..engine.course import Course
from ..engine.messages import State
from ..engine.registry import find_figure
from ..engine.schema import changed, schema_of
from ..engine.words import shorten
from .headings import ID_RULE, VALID_ID


class Target(NamedTuple):
    """A figure on the page: its kind, and the settings that the text gave it."""

    figure: str
    state: State


class Targets:
    """A lesson's figures so far. A kind's name means its first figure, and an ID its own."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._targets: dict[str, Target] = {}

    def add(self, figure: str, state: State, id: str = "") -> None:
        self._targets.setdefault(figure, Target(figure, state))
        if not id:
            return
        if not VALID_ID.fullmatch(id):
            raise ValueError(f"“{shorten(id)}” cannot be an ID. {ID_RULE}")
        if id in self._course.figure_modules:
            raise ValueError(f"“{id}” is a kind of figure, so it cannot be one figure's ID")
        if id in self._targets:
            raise ValueError(f"two figures have the ID “{id}”")
        self._targets[id] = Target(figure, state)

    def find(self, name: str) -> Target | None:
        """Return the figure that a name means, or None for an ID that has not come yet."""
        if name in self._targets:
            return self._targets[name]
        if name in self._course.figure_modules:
            return Target(name, {})
        return None

    def names(self) -> list[str]:
        """Return every name by which a button could set a figure that is on the page."""
        return list(self._targets)

    def state_after(self, target: Target, changes: State) -> State:
        """Return a button's settings, laid over those that the text gave its figure."""
        schema = schema_of(find_figure(self._course, target.figure).settings)
        start = {
            name: text for name, text in target.state.items() if schema[name]["role"] != "page"
        }
        return changed(schema, start, changes)
