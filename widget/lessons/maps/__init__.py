"""The lesson on t-SNE."""

from ...engine.figure import Figure, Lesson
from . import clumps, gaps, neighbours, sizes

LESSON = Lesson(
    "maps",
    "maps.html",
    "Maps: t-SNE",
    [
        Figure(
            "neighbours",
            neighbours.Settings,
            neighbours.draw,
            actions={"row": neighbours.SHOW_ROW},
            numbers=neighbours.numbers,
            files=("data-digits",),
        ),
        Figure("sizes", sizes.Settings, sizes.draw, moves=("ratio",), numbers=sizes.numbers),
        Figure("gaps", gaps.Settings, gaps.draw, moves=("far",), numbers=gaps.numbers),
        Figure("clumps", clumps.Settings, clumps.draw, numbers=clumps.numbers),
    ],
)
