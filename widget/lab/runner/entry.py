"""The way into the lab's Python from static/js/lab/confine.js."""

import json
import random
from collections.abc import Callable
from importlib import import_module

import numpy as np

from .harness import attempt
from .trial import try_core

# Their compiled code cannot be loaded again once the memory has been put back as it was.
EXTENSIONS = ("numpy.random", "numpy.fft")
DRAWING = ("chart", "legend", "sheet", "ticks")


def import_extensions() -> None:
    for name in EXTENSIONS:
        import_module(name)


def prepare(show: Callable[[str], None], draws: bool) -> Callable[[str], str]:
    """Get ready for the first job, and give the function that answers one, as JSON.

    Every job starts from a copy of the memory as it is after this. Random numbers with no seed are
    given one, so that the same code always earns the same mark.
    """
    import_extensions()
    np.__all__.remove("load")  # So that `from numpy import *` leaves the lab's `load` in place
    if draws:
        for name in DRAWING:
            import_module(f"dimred_widget.draw.{name}")
    random._urandom = random.Random(0).randbytes  # type: ignore[attr-defined]  # NumPy's entropy
    random.seed(0)
    np.random.seed(0)

    def answer(text: str) -> str:
        job = json.loads(text)
        return json.dumps(try_core(job, show) if "core" in job else attempt(job, show))

    return answer
