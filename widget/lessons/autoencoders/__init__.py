"""The lesson on autoencoders, whose one figure is the main widget."""

from ...engine.figure import Lesson
from .figure import COMPARE

LESSON = Lesson("autoencoders", "index.html", "Autoencoders and PCA", [COMPARE])
