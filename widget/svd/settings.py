"""What the second lesson's figures share."""

from dataclasses import dataclass

from ..rules import Choice, Themed, setting

NAMES = ("routes", "picture", "table", "timing", "precision", "sparse")


@dataclass(frozen=True)
class FigureSettings(Themed):
    figure: str = setting("", Choice(NAMES), "page")  # Show this figure alone, for embedding.
