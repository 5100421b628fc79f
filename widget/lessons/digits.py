"""The handwritten digits, and a network for them, as several lessons use them."""

from typing import Any

from dimred import Training
from dimred.checks import Array

from ..comparison.data import Data
from ..comparison.settings import Settings
from ..engine.figure import Context, Work
from .samples import need_table, shipped_table


def digits(context: Context) -> Work[Data]:
    """Fetch the handwritten digits, split as the main widget splits them."""
    yield need_table(context.course, "digits")
    return shipped_table(context.course, Settings(dataset="digits"))


def digits_training(X: Array, k: int, **options: Any) -> Training:
    """A network for the digits that is small enough for a browser to train in seconds."""
    return Training(X, k, hidden=(48,), batch=64, rate=0.01, **options)
