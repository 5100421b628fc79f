"""What a panel's `draw` function is given."""

from dataclasses import dataclass, field

from markupsafe import Markup

from ..comparison.comparison import Comparison
from ..comparison.run import Run
from ..engine.course import Course
from ..engine.figure import Drawing
from ..engine.words import Words
from .plane import Plane
from .settings import Settings


@dataclass
class View:
    """A drawing in the making, with all that it is drawn from. Each open panel adds to it."""

    settings: Settings
    run: Run
    comparison: Comparison
    course: Course
    plane: Plane | None  # The main plot, if the data has two columns
    drawing: Drawing
    curves: list[Markup] = field(default_factory=list)  # More lines for the plane
    marks: list[Markup] = field(default_factory=list)  # Marks to lay over the plane
    marks_take_keys: bool = False  # Whether the keyboard can move those marks
    live: bool = False  # Whether work is still going on, so that another drawing will follow

    @property
    def words(self) -> Words:
        return self.course.words
