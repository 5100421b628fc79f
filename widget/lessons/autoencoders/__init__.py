"""The lesson on autoencoders, whose one figure is the main widget."""

from ...engine.figure import Lesson
from ...explorer.figure import COMPARE

LESSON = Lesson("autoencoders", "index.html", "Autoencoders and PCA", [COMPARE], in_core=True)
