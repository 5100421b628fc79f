"""Kernel PCA bends with no training, and γ decides whether that helps."""

from dataclasses import dataclass

from ...comparison.comparison import Comparison
from ...comparison.run import Run
from ...comparison.verdict import verdict
from ...draw.legend import legend
from ...draw.markup import join
from ...engine.course import Course
from ...engine.figure import Drawing, Session
from ...engine.rules import InLesson, Number, setting
from ..autoencoders import settings as widget
from ..autoencoders.plane import Plane
from ..autoencoders.scores import error_table
from .work import Found


@dataclass(frozen=True)
class Settings(InLesson):
    power: float = setting(-2.0, Number(-2, 1.5, 0.25))  # γ is ten to this.


def compared(s: Settings) -> tuple[Comparison, widget.Settings]:
    given = widget.Settings(gamma=10**s.power, hide=("autoencoder",))
    return Run(given, None).finish(), given


def numbers(s: Settings, course: Course) -> Found:
    c, given = compared(s)
    return {"gamma": given.gamma, "ratio": c.errors["kernel"].judged / c.errors["pca"].judged}


def draw(s: Settings, session: Session) -> Drawing:
    words, (c, given) = session.course.words, compared(s)
    plane = Plane(c, given, words)
    slots = {
        "plot": plane.whole(c).html(),
        "legend": legend(plane.keys(c)),
        "table": error_table(c, words),
        "verdict": join([f"γ = {given.gamma:.2g}. ", words.tell(*verdict(c).notes)]),
    }
    return Drawing({**slots}, quick=True)
