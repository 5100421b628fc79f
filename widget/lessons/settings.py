"""What the settings of every lesson's own figures share."""

from dataclasses import dataclass

from ..draw.theme import ThemedSettings
from ..engine.settings import FigureName, setting


@dataclass(frozen=True)
class LessonSettings(ThemedSettings):
    """The base of the settings of a lesson's figure."""

    figure: str = setting("", FigureName(), "page")  # Show this figure alone, for embedding.
