"""Kernel PCA bends with no training, and γ decides whether that helps."""

from dataclasses import dataclass

from ...comparison.comparison import Comparison
from ...comparison.run import Run
from ...comparison.verdict import verdict
from ...draw.legend import legend
from ...draw.markup import join
from ...engine.course import Course
from ...engine.figure import Context, Drawing
from ...engine.settings import Number, setting
from ...explorer import settings as widget
from ...explorer.plane import Plane
from ...explorer.scores import error_table
from ..settings import LessonSettings
from .work import Found


@dataclass(frozen=True)
class Settings(LessonSettings):
    power: float = setting(-2.0, Number(-2, 1.5, 0.25))  # γ is ten to this.


def compared(s: Settings) -> tuple[Comparison, widget.Settings]:
    given = widget.Settings(gamma=10**s.power, hide=("autoencoder",))
    return Run(given, None).finish(), given


def numbers(s: Settings, course: Course) -> Found:
    c, given = compared(s)
    return {"gamma": given.gamma, "ratio": c.errors["kernel"].judged / c.errors["pca"].judged}


def draw(s: Settings, context: Context) -> Drawing:
    words, (c, given) = context.course.words, compared(s)
    plane = Plane(c, given, words)
    slots = {
        "plot": plane.whole(c).html(),
        "legend": legend(plane.keys(c)),
        "table": error_table(c, words),
        "verdict": join([f"γ = {given.gamma:.2g}. ", words.render(*verdict(c).notes)]),
    }
    return Drawing({**slots}, quick=True)
