"""What a panel of the main widget is. Its template is panels/NAME.html."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from ..comparison.comparison import Comparison, Kind
from ..comparison.learner import Slices
from ..comparison.run import Run
from ..engine.course import Course
from ..engine.figure import Action, Drawing
from ..engine.words import Words
from .plane import Plane

if TYPE_CHECKING:
    from .settings import Settings


@dataclass
class View:
    """A drawing in the making."""

    s: "Settings"
    run: Run
    c: Comparison
    course: Course
    plane: Plane | None
    drawing: Drawing
    curves: list[Markup] = field(default_factory=list)  # More lines for the plane,
    marks: list[Markup] = field(default_factory=list)  # and marks to lay over it
    handled: bool = False  # Whether those marks take the keyboard

    @property
    def words(self) -> Words:
        return self.course.words


class Panel(NamedTuple):
    name: str
    kinds: tuple[Kind, ...] = tuple(Kind)
    work: Callable[[Run], Slices] | None = None  # What must be done before `draw`
    draw: Callable[[View], None] | None = None
    parts: tuple[str, ...] = ()  # Its controls that can be hidden
    needs: tuple[str, ...] = ()  # The methods without which it has nothing to show
    actions: Mapping[str, Action[Any]] = {}
