"""A lesson, a figure and a method from outside the package."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from dimred import PCA
from dimred_widget.comparison.methods import Method
from dimred_widget.draw.markup import tag
from dimred_widget.engine.figure import Drawing, Figure, Lesson
from dimred_widget.engine.settings import Number, setting
from dimred_widget.lessons.settings import LessonSettings


@dataclass(frozen=True)
class Settings(LessonSettings):
    side: int = setting(3, Number(1, 99))


def draw(s, context):
    return Drawing({"area": tag("b", str(s.side**2))})


def first_columns(problem):
    d = problem.data.train.shape[1]
    return PCA(problem.data.train.mean(axis=0), np.eye(d, problem.k), np.ones(d))


LESSON = Lesson(
    "squares", "squares.html", "Squares", [Figure("square", Settings, draw)], Path(__file__).parent
)
METHOD = Method("first", first_columns)
STRINGS = {"square.title": "A square", "control.side": "Side", "method.first": "First columns"}
