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
from ...explorer.plane import Plane
from ...explorer.scores import error_table
from ...explorer.settings import Settings as ExplorerSettings
from ..settings import LessonSettings
from ..study import Results


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    power: float = setting(-2.0, Number(-2, 1.5, 0.25))  # γ is ten to this.


def compare_with_pca(settings: Settings) -> tuple[Comparison, ExplorerSettings]:
    """Run the main widget's comparison, with kernel PCA in the autoencoder's place."""
    explorer_settings = ExplorerSettings(gamma=10**settings.power, hide=("autoencoder",))
    return Run(explorer_settings, None).finish(), explorer_settings


def numbers(settings: Settings, course: Course) -> Results:
    """γ, and kernel PCA's error as a multiple of PCA's."""
    comparison, explorer_settings = compare_with_pca(settings)
    ratio = comparison.errors["kernel"].judged / comparison.errors["pca"].judged
    return {"gamma": explorer_settings.gamma, "ratio": ratio}


def draw(settings: Settings, context: Context) -> Drawing:
    words = context.course.words
    comparison, explorer_settings = compare_with_pca(settings)
    plane = Plane(comparison, explorer_settings, words)
    sentences = words.render(*verdict(comparison).notes)
    slots: dict[str, str] = {
        "plot": plane.whole(comparison).html(),
        "legend": legend(plane.keys(comparison)),
        "table": error_table(comparison, words),
        "verdict": join([f"γ = {explorer_settings.gamma:.2g}. ", sentences]),
    }
    return Drawing(slots, quick=True)
