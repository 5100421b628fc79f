"""The lesson on denoising, variational and kernel methods."""

from ...engine.figure import Figure, Lesson
from ..study import quoted
from . import arrows, cleaning, inventing, kernel, switching, unmixing

DIGITS = ("data-digits",)
LESSON = Lesson(
    "variants",
    "variants.html",
    "Three variants",
    [
        Figure(
            "arrows",
            arrows.Settings,
            arrows.draw,
            moves=("corrupt", "network"),
            numbers=quoted(arrows.study),
        ),
        Figure(
            "cleaning",
            cleaning.Settings,
            cleaning.draw,
            moves=("grain",),
            numbers=quoted(cleaning.study),
            files=DIGITS,
        ),
        Figure(
            "switching",
            switching.Settings,
            switching.draw,
            moves=("beta",),
            numbers=quoted(switching.study),
            files=("data-iris",),
        ),
        Figure(
            "unmixing",
            unmixing.Settings,
            unmixing.draw,
            moves=("seed",),
            numbers=quoted(unmixing.study),
        ),
        Figure(
            "inventing",
            inventing.Settings,
            inventing.draw,
            numbers=quoted(inventing.study),
            files=DIGITS,
        ),
        Figure("kernel", kernel.Settings, kernel.draw, moves=("power",), numbers=kernel.numbers),
    ],
)
