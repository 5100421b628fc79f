"""Interactive lessons on PCA, autoencoders and SVD. The maths is in the `dimred` package."""

from .api import Result, compare, live
from .words import InputError

__all__ = ["InputError", "Result", "compare", "live"]
